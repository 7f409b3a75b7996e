"""The weight that passes between the largest communities."""

from dataclasses import dataclass

import numpy as np

from sna_tui.network import Array, Network


@dataclass(frozen=True, eq=False)
class Flows:
    communities: Array
    """Their numbers, the largest first."""
    sizes: Array
    weights: Array
    """From the row's community to the column's. Symmetric for an undirected network."""
    total: int
    """How many communities there are in all."""


def largest_groups(groups: Array, most: int) -> Array:
    """The numbers of the groups with most members, in that order. Group 0 is no group."""
    sizes = np.bincount(groups, minlength=1)
    sizes[0] = 0
    return np.argsort(-sizes, kind="stable")[: min(most, int(np.count_nonzero(sizes)))]


def flows(network: Network, groups: Array, most: int) -> Flows:
    sizes = np.bincount(groups, minlength=1)
    communities = largest_groups(groups, most)
    count = len(communities)
    places = np.full(len(sizes), count, np.int32)  # one more row and column take all the rest
    places[communities] = np.arange(count)
    place = places[groups]
    cells = place[network.sources] * (count + 1) + place[network.targets]
    summed = np.bincount(cells, network.weights, (count + 1) ** 2).astype(np.float64)
    weights = summed.reshape(count + 1, count + 1)[:count, :count]
    if not network.directed:
        weights = weights + weights.T - np.diag(weights.diagonal())
    return Flows(communities, sizes[communities], weights, int(np.count_nonzero(sizes[1:])))
