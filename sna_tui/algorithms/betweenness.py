"""Betweenness: the share of shortest paths that pass through a node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.declaration import SEED, Algorithm, Cost, Kind, Result
from sna_tui.algorithms.parameters import (
    EXACT,
    PATH_LENGTH,
    SAMPLES,
)
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.algorithms.sampling import Plan
    from sna_tui.algorithms.shortest_paths import PathGraph
    from sna_tui.network import Array, Network


def run(
    network: Network, job: Job, path_length: str, exact: bool, samples: int | None, seed: int
) -> Result:
    import numpy as np

    from sna_tui.algorithms.arrays import even_ties
    from sna_tui.algorithms.components import component_labels
    from sna_tui.algorithms.hops import nearby_order
    from sna_tui.algorithms.sampling import draw
    from sna_tui.algorithms.shortest_paths import PathGraph, renumbered

    chosen = _plan(network, False, path_length, exact, samples)
    n = network.node_count
    order = nearby_order(network, 512, job)
    component = component_labels(network)
    mass, scores = np.ones(n), np.zeros(n)
    if not network.directed:
        mass, scores = _within_trees(network, component)
    order = order[mass[order] > 0]
    mass = stands_for = mass[order]
    outgoing = renumbered(network.outgoing, order)
    job.step()
    incoming = renumbered(network.incoming, order) if network.directed else outgoing
    job.step()
    if chosen.samples:
        degree = np.diff(outgoing.starts) + np.diff(incoming.starts)
        stands_for = draw(component[order], degree, mass, chosen.samples, seed)
    graph = PathGraph.of_rows(outgoing, incoming, path_length)
    estimated = not np.array_equal(stands_for, mass)
    scores[order] += _flows(graph, stands_for, mass, estimated, job)
    scores = even_ties(scores / max((n - 1) * (n - 2), 1))
    return chosen.result("R_betweenness", scores, estimated)


def _within_trees(network: Network, component: Array) -> tuple[Array, Array]:
    """Trees that hang on the network need no search.

    Returns how many nodes each node stands for once they are folded (0 for a folded one), and the
    ordered pairs whose path passes through it to or from one of its own branches.
    """
    import numpy as np

    from sna_tui.algorithms.arrays import Rows
    from sna_tui.algorithms.shortest_paths import fold_trees

    starts, neighbours, _ = Rows.of(network.contacts)
    degree, mass, squares = fold_trees(starts[:-1], starts[1:], neighbours)
    whole = np.bincount(component)[component]
    return mass * (degree >= 0), (whole - 1) ** 2 - squares - (whole - mass) ** 2


def _flows(graph: PathGraph, stands_for: Array, mass: Array, estimated: bool, job: Job) -> Array:
    """In a sample, a path counts less near its source, whose neighbours would be overrated.

    The rest of the path is counted from its other end (Geisberger, Sanders and Schultes, 2008).
    """
    import numpy as np

    from sna_tui.algorithms.arrays import unsigned

    graphs = [graph]
    if estimated and graph.ahead is graph.behind:
        stands_for = 2 * stands_for
    elif estimated:
        graphs.append(graph.reversed())
    sources = unsigned(np.flatnonzero(stands_for))

    def work(piece: tuple[PathGraph, int]) -> Array:
        side, first = piece
        some = sources[first : first + graph.batch]
        return side.flows(some, stands_for[some], mass, tapered=estimated)

    pieces = [(side, first) for side in graphs for first in range(0, len(sources), graph.batch)]
    return sum(job.map(work, pieces), np.zeros(len(mass)))


def cost(network: Network, path_length: str, exact: bool, samples: int | None, seed: int) -> Cost:
    return _plan(network, True, path_length, exact, samples).cost


def _plan(
    network: Network, quickly: bool, path_length: str, exact: bool, samples: int | None
) -> Plan:
    from sna_tui.algorithms.sampling import plan

    rates = (8, 0.55) if path_length == "hops" else (70, 3.5)
    return plan(network, rates, exact, samples, quickly, 2 if network.directed else 1)


ALGORITHM = Algorithm(
    name="betweenness",
    title="Betweenness",
    kind=Kind.RANKING,
    question="Who are the brokers, through whom the shortest paths run?",
    method=(
        "For each pair of other nodes, the share of their shortest paths that pass through the "
        "node, averaged over all pairs. A network that would take over about a minute is "
        "estimated from a seeded sample."
    ),
    columns=("R_betweenness",),
    uses_direction=True,
    uses_weights=False,
    citation="Brandes (2001), A faster algorithm for betweenness centrality.",
    run=run,
    cost=cost,
    parameters=(PATH_LENGTH, EXACT, SAMPLES, SEED),
)
