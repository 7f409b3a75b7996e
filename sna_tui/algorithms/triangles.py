"""Triangles and clustering: how far a node's contacts know each other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Result
from sna_tui.algorithms.degree import degrees
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Array, Network


def oriented(network: Network, order: Array) -> tuple[Array, Array]:
    """Row starts and neighbours of the undirected view, keeping those that are later in `order`."""
    import numpy as np

    from sna_tui.algorithms.arrays import Rows, places
    from sna_tui.algorithms.kernels.bits import RUN
    from sna_tui.algorithms.kernels.triangles import orient

    starts = np.empty(network.node_count + 1, np.uint32)
    later = np.empty(network.undirected.nnz // 2 + RUN, np.uint32)
    orient(*Rows.of(network.undirected)[:2], places(order), starts, later)
    return starts, later


def triangle_counts(network: Network, job: Job) -> Array:
    import numpy as np

    from sna_tui.algorithms.arrays import running_total, spans
    from sna_tui.algorithms.kernels.triangles import count_triangles

    n = network.node_count
    # Looking only towards higher degree spares the long rows of hubs. 16 bits sort in linear time.
    degree = np.diff(network.undirected.indptr).clip(max=2**16 - 1).astype(np.uint16)
    starts, later = oriented(network, np.argsort(degree, kind="stable"))
    widths = np.diff(starts).astype(np.int64)

    def work(span: tuple[int, int]) -> Array:
        counts = np.zeros(n, np.int64)
        space = np.empty((3, min(len(later), (widths.max(initial=0) + 4) ** 2)), np.uint32)
        count_triangles(starts, later, *span, np.zeros(n, np.bool_), *space, counts)
        return counts

    steps = running_total(widths * (widths + 8))
    pieces = spans(steps, min(max(steps[-1] / 4, 1e6), 2e7))
    return sum(job.map(work, pieces), np.zeros(n, np.int64))


def run(network: Network, job: Job) -> Result:
    from sna_tui.algorithms.arrays import ratio

    counts, degree = triangle_counts(network, job), degrees(network)[0]
    clustering = ratio(2 * counts, degree * (degree - 1))
    return Result(
        {"R_triangles": counts, "R_clustering": clustering},
        {
            "triangles": int(counts.sum()) // 3,
            "mean_clustering": float(clustering.sum()) / max(network.node_count, 1),
        },
    )


ALGORITHM = Algorithm(
    name="triangles",
    title="Triangles and clustering",
    kind=Kind.RANKING,
    question="Whose contacts know each other?",
    method=(
        "The pairs of a node's contacts that are linked, on the undirected view. Clustering is "
        "their share of all pairs of its contacts, and 0 below two contacts."
    ),
    columns=("R_triangles", "R_clustering"),
    uses_direction=False,
    uses_weights=False,
    citation="Watts and Strogatz (1998), Collective dynamics of 'small-world' networks.",
    run=run,
    cost=linear(25),
)
