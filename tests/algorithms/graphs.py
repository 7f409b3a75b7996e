"""Networks and ways to run algorithms that these tests share."""

import networkx as nx
import numpy as np
import polars as pl
from hypothesis import strategies as st

from sna_tui.algorithms.catalogue import find
from sna_tui.job import Job
from sna_tui.network import Network


def run(name, network, job=None, **given):
    algorithm = find(name)
    inputs = algorithm.settings(given)
    if algorithm.needs_partition:
        inputs["communities"] = np.arange(network.node_count) % 3 + 1
    return algorithm.run(network, job or Job(), **inputs)


def scores(name, network, column=0, **given):
    """One column of the result, by ID."""
    values = list(run(name, network, **given).columns.values())[column]
    return dict(zip(network.ids, values.tolist(), strict=True))


def groups(network, result):
    """The communities as sets of IDs, in the order of their numbers."""
    numbers = next(iter(result.columns.values()))
    return [set(network.ids.filter(numbers == c)) for c in range(1, numbers.max(initial=0) + 1)]


def undirected_view(graph, loops=True):
    view = nx.Graph()
    view.add_nodes_from(graph)
    for a, b, weight in graph.edges(data="weight", default=1):
        if loops or a != b:
            view.add_edge(a, b, weight=weight + view.get_edge_data(a, b, {"weight": 0})["weight"])
    return view


@st.composite
def graphs(draw, directed=(True, False), most=24):
    """With loops and isolated nodes. Weights are powers of two, so path lengths tie exactly."""
    size = draw(st.integers(3, most))
    chance = draw(st.sampled_from([0.05, 0.1, 0.2, 0.5]))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    graph = nx.DiGraph() if draw(st.sampled_from(directed)) else nx.Graph()
    graph.add_nodes_from(f"{node:02}" for node in range(size))
    graph.add_edge("00", "01", weight=1)
    for a, b in np.argwhere(random.random((size, size)) < chance):
        graph.add_edge(f"{a:02}", f"{b:02}", weight=2.0 ** random.integers(-1, 3))
    return graph


def numbered_network(sources, targets, directed=False):
    """A large network, quickly. Node i has the ID i, padded so that the IDs sort as numbers."""
    edges = pl.DataFrame({"source": sources, "target": targets}).cast(pl.Int32)
    if not directed:
        edges = edges.select(source=pl.min_horizontal(pl.all()), target=pl.max_horizontal(pl.all()))
    edges = edges.unique().sort("source", "target").with_columns(weight=1.0, rows=1)
    count = max(edges["source"].max(), edges["target"].max()) + 1
    ids = pl.int_range(count, eager=True).cast(pl.String).str.zfill(7).rename("node")
    return Network(ids, edges, directed)


def random_network(nodes, edges, directed=False):
    return numbered_network(*np.random.default_rng(1).integers(nodes, size=(2, edges)), directed)
