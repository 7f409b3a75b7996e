"""Bridging: how evenly a node's links are spread over communities."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Array, Network


def run(network: Network, job: Job, communities: Array) -> Result:
    import numpy as np
    from scipy.sparse import csr_array

    from sna_tui.algorithms.arrays import even_ties, ratio, row_sums

    n = network.node_count
    shape = (n, int(communities.max(initial=0)) + 1)
    places = (communities.astype(np.int32), np.arange(n + 1, dtype=np.int32))
    shares = network.contacts @ csr_array((np.ones(n), *places), shape)
    job.step()
    whole = np.repeat(row_sums(shares), np.diff(shares.indptr))
    shares.data = ratio(shares.data, whole) * ratio(whole - shares.data, whole)
    return Result({"R_bridging": even_ties(row_sums(shares))})


ALGORITHM = Algorithm(
    name="bridging",
    title="Bridging",
    kind=Kind.RANKING,
    question="Who has a foot in several communities?",
    method=(
        "The participation coefficient over a chosen partition: 1 minus the sum of the squared "
        "shares of a node's weight that go to each community, on the undirected view. It is 0 "
        "when all its contacts are in one."
    ),
    columns=("R_bridging",),
    uses_direction=False,
    uses_weights=True,
    citation="Guimerà and Amaral (2005), Functional cartography of complex metabolic networks.",
    run=run,
    cost=linear(40),
    needs_partition=True,
)
