"""The sizes of a network's components, on which the cost of every path method depends."""

from weakref import WeakKeyDictionary

import numpy as np

from sna_tui.algorithms.components import component_labels
from sna_tui.network import Array, Network

_QUICK_EDGES = 200_000
_known: WeakKeyDictionary[Network, tuple[Array, Array]] = WeakKeyDictionary()


def component_sizes(network: Network, quickly: bool) -> tuple[Array, Array]:
    """The nodes and the edges of each component, as floats.

    When the answer must come `quickly`, a large network is taken to be in one piece, and so is
    one that is too small for it to matter.
    """
    if network.edge_count < 500 or (quickly and network.edge_count > _QUICK_EDGES):
        linked = min(network.node_count, 2 * network.edge_count)
        return np.array([linked], float), np.array([network.edge_count], float)
    if network not in _known:
        labels = component_labels(network)
        nodes = np.bincount(labels)
        edges = np.bincount(labels[network.sources], minlength=len(nodes))
        _known[network] = nodes.astype(float), edges.astype(float)
    return _known[network]
