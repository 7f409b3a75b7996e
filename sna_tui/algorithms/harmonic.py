"""Harmonic centrality: closeness that needs no correction for unreachable nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sna_tui.algorithms import closeness
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Array, Network


def run(network: Network, job: Job, seed: int, **settings: Any) -> Result:
    from sna_tui.algorithms.distances import ranking

    def score(totals: Array) -> Array:
        return totals[:, 2].copy()

    chosen = closeness.plan(network, quickly=False, **settings)
    return ranking("R_harmonic", score, True, network, job, chosen, settings["path_length"], seed)


ALGORITHM = Algorithm(
    name="harmonic",
    title="Harmonic centrality",
    kind=Kind.RANKING,
    question="Who has many others close by, even in a network of separate parts?",
    method=(
        "The sum of one over the distance from each node that reaches it. A network that would "
        "take over about a minute is estimated from a seeded sample, and then "
        f"its {closeness.LEADERS_MADE_EXACT} highest scores are made exact."
    ),
    columns=("R_harmonic",),
    uses_direction=True,
    uses_weights=False,
    citation="Boldi and Vigna (2014), Axioms for centrality.",
    run=run,
    cost=closeness.cost,
    parameters=closeness.ALGORITHM.parameters,
)
