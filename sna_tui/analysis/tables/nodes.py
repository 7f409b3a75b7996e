"""The node table, and which nodes a selection is about."""

from dataclasses import replace

import numpy as np

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.focus import members
from sna_tui.analysis.outcomes import Outcome, of_kind
from sna_tui.analysis.rows import Table
from sna_tui.analysis.study import Study, chosen_partition
from sna_tui.errors import DataError, UsageError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.recipe.selection import Selection
from sna_tui.text import counted


def nodes(study: Study, selection: Selection, job: Job) -> Table:
    decisions, known = study.recipe.decisions, study.lists.get("watchlist")
    return Table(
        study.nodes,
        sort=study.score(),
        keep=chosen(study, selection),
        unused=() if decisions.verdicts or decisions.notes else ("verdict", "note"),
        communities=study.communities,
        uncounted=study.network.mask(known.nodes) if known else None,
        scope=study.scope,
        lasting={name: each.computed for each in study.outcomes for name in each.columns},
        numbered={"node": np.arange(study.network.node_count, dtype=np.int32)},
    )


def moved(study: Study, selection: Selection, job: Job) -> Table:
    from sna_tui.algorithms.comparison import compare_partitions

    named = [chosen_partition(study.outcomes, name) for name in selection.compare]
    pair = [each.values for each in named or of_kind(study.outcomes, Kind.PARTITION) if each]
    if len(pair) != 2:
        raise UsageError("--table moved needs two partitions. Name each with --compare.")
    table = nodes(study, selection, job)
    _, mask = compare_partitions(pair[0].to_numpy(), pair[1].to_numpy())
    return replace(table, keep=mask if table.keep is None else mask & table.keep)


def chosen(study: Study, selection: Selection) -> Array | None:
    """The mask of the nodes that --community, --clique and --node leave; None for all."""
    masks = []
    if selection.communities:
        masks.append(members(partition(study).values.to_numpy(), selection.communities))
    if selection.clique is not None:
        masks.append(study.network.mask(clique_members(study, selection.clique)))
    if selection.nodes:
        masks.append(study.network.mask(study.scope.found(selection.nodes)))
    return np.all(masks, axis=0) if masks else None


def subjects(study: Study, selection: Selection, count: int) -> list[int]:
    """The nodes that a table is about."""
    if len(selection.nodes) != count:
        needed = counted(count, "node")
        raise UsageError(f"--table {selection.table} is about {needed}. Name each with --node ID.")
    return study.scope.found(selection.nodes).tolist()


def partition(study: Study) -> Outcome:
    if study.partition is None:
        raise UsageError("There are no communities yet. Run a community method first.")
    return study.partition


def clique_run(study: Study) -> Outcome:
    if (outcome := study.first(Kind.CLIQUES)) is None:
        raise UsageError("There are no cliques yet. Run cliques first.")
    return outcome


def clique_members(study: Study, clique: int) -> Array:
    outcome = clique_run(study)
    if not 1 <= clique <= (count := outcome.result.facts["cliques"]):
        raise DataError(f"There is no clique {clique}. They are numbered 1 to {count}.")
    return outcome.result.detail.members(clique)
