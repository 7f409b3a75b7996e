"""How far each node is from those that reach it, for closeness and harmonic centrality."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from sna_tui.algorithms import sampling
from sna_tui.algorithms.arrays import Rows, even_ties, ratio, unsigned
from sna_tui.algorithms.closeness import LEADERS_MADE_EXACT
from sna_tui.algorithms.components import component_labels
from sna_tui.algorithms.declaration import Result
from sna_tui.algorithms.hops import Offsets, Waves, nearby_order
from sna_tui.algorithms.shape import component_sizes
from sna_tui.algorithms.shortest_paths import PathGraph, renumbered
from sna_tui.job import Job
from sna_tui.network import Array, Network

_MOST_PIECES = 256
# Beyond this mean distance, offsets are faster than waves.
_THIN_HOPS = 12


def ranking(
    column: str,
    score: Callable[[Array], Array],
    inverses: bool,
    network: Network,
    job: Job,
    plan: sampling.Plan,
    path_length: str,
    seed: int,
) -> Result:
    """`score` is given a row for each node, of totals over the nodes that reach it.

    They are their number, their distances and, if `inverses` are wanted, one over each distance.
    """
    n = network.node_count
    searched, scale = np.ones(n, np.bool_), np.ones(n)
    if plan.samples:
        component, degree = component_labels(network), np.diff(network.outgoing.indptr)
        job.step()
        searched = sampling.draw(component, degree, np.ones(n), plan.samples, seed) > 0
        others = np.bincount(component)[component] - 1
        scale = ratio(others, np.bincount(component, searched)[component] - searched)
    totals = _totals(network, searched, inverses, path_length, job) * scale[:, None]
    if estimated := not searched.all():
        _settle_leaders(totals, score, network, path_length, job)
    return plan.result(column, even_ties(score(totals)), estimated)


def _totals(network: Network, searched: Array, inverses: bool, path_length: str, job: Job) -> Array:
    def prepared(batch: int) -> tuple[Array, Rows, Array]:
        order = nearby_order(network, batch, job)
        rows = renumbered(network.outgoing, order)
        return order, rows, unsigned(np.flatnonzero(searched[order] & (np.diff(rows.starts) > 0)))

    work: Callable[[Array], Array]
    if path_length == "hops":
        method = Offsets if _is_thin(network, job) else Waves
        order, rows, sources = prepared(method.BATCH)
        largest = int(component_sizes(network, quickly=False)[0].max(initial=0))
        work = method(rows, largest, inverses, job)
        size = 512 * (1 + len(sources) // (512 * _MOST_PIECES))
    else:
        order, rows, sources = prepared(Waves.BATCH)
        graph = PathGraph.of_rows(rows, rows, path_length)
        work, size = graph.distance_totals, graph.batch
    totals = np.zeros((len(order), 3))
    for part in job.map(work, [sources[i : i + size] for i in range(0, len(sources), size)]):
        totals += part
    totals[order] = totals.copy()
    return totals


def _is_thin(network: Network, job: Job) -> bool:
    """Offsets need every link to lead both ways."""
    if not 0 < network.outgoing.nnz == network.undirected.nnz:
        return False
    middle = unsigned(network.sources[[network.edge_count // 2]])
    waves = Waves(Rows.of(network.undirected), network.node_count, False, job)
    reached, hops, _ = waves(middle).sum(axis=0)
    return bool(hops > _THIN_HOPS * reached)


def _settle_leaders(
    totals: Array, score: Callable[[Array], Array], network: Network, path_length: str, job: Job
) -> None:
    """Leaders lie too close together for a sample to order them, so each gets its own search."""
    outgoing = Rows.of(network.outgoing)
    incoming = Rows.of(network.incoming) if network.directed else outgoing
    graph = PathGraph.of_rows(outgoing, incoming, path_length)

    def exact(node: int) -> tuple[float, float, float]:
        distances = graph.distances_to(node)
        distances = distances[(distances > 0) & (distances < np.inf)]
        return len(distances), distances.sum(), (1 / distances).sum()

    leaders = np.argsort(-score(totals), kind="stable")[:LEADERS_MADE_EXACT].tolist()
    totals[leaders] = list(job.map(exact, leaders))
