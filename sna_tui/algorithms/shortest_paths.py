"""A graph prepared for the shortest-path kernels, and the work of many searches on it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from sna_tui.algorithms.arrays import Rows, places, running_total, unsigned
from sna_tui.algorithms.kernels.bits import RUN
from sna_tui.algorithms.kernels.paths import add_distances, add_flows, find_distances
from sna_tui.algorithms.kernels.trees import drop_folded, fold_leaves
from sna_tui.errors import DataError
from sna_tui.network import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Side = tuple[Array, Array, Array, Array, Array]
_NO_EDGES, _HOPS = np.empty(0, np.uint32), np.empty(0)


def lengths_of(weights: Array, path_length: str) -> Array:
    """The length of each link. None are needed to count hops."""
    if path_length == "hops":
        return _HOPS
    with np.errstate(all="ignore"):
        lengths = weights if path_length == "weight" else 1 / weights
        if not np.isfinite(lengths.sum() + (1 / lengths).sum()):
            raise DataError(
                f"A weight is zero, or too extreme for --path-length {path_length}. "
                "Leave such rows out with --where, or count hops."
            )
    return lengths


def renumbered(matrix: csr_array, order: Array) -> Rows:
    """The matrix among the nodes of `order`, each numbered by its place there."""
    rows = matrix[order]
    if len(order) < matrix.shape[0]:
        return Rows.of(rows[:, order])
    return Rows(unsigned(rows.indptr), places(order).take(rows.indices), rows.data)


@dataclass(frozen=True, eq=False)
class PathGraph:
    ahead: Side
    behind: Side
    edge_count: int = 0
    """Set when flows are wanted for edges, and not for nodes."""
    _spare: list[tuple[Array, ...]] = field(default_factory=list)

    @classmethod
    def of_rows(cls, outgoing: Rows, incoming: Rows, path_length: str) -> PathGraph:
        def side(rows: Rows) -> Side:
            lengths = lengths_of(rows.weights, path_length)
            return rows.starts[:-1], rows.starts[1:], _padded(rows.neighbours), _NO_EDGES, lengths

        ahead = side(outgoing)
        return cls(ahead, ahead if incoming is outgoing else side(incoming))

    @classmethod
    def of_edges(
        cls, node_count: int, sources: Array, targets: Array, lengths: Array, directed: bool
    ) -> PathGraph:
        """Parallel edges stay apart, and each can be removed."""

        def side(tails: Array, heads: Array) -> Side:
            order = np.argsort(tails, kind="stable")
            starts = unsigned(running_total(np.bincount(tails, minlength=node_count)))
            edges = unsigned(order % max(len(sources), 1))
            slot_lengths = lengths[edges] if len(lengths) else _HOPS
            return starts[:-1], starts[1:], _padded(heads[order]), _padded(edges), slot_lengths

        if directed:
            return cls(side(sources, targets), side(targets, sources), len(sources))
        both = side(np.append(sources, targets), np.append(targets, sources))
        return cls(both, both, len(sources))

    @property
    def node_count(self) -> int:
        return len(self.ahead[0])

    @property
    def size(self) -> int:
        """About how many nanoseconds one search takes."""
        return (2 * len(self.ahead[2]) + 10 * self.node_count + 1) * (
            5 if len(self.ahead[4]) else 1
        )

    @property
    def batch(self) -> int:
        """How many searches make one slice of work."""
        return max(1, min(20_000_000 // self.size, self.node_count // 8))

    def reversed(self) -> PathGraph:
        return replace(self, ahead=self.behind, behind=self.ahead)

    def without(self, edge: int, source: int, target: int) -> PathGraph:
        if self.ahead is self.behind:
            both = _without(self.ahead, edge, source, target)
            return replace(self, ahead=both, behind=both)
        ahead, behind = _without(self.ahead, edge, source), _without(self.behind, edge, target)
        return replace(self, ahead=ahead, behind=behind)

    def folded(self) -> tuple[PathGraph, Array]:
        """An undirected graph without its trees, and the nodes that each of the rest stands for."""
        degree, mass, _ = fold_trees(*self.ahead[:3])
        core = _copied(self.ahead)
        drop_folded(core, degree)
        return replace(self, ahead=core, behind=core), mass * (degree >= 0)

    def distance_totals(self, sources: Array) -> Array:
        """For each node: how many of the sources reach it, their distances and the inverses."""
        totals = np.zeros((self.node_count, 3))
        with self._space() as space:
            add_distances(self.ahead, sources, space, totals)
        return totals

    def distances_to(self, target: int) -> Array:
        """From every node; infinite where no path leads."""
        distances = np.full(self.node_count, np.inf)
        with self._space() as space:
            find_distances(self.behind, self.ahead, np.uint32(target), space, distances)
        return distances

    def flows(self, sources: Array, factors: Array, mass: Array, tapered: bool = False) -> Array:
        """The betweenness that the paths from these sources give to each node or edge."""
        flows = np.zeros(self.edge_count or self.node_count)
        taper = 0.95 * self._shortest_link if tapered else 0.0
        with self._space() as space:
            add_flows(self.ahead, self.behind, sources, factors, mass, taper, space, flows)
        return flows

    @cached_property
    def _shortest_link(self) -> float:
        return float(self.ahead[4].min()) if len(self.ahead[4]) else 1.0

    @contextmanager
    def _space(self) -> Iterator[tuple[Array, ...]]:
        """Working arrays for one thread. Kernels leave them clean, so they serve again."""
        try:
            space = self._spare.pop()
        except IndexError:
            n = self.node_count
            room = len(self.ahead[2]) + n + 3
            order, queued, *links = (np.empty(size, np.uint32) for size in (n + 1, *[room] * 4))
            staged = np.empty((3, room), np.uint32)
            distance, seen, keys = np.full(n, np.inf), np.zeros(n, np.bool_), np.empty(room)
            space = (order, distance, seen, keys, queued, *links, np.zeros(n), np.zeros(n), *staged)
        yield space
        self._spare.append(space)


def fold_trees(starts: Array, stops: Array, neighbours: Array) -> tuple[Array, Array, Array]:
    """For each node: the degree that is left, or -1 if it was folded; the size of the tree that it
    roots; and the sum of the squared sizes of that tree's branches."""
    found = (stops - starts).astype(np.int32), np.ones(len(starts)), np.zeros(len(starts))
    fold_leaves(starts, stops, neighbours, *found)
    return found


def _padded(numbers: Array) -> Array:
    return np.append(unsigned(numbers), np.zeros(RUN, np.uint32))


def _copied(side: Side) -> Side:
    starts, stops, neighbours, edges, lengths = side
    return starts, stops.copy(), neighbours.copy(), edges.copy(), lengths.copy()


def _without(side: Side, edge: int, *rows: int) -> Side:
    starts, stops, neighbours, edges, lengths = _copied(side)
    for row in rows:
        stops[row] -= 1
        first, last = int(starts[row]), int(stops[row])
        slot = first + edges[first : last + 1].tolist().index(edge)
        neighbours[slot], edges[slot] = neighbours[last], edges[last]
        if len(lengths):
            lengths[slot] = lengths[last]
    return starts, stops, neighbours, edges, lengths
