"""PageRank: the share of time that a random walk spends at each node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.algorithms.parameters import (
    DAMPING,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from sna_tui.network import Array, Network

_TOTAL_ERROR = 9e-8


def walk(
    incoming: csr_array, restart: Array, damping: float, job: Job, error: float = _TOTAL_ERROR
) -> tuple[Array, int]:
    """PageRank that restarts as `restart`, and the number of iterations that it took.

    Row i of `incoming` holds the weights of the links to i. `restart` sums to 1, and dead ends
    restart too. The scores sum to 1, and their errors to less than `error`. A node that no walk
    from `restart` reaches scores exactly 0.
    """
    import numpy as np

    from sna_tui.algorithms.arrays import ratio, row_sums
    from sna_tui.algorithms.stationary import stationary

    share = ratio(np.full(len(restart), damping), row_sums(incoming.T))
    # Each step shrinks the error by the damping, which bounds it by the last change.
    return stationary(incoming, share, restart, error * (1 - damping), job)


def run(network: Network, job: Job, damping: float) -> Result:
    import numpy as np

    everywhere = np.ones(network.node_count) / network.node_count
    scores, iterations = walk(network.incoming, everywhere, damping, job)
    return Result({"R_pagerank": scores}, {"iterations": iterations})


ALGORITHM = Algorithm(
    name="pagerank",
    title="PageRank",
    kind=Kind.RANKING,
    question="Who is contacted by those who matter themselves?",
    method=(
        "The share of time spent at each node by a walk that follows links in proportion to "
        "weight, and starts again anywhere with chance 1 - damping or at a dead end. Scores sum "
        "to 1, and their total error is under 1e-7 at any size."
    ),
    columns=("R_pagerank",),
    uses_direction=True,
    uses_weights=True,
    citation="Brin and Page (1998), The anatomy of a large-scale hypertextual Web search engine.",
    run=run,
    cost=linear(45),
    parameters=(DAMPING,),
)
