"""Rough running times, worked out from a network's size. Rates are those of a two-core server."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from sna_tui.algorithms.declaration import Cost
from sna_tui.text import counted, duration

if TYPE_CHECKING:
    from sna_tui.network import Network

FOCUS = "--focus leiden=3, --focus 2-hops=ID, --focus core=5 or --focus largest"
_HOPELESS_SECONDS = 1800


def linear(nanoseconds: float) -> Callable[..., Cost]:
    """The estimate for a method that spends so long on each node and edge, for each seed."""

    def cost(network: Network, stability: int = 0, **_: object) -> Cost:
        size = network.node_count + network.edge_count
        return Cost(nanoseconds * 1e-9 * size * (1 + stability))

    return cost


def divisive(title: str, network: Network, nanoseconds: float, repeats: float = 1) -> Cost:
    """For a method that searches a component again for every edge, `repeats` times over."""
    from sna_tui.algorithms.shape import component_sizes

    nodes, edges = component_sizes(network, quickly=True)
    searching = nanoseconds * float((nodes * edges * (edges + 2 * nodes)).sum()) * repeats**2
    steps = network.edge_count * repeats
    seconds = (searching + steps * (100_000 + 4 * steps + 10 * network.node_count)) * 1e-9
    if seconds <= _HOPELESS_SECONDS:
        return Cost(seconds)
    refusal = (
        f"{title} would take {duration(seconds)} on {counted(network.node_count, 'node')} and "
        f"{counted(network.edge_count, 'edge')}. Use leiden, or run it on a part: {FOCUS}."
    )
    return Cost(seconds, refusal=refusal)
