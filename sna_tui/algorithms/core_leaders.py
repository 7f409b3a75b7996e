"""Core leaders: the deepest core first, and within it the most triangles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.coreness import peeled
from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.algorithms.degree import degrees
from sna_tui.algorithms.triangles import triangle_counts
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job) -> Result:
    core = peeled(network.undirected, degrees(network)[0])[0]
    triangles = triangle_counts(network, job)
    # A power of ten keeps both figures readable: 12.0345 is core 12 with 345 triangles.
    scale = 10 ** len(str(triangles.max(initial=0)))
    return Result({"R_core_leaders": (core.astype(float) * scale + triangles) / scale})


ALGORITHM = Algorithm(
    name="core-leaders",
    title="Core leaders",
    kind=Kind.RANKING,
    question="Who holds the densest core together?",
    method=(
        "Highest core first, then most triangles, on the undirected view. The whole part of the "
        "score is the core number, and its decimals are the triangles: 12.0345 is core 12 with "
        "345 triangles."
    ),
    columns=("R_core_leaders",),
    uses_direction=False,
    uses_weights=False,
    citation="Seidman (1983), Network structure and minimum degree.",
    run=run,
    cost=linear(35),
)
