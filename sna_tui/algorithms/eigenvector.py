"""Eigenvector centrality: a node's score is in proportion to the sum of its contacts' scores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.components import component_labels
from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job
from sna_tui.text import counted

if TYPE_CHECKING:
    from sna_tui.algorithms.lanczos import Leading
    from sna_tui.network import Network


def principal(network: Network, job: Job) -> Leading:
    """The leading eigenvector of the undirected view, which must hold a node."""
    import numpy as np

    from sna_tui.algorithms.lanczos import leading

    matrix = network.undirected
    scale = 1 / (network.weights.max(initial=0) or 1)
    return leading(lambda x: matrix @ (x * scale), np.ones(network.node_count), job)


def run(network: Network, job: Job) -> Result:
    import numpy as np

    from sna_tui.algorithms.arrays import even_ties

    if not network.node_count:
        return Result({"R_eigenvector": np.zeros(0)})
    found = principal(network, job)
    scores, notes = found.vector, found.notes
    if scores.min() < 1e-6:
        component = component_labels(network)
        scoring = np.bincount(component, scores**2) > 1e-10
        scores = scores * scoring[component]
        if not scoring.all():
            notes += (
                f"Only {counted(int(scoring.sum()), 'component')} of {len(scoring):,} can score by "
                "eigenvector centrality, and all other nodes get 0. PageRank scores them all.",
            )
    columns = {"R_eigenvector": even_ties(scores)}
    return Result(columns, {"iterations": found.steps}, found.converged, notes)


ALGORITHM = Algorithm(
    name="eigenvector",
    title="Eigenvector centrality",
    kind=Kind.RANKING,
    question="Who is tied to the well connected?",
    method=(
        "The leading eigenvector of the weighted undirected view, of unit length. Only the "
        "component with the largest eigenvalue scores, or those that tie for it."
    ),
    columns=("R_eigenvector",),
    uses_direction=False,
    uses_weights=True,
    citation=(
        "Bonacich (1972), Factoring and weighting approaches to status scores and clique "
        "identification."
    ),
    run=run,
    cost=linear(100),
)
