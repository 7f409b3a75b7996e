"""How two nodes are connected, on the undirected view."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from sna_tui.network import Array, Network, neighbours


def shortest_path(network: Network, a: int, b: int) -> list[int]:
    """The nodes from a to b by the fewest hops. Empty when there is no path."""
    return trace(breadth_first_order(network.contacts, a)[1], a, b)


def strongest_path(network: Network, a: int, b: int) -> list[int]:
    """The nodes from a to b by the least sum of 1 / weight. Empty when there is no path."""
    return trace(strongest_paths(network, a), a, b)


def common_contacts(network: Network, a: int, b: int) -> Array:
    of_a, of_b = (neighbours(network.contacts, node) for node in (a, b))
    return np.intersect1d(of_a, of_b, assume_unique=True)


def strongest_paths(network: Network, origin: int) -> Array:
    """The node before each node on its strongest path from the origin, for `trace`."""
    ties = network.contacts
    lengths = csr_array((1 / ties.data, ties.indices, ties.indptr), ties.shape)
    return dijkstra(lengths, indices=origin, return_predecessors=True)[1]


def trace(before: Array, origin: int, end: int) -> list[int]:
    path = [int(end)]
    while path[-1] != origin:
        path.append(int(before[path[-1]]))
        if path[-1] < 0:
            return []
    return path[::-1]


def hops_from(network: Network, origins: Array) -> Array:
    """The hops from each node to the nearest origin; infinite where there is no path."""
    return dijkstra(network.contacts, indices=origins, unweighted=True, min_only=True)
