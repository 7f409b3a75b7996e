"""Smith-Pittman: Girvan-Newman that always cuts at the node with the most edges."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import divisive
from sna_tui.algorithms.declaration import Algorithm, Cost, Kind, Parameter, Result
from sna_tui.algorithms.parameters import (
    GROUPS,
    PATH_LENGTH,
)
from sna_tui.errors import UsageError
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.algorithms.cuts import Edges
    from sna_tui.network import Array, Network

AS_PUBLISHED = Parameter(
    "as_published",
    bool,
    False,
    "Follow the authors' R package, whose result depends on the order of the rows.",
)


def run(
    network: Network, job: Job, path_length: str, groups: int | None, as_published: bool
) -> Result:
    import numpy as np

    from sna_tui.algorithms.divisive import Remaining, divide, undirected_edges

    if as_published:
        edges, nodes = _rows(network)
        path_length = "weight" if len(np.unique(edges.weights)) > 1 else "hops"
    else:
        edges, nodes = undirected_edges(network), np.arange(network.node_count)

    def choose(remaining: Remaining) -> Iterator[int]:
        left = np.full(len(edges.weights), True) if as_published else edges.sources != edges.targets
        ends = np.column_stack([edges.sources, edges.targets])
        degree = np.bincount(ends[left].ravel(), minlength=network.node_count)
        for _ in range(left.sum()):
            hub = nodes[degree[nodes].argmax()]
            own = np.flatnonzero(left & ((edges.sources == hub) | (edges.targets == hub)))
            edge = int(own[remaining.busiest(own)])
            left[edge] = False
            np.subtract.at(degree, ends[edge], 1)
            yield edge

    column = "C_smith_pittman"
    return divide(column, network, edges, choose, job, path_length, groups, not as_published)


def _rows(network: Network) -> tuple[Edges, Array]:
    """Every row as an edge of its own, and the linked nodes in order of first appearance."""
    import numpy as np

    from sna_tui.algorithms.cuts import Edges

    if network.records is None:
        raise UsageError("--as-published needs the rows of a file, in their order. Leave it out.")
    rows = network.records()
    ends = np.column_stack([network.numbers(rows[end]) for end in ("source", "target")])
    inside = (ends >= 0).all(axis=1)
    ends, weights = ends[inside], rows["weight"].to_numpy()[inside].astype(float)
    nodes, first_seen = np.unique(ends, return_index=True)
    return Edges(ends[:, 0], ends[:, 1], weights, network.directed), nodes[np.argsort(first_seen)]


def cost(network: Network, path_length: str, groups: int | None, as_published: bool) -> Cost:
    if as_published:
        repeats = network.edges["rows"].cast(float).sum() / max(network.edge_count, 1)
        return divisive("Smith-Pittman", network, 1.2, float(repeats))
    return divisive("Smith-Pittman", network, 0.3 if path_length == "hops" else 1.2)


ALGORITHM = Algorithm(
    name="smith-pittman",
    title="Smith-Pittman",
    kind=Kind.PARTITION,
    question="Which groups form in a small network around its most popular nodes?",
    method=(
        "Takes the node with the most edges and removes the one of its own edges whose "
        "betweenness is highest, until none is left. The components of each state are scored by "
        "modularity on the whole network, and the first maximum wins. Ties go by ID, and the "
        "result depends on them heavily. With --as-published, ties go by first appearance in the "
        "file, repeated rows are parallel edges, a loop counts twice, paths and modularity "
        "respect direction, a weight is a distance, and the uncut network is not scored."
    ),
    columns=("C_smith_pittman",),
    uses_direction=False,
    uses_weights=True,
    citation="Smith, Pittman and Xu (2024), and their R package ig.degree.betweenness.",
    run=run,
    cost=cost,
    parameters=(GROUPS, PATH_LENGTH, AS_PUBLISHED),
)
