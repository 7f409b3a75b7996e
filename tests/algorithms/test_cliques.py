"""Maximal cliques: the list, the questions asked of it, and the cap."""

import re

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sna_tui.algorithms import cliques
from sna_tui.errors import DataError, UsageError
from tests.algorithms.graphs import graphs, run, undirected_view
from tests.support import from_networkx, network_of


def assert_as_networkx(graph, min_size):
    found = nx.find_cliques(undirected_view(graph, loops=False))
    expected = [sorted(map(str, clique)) for clique in found if len(clique) >= min_size]
    expected.sort(key=lambda clique: (-len(clique), clique))
    network = from_networkx(graph)
    result = run("cliques", network, min_size=min_size)
    assert result.detail.table().rows() == [
        (number, len(clique), node) for number, clique in enumerate(expected, 1) for node in clique
    ]
    assert result.facts["cliques"] == result.detail.overview(None).height == len(expected)
    assert result.columns["R_cliques"].tolist() == [
        sum(node in clique for clique in expected) for node in network.ids
    ]


@given(graphs(), st.integers(1, 5))
def test_random_graphs(graph, min_size):
    assert_as_networkx(graph, min_size)


@pytest.mark.parametrize("size", [64, 65, 66, 135])
def test_more_candidates_than_one_word_holds(size):
    graph = nx.complete_graph(size)
    assert_as_networkx(graph, 3)
    graph.add_edges_from(
        (f"x{extra}", node) for extra in range(5) for node in range(extra, size, 2)
    )
    graph.remove_edges_from((node, node + 7) for node in range(0, size - 7, 23))
    assert_as_networkx(graph, 3)


def test_members_leaders_and_overlaps():
    graph = nx.compose_all(
        nx.complete_graph(nodes) for nodes in ("abcdefghij", "abx", "jyz", "pqr")
    )
    network = from_networkx(graph)
    found = run("cliques", network).detail
    assert found.overview(np.arange(network.node_count)).rows()[:2] == [
        (1, 10, "j", "a, b, c, d, e, f, g, h, and 2 more"),
        (2, 3, "x", "a, b, x"),
    ]
    assert found.overview(None)["leader"].to_list() == ["a", "a", "j", "p"]
    assert network.ids[found.members(3)].to_list() == ["j", "y", "z"]
    assert found.of_node(9).tolist() == [1, 3]
    assert found.sharing(1).rows() == [(2, 3, 2), (3, 3, 1)]
    assert found.sharing(4).is_empty()
    with pytest.raises(UsageError, match="no clique 5"):
        found.members(5)
    assert run("cliques", network_of([])).detail.table().columns == ["clique", "size", "node"]


def moon_moser(parts):
    """It has 3 ** parts maximal cliques, the most that its size allows."""
    return from_networkx(nx.complete_multipartite_graph(*[3] * parts))


def test_a_search_goes_on_across_many_slices():
    assert run("cliques", moon_moser(12)).facts == {"cliques": 3**12, "largest": 12}


def test_a_hopeless_search_is_refused_with_a_fair_estimate():
    with pytest.raises(DataError, match="--focus") as refusal:
        run("cliques", moon_moser(25))
    estimate = int(re.search(r"estimated ([\d,]+)", str(refusal.value))[1].replace(",", ""))
    assert 3**25 / 3 < estimate < 3**25 * 3


def test_the_list_is_never_cut_short(monkeypatch):
    monkeypatch.setattr(cliques, "CAP", 3**6)
    assert run("cliques", moon_moser(6)).facts["cliques"] == 3**6
    monkeypatch.setattr(cliques, "CAP", 3**6 - 1)
    with pytest.raises(DataError, match="cap of 728"):
        run("cliques", moon_moser(6))
