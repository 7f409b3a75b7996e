"""Small networks with planted answers, and a short way to run a method on them."""

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from sna_tui.algorithms.association import ALGORITHMS
from sna_tui.algorithms.declaration import KnownGroups
from sna_tui.job import Job
from tests.support import from_networkx, network_of

METHODS = {method.name: method for method in ALGORITHMS}
GROUP_METHODS = ("blend", "skipgram", "spreading")


def numbers(network, ids):
    return network.numbers([str(node) for node in ids])


def run_watchlist(network, ids, method="watchlist", job=None, **given):
    listed, found = np.sort(numbers(network, ids)), METHODS[method]
    return found.run(network, job or Job(), listed=listed, **found.settings(given))


def run_groups(network, members, method="blend", job=None, **given):
    """`members` maps each group's name to its labelled IDs."""
    table = np.zeros((network.node_count, len(members)), bool)
    for group, ids in enumerate(members.values()):
        table[numbers(network, ids), group] = True
    nodes, found = np.flatnonzero(table.any(axis=1)), METHODS[method]
    known = KnownGroups(tuple(members), nodes, table[nodes])
    return found.run(network, job or Job(), known=known, **found.settings(given))


def planted(groups, size, inside=0.25, between=0.004, seed=7):
    """A network of equal groups, and the group of each node."""
    # NetworkX's generators draw differently from one version to the next.
    group = np.arange(groups * size) // size
    chances = np.where(group[:, None] == group, inside, between)
    linked = np.triu(np.random.RandomState(seed).rand(*chances.shape) < chances, 1)
    network = network_of(np.argwhere(linked).tolist(), False, range(len(group)))
    return network, network.ids.cast(int).to_numpy() // size


def first_members(groups, size, count):
    return {str(group): range(group * size, group * size + count) for group in range(groups)}


def karate():
    return from_networkx(nx.karate_club_graph())


def as_networkx(matrix):
    return nx.from_scipy_sparse_array(matrix)


@st.composite
def networks(draw):
    """Ten nodes, with loops, isolated nodes and links both ways."""
    node = st.integers(0, 9)
    edges = draw(st.lists(st.tuples(node, node, st.sampled_from([0.25, 1, 7])), max_size=24))
    return network_of(edges, draw(st.booleans()), nodes=range(10))


some_nodes = st.lists(st.integers(0, 9), min_size=1, unique=True)
