"""Tables about the runs themselves."""

from itertools import combinations
from typing import Any

import polars as pl

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.outcomes import of_kind
from sna_tui.analysis.rows import Table
from sna_tui.analysis.study import Study
from sna_tui.analysis.summary import golden_found
from sna_tui.job import Job
from sna_tui.recipe.selection import Selection

_TOP_COMPARED = 100


def runs(study: Study, selection: Selection, job: Job) -> Table:
    golden = golden_found(study, selection.top)
    rows = [
        {
            "run": each.name,
            "parameters": str(each.run).partition(":")[2] or None,
            "seconds": round(each.computed.seconds, 3),
            "exact": each.result.exact,
            "communities": each.result.facts.get("communities"),
            "modularity": each.result.facts.get("modularity"),
            "known_leaders": golden[each.name]["found"] if each.name in golden else None,
        }
        for each in study.outcomes
    ]
    return _without_empty_columns(rows, "run")


def comparison(study: Study, selection: Selection, job: Job) -> Table:
    from sna_tui.algorithms.comparison import compare_partitions, compare_rankings

    job.begin("Comparing")
    top = min(selection.top or _TOP_COMPARED, study.network.node_count)
    rows: list[dict[str, Any]] = []
    for a, b in combinations(of_kind(study.outcomes, Kind.PARTITION), 2):
        job.step()
        nmi, moved = compare_partitions(a.values.to_numpy(), b.values.to_numpy())
        rows.append({"first": a.column, "second": b.column, "nmi": nmi, "moved": int(moved.sum())})
    for a, b in combinations(of_kind(study.outcomes, Kind.WATCHLIST, Kind.RANKING), 2):
        job.step()
        shared, correlation = compare_rankings(a.values.to_numpy(), b.values.to_numpy(), top)
        measures = {"top": top, "in_both_tops": shared, "rank_correlation": correlation}
        rows.append({"first": a.column, "second": b.column, **measures})
    return _without_empty_columns(rows, "first", "second")


def _without_empty_columns(rows: list[dict[str, Any]], *always: str) -> Table:
    frame = pl.DataFrame(rows, infer_schema_length=None)
    if not rows:
        return Table(pl.DataFrame(schema=dict.fromkeys(always, pl.String)))
    empty = tuple(column.name for column in frame if column.null_count() == len(column))
    return Table(frame, unused=empty)
