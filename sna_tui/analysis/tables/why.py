"""Why a node scores as it does, and which nodes are like it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.outcomes import Outcome, of_kind
from sna_tui.analysis.rows import Table
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables import nodes
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.recipe.selection import Selection
from sna_tui.text import shown

if TYPE_CHECKING:
    from sna_tui.algorithms.association.explain import Explainer, Explanation

_SIMILAR_LISTED = 100


def explained_score(study: Study, selection: Selection) -> tuple[str, Outcome]:
    table = Table(study.nodes)
    named = selection.score and table.column(selection.score, "--score")
    if named and named not in study.score_columns:
        raise UsageError(f"--score takes an R_ or A_ column, not {named!r}.")
    sort = selection.sort if selection.table in ("nodes", "moved") else None
    column = study.score(named, sort and table.column(sort, "--sort"))
    outcome = study.owner(column)
    if column is None or outcome is None:
        raise UsageError("There is no score to explain. Run a ranking or a watchlist first.")
    return column, outcome


def _explainer(study: Study, outcome: Outcome) -> Explainer | None:
    from sna_tui.algorithms.association.explain import explainer

    run = outcome.run
    return study.scope.remember(
        ("explainer", outcome.computed),
        lambda: explainer(run.name, study.network, outcome.result, run.settings),
    )


def sentences(study: Study, selection: Selection, numbers: Array, job: Job) -> pl.Series:
    column, outcome = explained_score(study, selection)
    job.begin("Explaining")
    if explainer := _explainer(study, outcome):
        return pl.Series(explainer.sentences(numbers, job), dtype=pl.String)
    ranks, total = study.ranks(column, numbers).tolist(), study.network.node_count
    lines = [
        f"Place {rank:,} of {total:,} by {column}, at {shown(value)}."
        for rank, value in zip(ranks, outcome.columns[column].gather(numbers), strict=True)
    ]
    return pl.Series(lines, dtype=pl.String)


def explanation(study: Study, selection: Selection) -> Explanation:
    (node,) = nodes.subjects(study, selection, 1)
    column, outcome = explained_score(study, selection)
    if (explainer := _explainer(study, outcome)) is None:
        raise UsageError(
            f"{column} does not split into shares. {outcome.run.algorithm.method} "
            "PageRank, LeaderRank and the association scores can be explained."
        )
    return explainer.explain(node)


def shares(study: Study, selection: Selection, job: Job) -> Table:
    found = explanation(study, selection)
    frame = found.shares.select("node", "share", "what", pl.col("path").list.join(" > "))
    return Table(frame, remark=found.sentence)


def embedding(study: Study) -> Array | None:
    details = (each.result.detail for each in of_kind(study.outcomes, Kind.LABELS))
    return next((detail.embedding for detail in details if detail is not None), None)


def vectors(study: Study) -> Array:
    if (found := embedding(study)) is None:
        raise UsageError("There are no embeddings yet. They come from scoring groups (--labels).")
    return found


def similar(study: Study, selection: Selection, job: Job) -> Table:
    from sna_tui.algorithms.association.embeddings import most_similar

    (node,) = nodes.subjects(study, selection, 1)
    numbers, cosines = most_similar(vectors(study), node, selection.top or _SIMILAR_LISTED)
    everyone = nodes.nodes(study, Selection(), job)
    frame = everyone.frame[numbers].insert_column(1, pl.Series("similarity", cosines))
    return Table(frame, sort="similarity", unused=everyone.unused)


def embeddings(study: Study, selection: Selection, job: Job) -> Table:
    found = vectors(study)
    frame = pl.DataFrame(found, [f"x{n + 1}" for n in range(found.shape[1])], orient="row")
    table = nodes.nodes(study, selection, job)
    return replace(table, frame=frame.insert_column(0, study.network.ids), sort=None, unused=())
