"""Girvan-Newman: communities appear as the edges that carry most paths are removed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import divisive
from sna_tui.algorithms.declaration import Algorithm, Cost, Kind, Result
from sna_tui.algorithms.parameters import (
    GROUPS,
    PATH_LENGTH,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job, path_length: str, groups: int | None) -> Result:
    from sna_tui.algorithms.divisive import Remaining, divide, undirected_edges

    edges = undirected_edges(network)

    def choose(remaining: Remaining) -> Iterator[int]:
        for _ in edges.weights:
            yield remaining.busiest(slice(None))

    return divide("C_girvan_newman", network, edges, choose, job, path_length, groups)


def cost(network: Network, path_length: str, groups: int | None) -> Cost:
    return divisive("Girvan-Newman", network, 0.12 if path_length == "hops" else 0.6)


ALGORITHM = Algorithm(
    name="girvan-newman",
    title="Girvan-Newman",
    kind=Kind.PARTITION,
    question="How does a small network fall apart as its bridges are cut?",
    method=(
        "Removes the edge of highest betweenness from the undirected view until none is left, "
        "ties by ID. The components of each state are scored by weighted modularity on the whole "
        "network, the uncut one included, and the first maximum wins."
    ),
    columns=("C_girvan_newman",),
    uses_direction=False,
    uses_weights=True,
    citation="Newman and Girvan (2004), Finding and evaluating community structure in networks.",
    run=run,
    cost=cost,
    parameters=(GROUPS, PATH_LENGTH),
)
