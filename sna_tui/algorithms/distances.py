"""How far each node is from those that reach it, for closeness and harmonic centrality."""

from collections.abc import Callable
from threading import local

import numpy as np

from sna_tui.algorithms import sampling
from sna_tui.algorithms.arrays import Rows, even_ties, ratio, unsigned
from sna_tui.algorithms.components import component_labels
from sna_tui.algorithms.declaration import Result
from sna_tui.job import Job
from sna_tui.network import Array, Network

_BATCH = 512
_MOST_PIECES = 256


def plan(
    network: Network, quickly: bool, path_length: str, exact: bool, samples: int | None
) -> sampling.Plan:
    rates = (0.2, 0.015) if path_length == "hops" else (70, 1.5)
    return sampling.plan(network, rates, exact, samples, quickly)


def ranking(
    column: str,
    score: Callable[[Array, Array, Array], Array],
    network: Network,
    job: Job,
    path_length: str,
    exact: bool,
    samples: int | None,
    seed: int,
) -> Result:
    """`score` is given how many nodes reach each node, their distances and the inverses."""
    chosen = plan(network, False, path_length, exact, samples)
    n = network.node_count
    searched, scale = np.ones(n, np.bool_), np.ones(n)
    if chosen.samples:
        component, degree = component_labels(network), np.diff(network.outgoing.indptr)
        job.step()
        searched = sampling.draw(component, degree, np.ones(n), chosen.samples, seed) > 0
        others = np.bincount(component)[component] - 1
        scale = ratio(others, np.bincount(component, searched)[component] - searched)
    totals = _totals(network, searched, path_length, job) * scale[:, None]
    return chosen.result(column, even_ties(score(*totals.T)), estimated=not searched.all())


def _totals(network: Network, searched: Array, path_length: str, job: Job) -> Array:
    from sna_tui.algorithms.shortest_paths import PathGraph, renumbered

    order = nearby_order(network, job)
    rows = renumbered(network.outgoing, order)
    sources = unsigned(np.flatnonzero(searched[order] & (np.diff(rows.starts) > 0)))
    work: Callable[[Array], Array]
    if path_length == "hops":
        work, size = _Waves(rows, job), _BATCH * (1 + len(sources) // (_BATCH * _MOST_PIECES))
    else:
        graph = PathGraph.of_rows(rows, rows, path_length)
        work, size = graph.distance_totals, graph.batch
    totals = np.zeros((len(order), 3))
    for part in job.map(work, [sources[i : i + size] for i in range(0, len(sources), size)]):
        totals += part
    return totals[np.argsort(order)]


def nearby_order(network: Network, job: Job) -> Array:
    """Sources that lie together reach a node in few waves, and their rows share the cache."""
    from sna_tui.algorithms.kernels.waves import cluster

    n = network.node_count
    order, border = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
    job.step()
    cluster(*Rows.of(network.undirected)[:2], _BATCH, order, border, np.zeros(n, np.uint8))
    job.step()
    return order


class _Waves:
    """Counts hops from many sources at once. Each thread keeps its own working arrays."""

    def __init__(self, rows: Rows, job: Job) -> None:
        self._rows, self._job, self._thread = rows, job, local()

    def __call__(self, sources: Array) -> Array:
        from sna_tui.algorithms.kernels.waves import spread

        n = len(self._rows.starts) - 1
        if not hasattr(self._thread, "space"):
            lists = (np.empty(n + 1, np.uint32), np.empty(n + 1, np.uint32), np.zeros(n, np.bool_))
            self._thread.space = (*(_empty_sets(n + 1) for _ in range(3)), *lists)
        seen, _, news, front, *_ = space = self._thread.space
        totals = np.zeros((n, 3))
        own_bit = np.packbits(np.eye(_BATCH, dtype=np.bool_), axis=1).view(np.uint64)
        for first in range(0, len(sources), _BATCH):
            batch = sources[first : first + _BATCH]
            count, hops = len(batch), 0
            seen.fill(0)
            front[:count] = batch
            seen[batch] = news[:count] = own_bit[:count]
            while count:
                self._job.step()
                count, hops = spread(*self._rows[:2], *space, count, hops, totals)
        return totals


def _empty_sets(count: int) -> Array:
    """Rows of 512 bits, each in one cache line."""
    memory = np.zeros(8 * count + 8, np.uint64)
    first = -memory.ctypes.data % 64 // 8
    return memory[first : first + 8 * count].reshape(count, 8)
