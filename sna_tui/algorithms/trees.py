"""Folding the trees that hang on an undirected network, since their paths need no search."""

import numpy as np

from sna_tui.algorithms.degree import degrees
from sna_tui.job import Job
from sna_tui.network import Array, Network


def fold_trees(network: Network, component: Array, job: Job) -> tuple[Array, Array]:
    """Fold each leaf into its neighbour until none is left.

    Returns how many nodes each remaining node now stands for (0 for a folded one), and for every
    node the ordered pairs whose path passes through it to or from one of its own trees.
    """
    contacts = network.contacts
    degree = degrees(network)[0]
    # Once a node has one neighbour left, the sum of its neighbours' numbers names it.
    running = np.append(0, np.cumsum(contacts.indices, dtype=np.int64))
    neighbour_sum = np.diff(running[contacts.indptr]).tolist()
    leaves, left = np.flatnonzero(degree == 1).tolist(), degree.tolist()
    sizes, squares = [1] * len(left), [0] * len(left)
    for turn, leaf in enumerate(leaves):
        if turn % 20_000 == 0:
            job.step()
        if left[leaf] == 1:
            stem = neighbour_sum[leaf]
            neighbour_sum[stem] -= leaf
            sizes[stem] += sizes[leaf]
            squares[stem] += sizes[leaf] ** 2
            left[leaf] = -1
            left[stem] -= 1
            if left[stem] == 1:
                leaves.append(stem)
    mass, whole = np.array(sizes, float), np.bincount(component)[component]
    through = (whole - 1) ** 2 - np.array(squares, float) - (whole - mass) ** 2
    return np.where(np.array(left) < 0, 0, mass), through
