"""Reciprocity: the share of a node's contacts that are linked both ways."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.algorithms.degree import degrees
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job) -> Result:
    from sna_tui.algorithms.arrays import ratio

    job.step()
    either, inward, outward = degrees(network)
    notes = () if network.directed else ("Without direction, every link counts as returned.",)
    return Result({"R_reciprocity": ratio(inward + outward - either, either)}, notes=notes)


ALGORITHM = Algorithm(
    name="reciprocity",
    title="Reciprocity",
    kind=Kind.RANKING,
    question="Whose contacts go both ways?",
    method="The share of a node's contacts that are linked in both directions; 0 without contacts.",
    columns=("R_reciprocity",),
    uses_direction=True,
    uses_weights=False,
    citation="Wasserman and Faust (1994), Social Network Analysis: Methods and Applications.",
    run=run,
    cost=linear(25),
)
