"""Removing edges by their betweenness, as Girvan-Newman and Smith-Pittman both do."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import triu

from sna_tui.algorithms.arrays import unsigned
from sna_tui.algorithms.components import component_labels
from sna_tui.algorithms.cuts import Edges, check_groups, cuts_of
from sna_tui.algorithms.declaration import Result
from sna_tui.algorithms.parallel import Crew
from sna_tui.algorithms.shortest_paths import PathGraph, lengths_of
from sna_tui.job import Job
from sna_tui.network import Array, Network

# In nanoseconds: work that is over before a second thread has woken, and the most for one thread.
_WORTH_A_THREAD, _PIECE = 80_000, 4_000_000


def undirected_edges(network: Network) -> Edges:
    """The undirected view, in the order of the IDs."""
    pairs = triu(network.undirected, format="coo")
    return Edges(pairs.row, pairs.col, pairs.data, directed=False)


class Remaining:
    """The edges that are left, with their betweenness kept up to date."""

    def __init__(self, node_count: int, edges: Edges, path_length: str, crew: Crew) -> None:
        self._edges, self._crew = edges, crew
        self._lengths = lengths_of(edges.weights, path_length)
        self._graph = PathGraph.of_edges(
            node_count, edges.sources, edges.targets, self._lengths, edges.directed
        )
        self._ones = np.ones(node_count)
        self.betweenness = np.zeros(len(edges.weights))
        """Of each edge; minus infinity once it is removed."""
        if len(edges.weights):
            self._add(np.arange(node_count), self._ones, (self._graph, 1))
        self._drift = 1e-13 * self.betweenness.max(initial=0)

    def busiest(self, among: Array | slice) -> int:
        """The place in `among` of the first edge of highest betweenness."""
        values = self.betweenness[among]
        highest = values.max()
        return int(np.argmax(values >= highest - 1e-10 * abs(highest) - self._drift))

    def remove(self, edge: int) -> None:
        """Only paths that used the edge change, so only their sources are searched again.

        Without direction each such path has one end on either side of the edge, so the side with
        fewer nodes is enough, counted twice. Next to a hub that is a small part of the network.
        """
        tail, head = int(self._edges.sources[edge]), int(self._edges.targets[edge])
        length = self._lengths[edge] if len(self._lengths) else 1
        before, after = self._graph, self._graph.without(edge, tail, head)
        self._graph = after
        to_tail, to_head = after.distances_to(tail), after.distances_to(head)
        sides = _whose_way(to_tail, length, to_head), _whose_way(to_head, length, to_tail)
        if self._edges.directed:
            self._add(sides[0], self._ones, (before, -1), (after, 1))
        elif to_head[tail] < np.inf:
            # No path inside a tree changes, and a tree's other paths change as those of its root.
            core, mass = before.folded()
            roots = min((side[mass[side] > 0] for side in sides), key=len)
            self._add(roots, mass, (core, -2), (core.without(edge, tail, head), 2))
        else:
            # It was a bridge. To either side, all of the other was as good as its own end.
            crossing = 2.0 * np.array([len(sides[1]), len(sides[0])])
            self.betweenness -= after.flows(np.array([tail, head], np.uint32), crossing, self._ones)
        self.betweenness[edge] = -np.inf

    def _add(self, sources: Array, mass: Array, *changes: tuple[PathGraph, int]) -> None:
        """Add the flows from the sources in each graph, times its factor."""

        def work(piece: tuple[PathGraph, int, Array]) -> Array:
            graph, factor, some = piece
            return graph.flows(unsigned(some), factor * mass[some], mass)

        size = 1 + _PIECE // self._graph.size
        batches = [sources[first : first + size] for first in range(0, len(sources), size)]
        pieces = [(*change, some) for some in batches for change in changes]
        threaded = len(sources) * self._graph.size > _WORTH_A_THREAD
        for flows in self._crew.share(work, pieces) if threaded else map(work, pieces):
            self.betweenness += flows


def _whose_way(to_tail: Array, length: float, to_head: Array) -> Array:
    """The nodes for which an edge is a shortest way to its head, given the distances without it."""
    return ((to_tail + length <= to_head * (1 + 1e-9)) & (to_tail < to_head)).nonzero()[0]


def divide(
    column: str,
    network: Network,
    edges: Edges,
    choose: Callable[[Remaining], Iterator[int]],
    job: Job,
    path_length: str,
    groups: int | None,
    score_uncut: bool = True,
) -> Result:
    """Remove each edge that `choose` names, and give the wanted cut with all others as detail."""
    if groups is not None:
        check_groups(groups, len(np.unique(component_labels(network))), network.node_count)
    removed: list[int] = []
    with Crew(job) as crew:
        remaining = Remaining(network.node_count, edges, path_length, crew)
        for edge in choose(remaining):
            # The first removals take longest, while the network still hangs together.
            job.step(1 - (1 - len(removed) / len(edges.weights)) ** 3)
            remaining.remove(edge)
            removed.append(edge)
    return cuts_of(column, network, edges, removed, score_uncut, job).cut(groups)
