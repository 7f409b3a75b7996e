"""Strength: the sum of weights."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job) -> Result:
    import numpy as np

    from sna_tui.algorithms.arrays import even_ties

    job.step()
    inward, outward = (
        np.bincount(ends, network.weights, network.node_count).astype(float)
        for ends in (network.targets, network.sources)
    )
    total = inward + outward
    sums = (total, inward, outward) if network.directed else (total, total, total)
    columns = (even_ties(values, 1e-14) for values in sums)
    return Result(dict(zip(ALGORITHM.columns, columns, strict=True)))


ALGORITHM = Algorithm(
    name="strength",
    title="Strength",
    kind=Kind.RANKING,
    question="Who carries the most traffic?",
    method=(
        "The sum of the weights of all links, of inward and of outward ones. A loop counts at "
        "both its ends. Without direction the three columns are equal."
    ),
    columns=("R_strength", "R_strength_in", "R_strength_out"),
    uses_direction=True,
    uses_weights=True,
    citation=(
        "Barrat, Barthélemy, Pastor-Satorras and Vespignani (2004), The architecture of complex "
        "weighted networks."
    ),
    run=run,
    cost=linear(15),
)
