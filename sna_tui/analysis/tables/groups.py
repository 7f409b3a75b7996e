"""Tables of communities and cliques."""

import polars as pl

from sna_tui.analysis.focus import members
from sna_tui.analysis.rows import Table
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables.nodes import chosen, clique_members, clique_run, partition
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.recipe.selection import Selection


def communities(study: Study, selection: Selection, job: Job) -> Table:
    from sna_tui.algorithms.communities import community_table

    outcome, ranking = partition(study), study.leading
    frame = study.scope.remember(
        ("communities", outcome.computed, ranking and ranking.computed),
        lambda: community_table(study.network, outcome.values.to_numpy(), study.leadership),
    )
    if names := study.community_names:
        name = pl.col("community").replace_strict(names, default=None, return_dtype=pl.String)
        frame = frame.select("community", name.alias("name"), pl.exclude("community"))
    numbers = frame["community"].to_numpy()
    keep = members(numbers, selection.communities) if selection.communities else None
    modularity = outcome.result.facts["modularity"]
    leaders = ranking.column if ranking else "strength"
    remark = f"{outcome.column}, modularity {modularity:.4f}. Leaders by {leaders}."
    return Table(frame, keep=keep, remark=remark)


def cliques(study: Study, selection: Selection, job: Job) -> Table:
    frame = clique_run(study).result.detail.table()
    if selection.clique is not None:
        clique_members(study, selection.clique)
        frame = frame.filter(pl.col("clique") == selection.clique)
    if (mask := chosen(study, selection)) is not None:
        frame = frame.filter(pl.col("node").is_in(study.network.ids.filter(mask).implode()))
    return Table(frame)


def clique_list(study: Study, selection: Selection, job: Job) -> Table:
    outcome, ranking = clique_run(study), study.leading
    found = outcome.result.detail
    frame = study.scope.remember(
        ("clique-list", outcome.computed, ranking and ranking.computed),
        lambda: found.overview(study.leadership),
    )
    for node in study.scope.found(selection.nodes):
        frame = frame.filter(pl.col("clique").is_in(found.of_node(int(node)).tolist()))
    if selection.clique is None:
        return Table(frame)
    clique_members(study, selection.clique)
    shared = found.sharing(selection.clique).select("clique", "shared")
    frame = frame.join(shared, "clique", maintain_order="left")
    return Table(frame.select(pl.exclude("members"), "members"), sort="shared")


def cuts(study: Study, selection: Selection, job: Job) -> Table:
    outcome = partition(study)
    if not hasattr(outcome.result.detail, "curve"):
        raise UsageError(
            f"{outcome.name} has no sequence of cuts; girvan-newman and smith-pittman have. "
            "Run one of them, or name it with --partition."
        )
    schema = {"groups": pl.Int64, "modularity": pl.Float64}
    frame = pl.DataFrame(outcome.result.detail.curve, schema, orient="row")
    return Table(frame.with_columns(chosen=pl.col("groups") == outcome.result.facts["communities"]))
