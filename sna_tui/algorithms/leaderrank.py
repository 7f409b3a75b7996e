"""LeaderRank: PageRank with a ground node in place of damping."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network


def run(network: Network, job: Job) -> Result:
    import numpy as np

    from sna_tui.algorithms.arrays import dot
    from sna_tui.algorithms.stationary import stationary

    n = network.node_count
    links = network.incoming
    links = type(links)((np.ones(links.nnz), links.indices, links.indptr), links.shape)
    # The link to the ground is one more way out, and the ground passes on evenly: a restart.
    share = 1 / (np.diff(network.outgoing.indptr) + 1)
    everywhere = np.ones(n) / n
    tolerance = max(1e-8 * share.min(initial=1), 1e-13)
    scores, iterations = stationary(links, share, everywhere, tolerance, job)
    ground = dot(scores, share)
    scores = (scores * n + ground) / (1 + ground)
    return Result({"R_leaderrank": scores}, {"iterations": iterations})


ALGORITHM = Algorithm(
    name="leaderrank",
    title="LeaderRank",
    kind=Kind.RANKING,
    question="Who leads, by a walk with no settings that fake links sway less?",
    method=(
        "A ground node is linked both ways to every node, and a walk without damping runs until "
        "it settles. The ground's score is then shared out evenly. Scores sum to the node count."
    ),
    columns=("R_leaderrank",),
    uses_direction=True,
    uses_weights=False,
    citation="Lü, Zhang, Yeung and Zhou (2011), Leaders in social networks, the Delicious case.",
    run=run,
    cost=linear(100),
)
