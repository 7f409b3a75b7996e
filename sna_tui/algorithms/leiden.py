"""Leiden: Louvain that refines each community before it merges, so that parts can still leave."""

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

    find = partial(maximise, "C_leiden", network, job, resolution, refine=True)
    return with_stability(find, seed, stability, job)


ALGORITHM = Algorithm(
    name="leiden",
    title="Leiden",
    kind=Kind.PARTITION,
    question="Which groups keep to themselves? The best first choice.",
    method=(
        "As Louvain, but each community is first refined into connected parts, greedily, and "
        "those are merged, so that a whole part can still change community. Every community is "
        "connected. A small network gets several attempts, and the best wins."
    ),
    columns=("C_leiden",),
    uses_direction=False,
    uses_weights=True,
    citation=(
        "Traag, Waltman and van Eck (2019), From Louvain to Leiden: guaranteeing well-connected "
        "communities."
    ),
    run=run,
    cost=linear(180),
    parameters=(RESOLUTION, SEED, STABILITY),
)
