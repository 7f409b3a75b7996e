"""Label propagation: each node joins the group that most of its weight goes to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import SEED, Algorithm, Kind, Result
from sna_tui.algorithms.parameters import (
    STABILITY,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job, seed: int, stability: int) -> Result:
    from sna_tui.algorithms.multilevel import Level, Search
    from sna_tui.algorithms.stability import with_stability

    level = Level.of(network)

    def find(seed: int) -> Result:
        # At resolution 0, the move that gains most modularity is to the heaviest label.
        labels = Search(level, 0.0, seed, job).move(level, level.singletons(), enough=0)
        return level.result("C_label_propagation", network, labels)

    return with_stability(find, seed, stability, job)


ALGORITHM = Algorithm(
    name="label-propagation",
    title="Label propagation",
    kind=Kind.PARTITION,
    question="Which groups form when all side with most of their contacts?",
    method=(
        "In a seeded order, each node takes the label with the most weight among its contacts, "
        "until none would change. It keeps its own in a tie. A label's nodes that are not "
        "connected are split. On a dense network one label can take over."
    ),
    columns=("C_label_propagation",),
    uses_direction=False,
    uses_weights=True,
    citation=(
        "Raghavan, Albert and Kumara (2007), Near linear time algorithm to detect community "
        "structures in large-scale networks."
    ),
    run=run,
    cost=linear(120),
    parameters=(SEED, STABILITY),
)
