"""Degree: the number of distinct contacts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Array, Network


def degrees(network: Network) -> tuple[Array, Array, Array]:
    """Contacts in either direction, inward and outward. No node is its own contact."""
    import numpy as np

    from sna_tui.algorithms.arrays import at_loops

    loops = at_loops(network, 1)
    either, inward, outward = (
        np.diff(view.indptr) - loops
        for view in (network.undirected, network.incoming, network.outgoing)
    )
    return either, inward, outward


def run(network: Network, job: Job) -> Result:
    job.step()
    return Result(dict(zip(ALGORITHM.columns, degrees(network), strict=True)))


ALGORITHM = Algorithm(
    name="degree",
    title="Degree",
    kind=Kind.RANKING,
    question="Who has the most contacts?",
    method="The number of distinct other nodes linked in either direction, inward and outward.",
    columns=("R_degree", "R_degree_in", "R_degree_out"),
    uses_direction=True,
    uses_weights=False,
    citation="Freeman (1978), Centrality in social networks: conceptual clarification.",
    run=run,
    cost=linear(25),
)
