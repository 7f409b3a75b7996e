"""The networks on which algorithms are timed, each also as igraph and NetworKit hold it."""

from dataclasses import dataclass, replace
from functools import cached_property

import igraph
import networkit
import numpy as np
import polars as pl
from scipy.sparse import triu

from benchmarks.measuring import SHARED
from sna_tui.job import Job
from sna_tui.network import Network
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping

FILES = {
    "slashdot": ("soc-Slashdot0902.txt.gz", True),
    "github": ("github_musae.csv.gz", False),
    "wiki-vote": ("wiki-Vote.csv.gz", True),
}
NAMES = ("calls", *FILES, "grid")


def read(path, directed, data=None):
    return load([Input(str(path), data=data)], Shaping(directed=directed), Job()).network


def whole(name, calls):
    if name == "grid":
        return grid(300)
    if name == "calls":
        return read(calls(), True)
    file, directed = FILES[name]
    return read(SHARED / "data" / "large" / file, directed)


def grid(side):
    cells = np.arange(side * side).reshape(side, side)
    sources, targets = np.append(cells[:-1], cells[:, :-1]), np.append(cells[1:], cells[:, 1:])
    return read("grid", False, pl.DataFrame({"source": sources, "target": targets}))


def part(name, network, nodes, edges):
    """What a seeded random walk visits until it has this many nodes, or edges among them."""
    if name == "grid":
        return grid(int(min(nodes, edges / 2) ** 0.5))
    view, random = network.contacts, np.random.default_rng(1)
    visited = np.zeros(network.node_count, bool)
    node = np.diff(view.indptr).argmax()
    nodes = min(nodes, 0.8 * network.node_count)
    while nodes > 0 and edges > 0:
        contacts = view.indices[view.indptr[node] : view.indptr[node + 1]]
        if not visited[node]:
            visited[node] = True
            nodes, edges = nodes - 1, edges - visited[contacts].sum()
        node = random.choice(contacts)
    return network.part(visited)


def with_lengths(network):
    """Seeded whole weights from 1 to 10, since most of the networks have none."""
    lengths = np.random.default_rng(1).integers(1, 11, network.edge_count)
    return replace(network, edges=network.edges.with_columns(weight=lengths.astype(float)))


@dataclass
class Graph:
    """One view of a network, as the peers take it. They are only given weights that differ."""

    matrix: object
    directed: bool

    @cached_property
    def _edges(self):
        return self.matrix.tocoo() if self.directed else triu(self.matrix, format="coo")

    @cached_property
    def weights(self):
        return self._edges.data.tolist() if np.ptp(self._edges.data) else None

    @cached_property
    def igraph(self):
        count = self.matrix.shape[0]
        graph = igraph.Graph(count, np.column_stack(self._edges.coords), directed=self.directed)
        graph.vs["name"] = [f"n{node}" for node in range(count)]
        return graph

    @cached_property
    def networkit(self):
        return self._networkit(self.weights is not None)

    @cached_property
    def networkit_plain(self):
        return self._networkit(False)

    def _networkit(self, weighted):
        ends = tuple(end.astype(np.uint64) for end in self._edges.coords)
        size = self.matrix.shape[0]
        return networkit.GraphFromCoo(
            (self._edges.data, ends), n=size, weighted=weighted, directed=self.directed
        )


class Views:
    """Every library has its graph built before the clock starts."""

    def __init__(self, network: Network):
        self.network = network
        self.given = Graph(network.outgoing, network.directed)
        self.undirected = Graph(network.undirected, False) if network.directed else self.given
        _ = network.incoming, network.contacts
