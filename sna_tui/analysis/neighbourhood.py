"""A node's contacts, one step at a time, and the network's shape as a whole."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from sna_tui.analysis.outcomes import computed
from sna_tui.analysis.rows import Table, holding
from sna_tui.analysis.study import Study
from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.recipe.runs import Run

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class Tie:
    node: int
    weight: float
    outward: bool
    inward: bool


def _row(view: csr_array, node: int) -> tuple[Array, Array]:
    span = slice(view.indptr[node], view.indptr[node + 1])
    return view.indices[span], view.data[span]


def contact_count(network: Network, node: int) -> int:
    return len(_row(network.undirected, node)[0])


def ties(network: Network, node: int, count: int) -> list[Tie]:
    """The node's strongest contacts, with both directions added."""
    contacts, weights = _row(network.undirected, node)
    page = np.argsort(-weights, kind="stable")[:count]
    ways = (np.isin(contacts[page], _row(v, node)[0]) for v in (network.outgoing, network.incoming))
    columns = (contacts[page], weights[page], *ways)
    return [Tie(*values) for values in zip(*(column.tolist() for column in columns), strict=True)]


def nodes_like(study: Study, text: str, most: int) -> list[int]:
    """The nodes with this text in their ID or name: an exact ID first, then by score."""
    names = {"node": study.network.ids} | ({} if study.names is None else {"name": study.names})
    found = np.flatnonzero(holding(Table(pl.DataFrame(names)), text, list(names)))
    if score := study.score():
        ranks = study.ranks(score)[found]
        best = np.argpartition(ranks, most)[:most] if len(found) > most else np.arange(len(found))
        found = found[best[np.lexsort((found[best], ranks[best]))]]
    exact = [number for number in study.scope.numbers([text]).tolist() if number >= 0]
    return list(dict.fromkeys([*exact, *found[:most].tolist()]))


def places_gained(study: Study, before: Study, column: str) -> pl.Series:
    """How many places each node has risen by a score; null for one that is new."""

    def work() -> pl.Series:
        numbers = before.network.numbers(study.network.ids)
        gained = pl.Series(before.ranks(column)[numbers] - study.ranks(column))
        return gained.scatter(np.flatnonzero(numbers < 0), None)

    owners = [each.owner(column) for each in (study, before)]
    return study.scope.remember(("gained", column, *(o and o.computed for o in owners)), work)


@dataclass(frozen=True)
class Shape:
    components: int
    largest_component: int
    reciprocity: float | None
    """The share of links that are returned; None when undirected."""
    degrees: pl.Series


def shape(study: Study, job: Job) -> Shape:
    def work() -> Shape:
        network = study.network
        (components,) = computed(Run("components"), study.scope, job).series.values()
        degrees = np.diff(network.contacts.indptr)
        links, pairs = network.edge_count - network.loop_count, int(degrees.sum()) // 2
        returned = 2 * (links - pairs) / links if network.directed and links else None
        return Shape(
            components.n_unique(), int((components == 1).sum()), returned, pl.Series(degrees)
        )

    return study.scope.remember("shape", work)
