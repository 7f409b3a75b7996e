"""Strong components: the groups in which everyone can reach everyone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job) -> Result:
    from scipy.sparse.csgraph import connected_components

    from sna_tui.algorithms.communities import partition

    labels = connected_components(network.outgoing, connection="strong")[1]
    job.step()
    return partition("C_strong_components", network, labels)


ALGORITHM = Algorithm(
    name="strong-components",
    title="Strong components",
    kind=Kind.PARTITION,
    question="In which groups can a message travel from anyone to anyone?",
    method="The largest groups in which a path along the links leads from each node to each other.",
    columns=("C_strong_components",),
    uses_direction=True,
    uses_weights=False,
    citation="Tarjan (1972), Depth-first search and linear graph algorithms.",
    run=run,
    cost=linear(40),
)
