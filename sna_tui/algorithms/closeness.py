"""Closeness: how near a node is to those that can reach it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sna_tui.algorithms.declaration import SEED, Algorithm, Cost, Kind, Result
from sna_tui.algorithms.parameters import (
    EXACT,
    PATH_LENGTH,
    SAMPLES,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.algorithms.sampling import Plan
    from sna_tui.network import Array, Network

LEADERS_MADE_EXACT = 200


def run(network: Network, job: Job, seed: int, **settings: Any) -> Result:
    from sna_tui.algorithms.arrays import ratio
    from sna_tui.algorithms.distances import ranking

    def score(totals: Array) -> Array:
        reaching, distance, _ = totals.T
        return ratio(reaching, distance) * (reaching / max(network.node_count - 1, 1))

    chosen = plan(network, quickly=False, **settings)
    return ranking("R_closeness", score, False, network, job, chosen, settings["path_length"], seed)


def cost(network: Network, seed: int, **settings: Any) -> Cost:
    return plan(network, quickly=True, **settings).cost


def plan(
    network: Network, quickly: bool, path_length: str, exact: bool, samples: int | None
) -> Plan:
    from sna_tui.algorithms import sampling

    rates = (0.2, 0.015) if path_length == "hops" else (55, 2)
    chosen = sampling.plan(network, rates, exact, samples, quickly)
    if not chosen.samples:
        return chosen
    search = 1e-9 * (network.node_count + network.edge_count) * (2 if path_length == "hops" else 12)
    return replace(chosen, seconds=chosen.seconds + LEADERS_MADE_EXACT * search)


ALGORITHM = Algorithm(
    name="closeness",
    title="Closeness",
    kind=Kind.RANKING,
    question="Whom can the others reach in the fewest steps?",
    method=(
        "One over the mean distance from the nodes that reach it, times their share of all other "
        "nodes, so that the member of an isolated pair scores little. A network that would take "
        "over about a minute is estimated from a seeded sample, and then its "
        f"{LEADERS_MADE_EXACT} highest scores are made exact."
    ),
    columns=("R_closeness",),
    uses_direction=True,
    uses_weights=False,
    citation="Wasserman and Faust (1994), Social Network Analysis: Methods and Applications.",
    run=run,
    cost=cost,
    parameters=(PATH_LENGTH, EXACT, SAMPLES, SEED),
)
