"""Coreness: how deep a node lies in the densely linked heart of the network."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.algorithms.degree import degrees
from sna_tui.job import Job

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from sna_tui.network import Array, Network


def peeled(lowered: csr_array, degree: Array) -> tuple[Array, Array]:
    """Core numbers and the order of removal, where a node lowers the degree of those in its row."""
    import numpy as np

    from sna_tui.algorithms.arrays import Rows
    from sna_tui.algorithms.kernels.cores import peel

    n = len(degree)
    core, order = np.empty(n, np.int32), np.empty(n + 1, np.uint32)
    starts, neighbours, _ = Rows.of(lowered)
    peel(starts, neighbours, degree.astype(np.int32), core, order, np.arange(n, dtype=np.uint32))
    return core, order[:n]


def core_numbers(network: Network, job: Job) -> tuple[Array, ...]:
    """By contacts in either direction, by inward and by outward ones."""
    views = (network.undirected, network.outgoing, network.incoming)
    kinds = list(zip(views, degrees(network), strict=True))[: 3 if network.directed else 1]
    cores = tuple(job.map(lambda kind: peeled(*kind)[0], kinds))
    return cores if network.directed else cores * 3


def run(network: Network, job: Job) -> Result:
    return Result(dict(zip(ALGORITHM.columns, core_numbers(network, job), strict=True)))


ALGORITHM = Algorithm(
    name="coreness",
    title="Coreness",
    kind=Kind.RANKING,
    question="Who sits deepest in the densely linked core?",
    method=(
        "The largest k for which the node belongs to a group whose members each have at least k "
        "contacts within it: on the undirected view, by inward links and by outward links."
    ),
    columns=("R_coreness", "R_coreness_in", "R_coreness_out"),
    uses_direction=True,
    uses_weights=False,
    citation="Seidman (1983), Network structure and minimum degree.",
    run=run,
    cost=linear(20),
)
