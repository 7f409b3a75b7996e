"""Narrowing a network to the part that a Focus names."""

import numpy as np

from sna_tui.analysis.known import ids_in, matched
from sna_tui.analysis.outcomes import computed
from sna_tui.analysis.scope import Scope
from sna_tui.analysis.sources import Sources
from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.recipe.model import Recipe
from sna_tui.recipe.runs import Focus, Run


def narrowed(
    scope: Scope, focus: Focus, recipe: Recipe, sources: Sources, job: Job
) -> tuple[Scope, list[str]]:
    """The part, and what the user must be told about it."""
    notes = []
    ids = focus.values
    if focus.rule in ("nodes", "file"):
        entries = ids_in(ids[0], recipe, scope, sources) if focus.rule == "file" else ids
        found = matched("Focus", scope, entries)
        ids = found.entries
        notes = [found.note] if found.unmatched else []
    key = ("focus", focus.rule, ids)
    return scope.remember(key, lambda: scope.part(_kept(scope, focus, ids, job))), notes


def _kept(scope: Scope, focus: Focus, ids: tuple[str, ...], job: Job) -> Array:
    def column(run: Run) -> Array:
        return computed(run, scope, job).values.to_numpy()

    if focus.rule == "largest":
        return column(Run("components")) == 1
    if focus.rule == "core":
        cores = column(Run("coreness"))
        if (deepest := cores.max(initial=0)) < int(ids[0]):
            raise DataError(f"There is no {ids[0]}-core here. The deepest is core={deepest}.")
        return cores >= int(ids[0])
    if run := focus.partition:
        return members(column(run), tuple(map(int, ids)))
    numbers = scope.found(ids) if focus.hops else scope.numbers(ids)
    return around(scope.network, numbers[numbers >= 0], focus.hops or 0)


def members(communities: Array, chosen: tuple[int, ...]) -> Array:
    count = int(communities.max(initial=0))
    for number in chosen:
        if not 1 <= number <= count:
            raise DataError(f"There is no community {number}. They are numbered 1 to {count}.")
    return np.isin(communities, chosen)


def around(network: Network, nodes: Array, hops: int) -> Array:
    """The mask of the nodes and of all within so many hops of them, in either direction."""
    reached = network.mask(nodes)
    for _ in range(hops):
        contacts = network.contacts[nodes].indices
        nodes = np.unique(contacts[~reached[contacts]])
        if not len(nodes):
            break
        reached[nodes] = True
    return reached
