import io
import math

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.export.handovers import awkward, handover_of, written, written_with_notes
from tests.support import network_of

READERS = {".graphml": nx.read_graphml, ".gexf": nx.read_gexf}

pytestmark = pytest.mark.parametrize("extension", READERS)


def graph_of(handover, extension):
    return READERS[extension](io.BytesIO(written(handover, extension)))


def test_every_column_and_edge_comes_back(extension):
    handover = awkward()
    graph = graph_of(handover, extension)
    # The ID with a real escape gets a name of its own, beside the one that spells it out.
    names = [name.replace("\x1b[31mred", "\\x1b[31mred_") for name in handover.network.ids]
    assert graph.is_directed() and list(graph) == names
    for name, row in zip(names, handover.nodes.drop("node").to_dicts(), strict=True):
        row["seen"] = row["seen"] and row["seen"].isoformat()
        read = {key: value for key, value in graph.nodes[name].items() if key != "label"}
        assert read == {key: value for key, value in row.items() if value is not None}
    edges = {(a, b, data["weight"], data["rows"]) for a, b, data in graph.edges(data=True)}
    assert edges == {(names[a], names[b], *rest) for a, b, *rest in handover.network.edges.rows()}
    assert "XML forbids a character in 1 cell" in written_with_notes(handover, extension)[1][0]


def test_only_the_chosen_nodes_and_the_edges_among_them(extension):
    network = network_of([("a", "b", 2), ("b", "c"), ("c", "d")], directed=False)
    graph = graph_of(handover_of(network, chosen=np.array([1, 1, 0, 1], bool)), extension)
    assert not graph.is_directed()
    assert (list(graph), list(graph.edges(data="weight"))) == (["a", "b", "d"], [("a", "b", 2)])


def test_reserved_and_odd_columns_survive(extension):
    network = network_of([("a", "b")])
    columns = {"label": ["x", "y"], "label_": [1, 2], '<"{}>': [math.inf, math.nan]}
    graph = graph_of(
        handover_of(network, pl.DataFrame({"node": network.ids, **columns})), extension
    )
    assert graph.nodes["a"].items() >= {"label__": "x", "label_": 1, '<"{}>': math.inf}.items()
    assert '<"{}>' not in graph.nodes["b"]


@given(st.lists(st.text(min_size=1), min_size=2, max_size=8, unique=True))
def test_any_ids_stay_distinct(extension, ids):
    graph = graph_of(handover_of(network_of((ids[0], other) for other in ids[1:])), extension)
    assert (len(graph), graph.number_of_edges()) == (len(ids), len(ids) - 1)
    assert {name for name in ids if name.isprintable()} <= set(graph)
