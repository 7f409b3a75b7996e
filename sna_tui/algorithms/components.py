"""Weak components: the groups with no link between them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Array, Network


def component_labels(network: Network) -> Array:
    from scipy.sparse.csgraph import connected_components

    # On a symmetric matrix the two kinds agree, and this one needs no transposed copy.
    return connected_components(network.undirected, connection="strong")[1]


def run(network: Network, job: Job) -> Result:
    from sna_tui.algorithms.communities import partition

    labels = component_labels(network)
    job.step()
    return partition("C_components", network, labels)


ALGORITHM = Algorithm(
    name="components",
    title="Components",
    kind=Kind.PARTITION,
    question="Which parts have no link at all to each other?",
    method="The largest groups in which a path, in any direction, joins every two nodes.",
    columns=("C_components",),
    uses_direction=False,
    uses_weights=False,
    citation="Hopcroft and Tarjan (1973), Efficient algorithms for graph manipulation.",
    run=run,
    cost=linear(40),
)
