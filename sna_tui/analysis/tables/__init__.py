"""Every table that `--table` names and the app shows."""

from collections.abc import Callable

import polars as pl

from sna_tui.analysis.rows import Table, selected
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables import groups, links, nodes, results, review, why
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.recipe.selection import Selection

_BUILDERS: dict[str, Callable[[Study, Selection, Job], Table]] = {
    "nodes": nodes.nodes,
    "moved": nodes.moved,
    "communities": groups.communities,
    "cliques": groups.cliques,
    "clique-list": groups.clique_list,
    "cuts": groups.cuts,
    "edges": links.edges,
    "overlaps": links.overlaps,
    "rows": links.source_rows,
    "paths": links.paths,
    "dropped": review.dropped,
    "look-alikes": review.look_alikes,
    "unmatched": review.unmatched,
    "services": review.services,
    "decisions": review.decisions,
    "changes": review.changes,
    "runs": results.runs,
    "comparison": results.comparison,
    "shares": why.shares,
    "similar": why.similar,
    "embeddings": why.embeddings,
}


def table(study: Study, selection: Selection, job: Job) -> Table:
    return _BUILDERS[selection.table](study, selection, job)


def written(study: Study, selection: Selection, job: Job) -> pl.DataFrame:
    """The selected rows and columns, as an export holds them."""
    whole = table(study, selection, job)
    rows, columns = selected(whole, selection), whole.shown(selection)
    if not columns:
        raise UsageError("--hide leaves no column to write. Keep at least one.")
    frame = whole.take(rows, columns)
    if selection.explain:
        if "node" not in whole.frame.columns:
            raise UsageError(f"--explain is for tables of nodes, not --table {selection.table}.")
        numbers = study.scope.found(whole.frame["node"].gather(rows).to_list())
        frame = frame.with_columns(why=why.sentences(study, selection, numbers, job))
    return frame
