"""Rough running times, worked out from a network's size. Rates are those of a two-core server."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from sna_tui.algorithms.declaration import Cost

if TYPE_CHECKING:
    from sna_tui.network import Network

FOCUS = "--focus community=3, --focus 2-hops=ID, --focus core=5 or --focus largest"


def linear(nanoseconds: float) -> Callable[..., Cost]:
    """The estimate for a method that spends so long on each node and edge, for each seed."""

    def cost(network: Network, stability: int = 0, **_: object) -> Cost:
        size = network.node_count + network.edge_count
        return Cost(nanoseconds * 1e-9 * size * (1 + stability))

    return cost
