"""Closeness: how near a node is to those that can reach it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sna_tui.algorithms.declaration import SEED, Algorithm, Cost, Kind, Result
from sna_tui.algorithms.parameters import (
    EXACT,
    PATH_LENGTH,
    SAMPLES,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Array, Network


def run(network: Network, job: Job, **settings: Any) -> Result:
    from sna_tui.algorithms.arrays import ratio
    from sna_tui.algorithms.distances import ranking

    def score(reaching: Array, distance: Array, _inverse: Array) -> Array:
        return ratio(reaching, distance) * (reaching / max(network.node_count - 1, 1))

    return ranking("R_closeness", score, network, job, **settings)


def cost(network: Network, path_length: str, exact: bool, samples: int | None, seed: int) -> Cost:
    from sna_tui.algorithms.distances import plan

    return plan(network, True, path_length, exact, samples).cost


ALGORITHM = Algorithm(
    name="closeness",
    title="Closeness",
    kind=Kind.RANKING,
    question="Whom can the others reach in the fewest steps?",
    method=(
        "One over the mean distance from the nodes that reach it, times their share of all other "
        "nodes, so that the member of an isolated pair scores little. A network that would take "
        "over about a minute is estimated from a seeded sample."
    ),
    columns=("R_closeness",),
    uses_direction=True,
    uses_weights=False,
    citation="Wasserman and Faust (1994), Social Network Analysis: Methods and Applications.",
    run=run,
    cost=cost,
    parameters=(PATH_LENGTH, EXACT, SAMPLES, SEED),
)
