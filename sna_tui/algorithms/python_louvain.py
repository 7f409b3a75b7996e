"""Louvain as the python-louvain package computes it, for those who must cite that package."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TYPE_CHECKING, Any

from sna_tui.algorithms import louvain
from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import SEED, Algorithm, Kind, Result
from sna_tui.algorithms.parameters import (
    RESOLUTION,
    STABILITY,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job, resolution: float, seed: int, stability: int) -> Result:
    from sna_tui.algorithms.stability import with_stability

    def find(seed: int) -> Result:
        return _detached(lambda: _find(network, job, resolution, seed), job)

    return with_stability(find, seed, stability, job)


def _find(network: Network, job: Job, resolution: float, seed: int) -> Result:
    import networkx as nx
    import numpy as np
    from community import best_partition
    from scipy.sparse import triu
    from scipy.sparse.csgraph import connected_components

    from sna_tui.algorithms.communities import partition

    class CancellableRandom(np.random.RandomState):
        """The package shuffles at every node, which is its only call back to us."""

        def shuffle(self, items: Any) -> None:
            job.step()
            super().shuffle(items)

    pairs = triu(network.undirected, format="coo")
    graph = nx.empty_graph(network.node_count)
    for first in range(0, pairs.nnz, 10_000):
        job.step()
        some = (array[first : first + 10_000].tolist() for array in (*pairs.coords, pairs.data))
        graph.add_weighted_edges_from(zip(*some, strict=True))
    found = best_partition(graph, resolution=resolution, random_state=CancellableRandom(seed))
    labels = np.array([found[node] for node in graph])
    # The package can leave a community in pieces.
    pairs.data = labels[pairs.row] == labels[pairs.col]
    pairs.eliminate_zeros()
    return partition("C_python_louvain", network, connected_components(pairs, directed=False)[1])


def _detached(work: Callable[[], Result], job: Job) -> Result:
    """Wait for the work in another thread, since the package goes seconds without calling back."""
    outcome: Future[Result] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    # A daemon, unlike a pool's worker, does not hold up quitting.
    Thread(target=attempt, daemon=True).start()
    while not wait([outcome], timeout=0.02).done:
        job.step()
    return outcome.result()


ALGORITHM = Algorithm(
    name="python-louvain",
    title="Louvain (python-louvain)",
    kind=Kind.PARTITION,
    question="What does the python-louvain package find? For citing it; slow.",
    method=(
        "The package's `best_partition` on the undirected view, with the nodes in the order of "
        "their IDs. A community that it leaves in pieces is split."
    ),
    columns=("C_python_louvain",),
    uses_direction=False,
    uses_weights=True,
    citation="Thomas Aynaud, python-louvain. " + louvain.ALGORITHM.citation,
    run=run,
    cost=linear(40_000),
    parameters=(RESOLUTION, SEED, STABILITY),
)
