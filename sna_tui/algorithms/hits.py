"""HITS: good hubs point to good authorities, and good authorities are pointed to by good hubs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.algorithms.eigenvector import principal
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job) -> Result:
    import numpy as np

    from sna_tui.algorithms.arrays import even_ties, row_sums
    from sna_tui.algorithms.lanczos import leading

    if not network.total_weight:
        even = np.ones(network.node_count) / network.node_count
        return Result(dict.fromkeys(ALGORITHM.columns, even))
    if network.directed:
        outgoing, incoming, scale = network.outgoing, network.incoming, 1 / network.weights.max()
        start = row_sums(incoming) * scale
        found = leading(lambda x: incoming @ (outgoing @ (x * scale) * scale), start, job)
        hubs = outgoing @ found.vector
    else:
        found = principal(network, job)
        hubs = found.vector
    hub, authority = (even_ties(scores / scores.sum()) for scores in (hubs, found.vector))
    columns = {"R_hub": hub, "R_authority": authority}
    return Result(columns, {"iterations": found.steps}, found.converged, found.notes)


ALGORITHM = Algorithm(
    name="hits",
    title="Hubs and authorities",
    kind=Kind.RANKING,
    question="Who points to the right people, and to whom do those point?",
    method=(
        "HITS: a hub's score is the weighted sum of the authorities that it links to, and an "
        "authority's that of the hubs that link to it. Each column sums to 1. Without direction "
        "the two are equal."
    ),
    columns=("R_hub", "R_authority"),
    uses_direction=True,
    uses_weights=True,
    citation="Kleinberg (1999), Authoritative sources in a hyperlinked environment.",
    run=run,
    cost=linear(100),
)
