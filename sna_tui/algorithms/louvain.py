"""Louvain: communities of high modularity, by moving nodes and merging groups."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import SEED, Algorithm, Kind, Result
from sna_tui.algorithms.parameters import (
    RESOLUTION,
    STABILITY,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job, resolution: float, seed: int, stability: int) -> Result:
    from functools import partial

    from sna_tui.algorithms.multilevel import maximise
    from sna_tui.algorithms.stability import with_stability

    find = partial(maximise, "C_louvain", network, job, resolution, refine=False)
    return with_stability(find, seed, stability, job)


ALGORITHM = Algorithm(
    name="louvain",
    title="Louvain",
    kind=Kind.PARTITION,
    question="Which groups keep to themselves? The classic fast method.",
    method=(
        "Raises modularity on the undirected view by moving nodes between communities, merging "
        "each community into one node, and repeating. The first two levels use a higher "
        "resolution, so that groups grow in small steps. Nodes move again on the way back through "
        "the levels, and a community that is not connected is split."
    ),
    columns=("C_louvain",),
    uses_direction=False,
    uses_weights=True,
    citation=(
        "Blondel, Guillaume, Lambiotte and Lefebvre (2008), Fast unfolding of communities in "
        "large networks."
    ),
    run=run,
    cost=linear(130),
    parameters=(RESOLUTION, SEED, STABILITY),
)
