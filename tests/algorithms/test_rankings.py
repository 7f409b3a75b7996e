"""Walks, spectra and local counts, against NetworkX and dense linear algebra."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from sna_tui.algorithms import stationary
from sna_tui.algorithms.pagerank import walk
from sna_tui.job import Job
from tests.algorithms.graphs import (
    graphs,
    numbered_network,
    random_network,
    run,
    scores,
    undirected_view,
)
from tests.support import from_networkx, network_of


def without_loops(graph):
    plain = graph.to_directed()
    plain.remove_edges_from(list(nx.selfloop_edges(plain)))
    return plain


@given(graphs())
def test_degree_strength_and_reciprocity(graph):
    network, plain = from_networkx(graph), without_loops(graph)
    contacts = dict(undirected_view(graph, loops=False).degree)
    assert [scores("degree", network, column) for column in range(3)] == [
        contacts,
        dict(plain.in_degree),
        dict(plain.out_degree),
    ]
    sums = (
        (graph.degree, graph.in_degree, graph.out_degree) if graph.is_directed() else [graph.degree]
    )
    for column, expected in enumerate(sums):
        assert scores("strength", network, column) == dict(expected(weight="weight"))
    mutual = {v: len(set(plain.pred[v]) & set(plain.succ[v])) / (contacts[v] or 1) for v in graph}
    assert scores("reciprocity", network) == mutual


@given(graphs(), st.sampled_from([0, 0.5, 0.85, 0.99]))
def test_pagerank(graph, damping):
    expected = nx.pagerank(graph, damping, tol=1e-14, max_iter=10_000)
    assert scores("pagerank", from_networkx(graph), damping=damping) == approx(expected, abs=1e-10)


@given(graphs())
def test_a_personal_walk_gives_exactly_nothing_to_the_unreachable(graph):
    network = from_networkx(graph)
    found, _ = walk(network.incoming, np.eye(len(graph))[0], 0.85, Job())
    expected = nx.pagerank(graph, personalization={"00": 1}, tol=1e-14, max_iter=10_000)
    assert found == approx(list(expected.values()), abs=1e-10)
    assert set(network.ids.filter(found > 0)) == {"00"} | nx.descendants(graph, "00")


@pytest.mark.parametrize("noise", [1, 0])
@pytest.mark.parametrize("directed", [True, False])
def test_a_walk_from_any_single_node_survives_a_breakdown(directed, noise, monkeypatch):
    monkeypatch.setattr(stationary, "_NOISE", noise * stationary._NOISE)
    network = random_network(150, 260, directed)
    links, n = network.outgoing.toarray(), network.node_count
    steps = 0.85 * links / links.sum(axis=1, keepdims=True).clip(1)
    visits = np.linalg.inv(np.eye(n) - steps)
    found = [walk(network.incoming, restart, 0.85, Job())[0] for restart in np.eye(n)]
    assert np.abs(found - visits / visits.sum(axis=1, keepdims=True)).max() < 1e-10


@pytest.mark.parametrize("damping", [0.85, 0.99])
def test_pagerank_on_a_long_one_way_chain(damping):
    n = 60_000
    network = numbered_network(np.arange(n - 1), np.arange(1, n), directed=True)
    expected = 1 - damping ** np.arange(1, n + 1)
    found = run("pagerank", network, damping=damping).columns["R_pagerank"]
    assert np.abs(found - expected / expected.sum()).sum() < 1e-7


@given(graphs())
def test_leaderrank(graph):
    n = len(graph)
    links = np.pad(nx.to_numpy_array(graph, weight=None), (0, 1), constant_values=1)
    links[n, n] = 0
    values, vectors = np.linalg.eig((links / links.sum(axis=1, keepdims=True)).T)
    settled = vectors[:, values.real.argmax()].real
    settled *= n / settled.sum()
    found = scores("leaderrank", from_networkx(graph))
    assert list(found.values()) == approx(settled[:n] + settled[n] / n, abs=1e-9)


def limit_of_power_iteration(matrix, start):
    values, vectors = np.linalg.eigh(matrix)
    leading = vectors[:, values > values[-1] - 1e-9]
    return leading @ (leading.T @ start)


@given(graphs())
def test_eigenvector(graph):
    matrix = nx.to_numpy_array(undirected_view(graph))
    expected = limit_of_power_iteration(matrix, np.ones(len(graph)))
    found = run("eigenvector", from_networkx(graph)).columns["R_eigenvector"]
    assert found == approx(expected / np.linalg.norm(expected), abs=1e-8)


@given(graphs(directed=[True]))
def test_hits(graph):
    matrix = nx.to_numpy_array(graph)
    authority = limit_of_power_iteration(matrix.T @ matrix, matrix.sum(axis=0))
    found = run("hits", from_networkx(graph)).columns
    assert found["R_authority"] == approx(authority / authority.sum(), abs=1e-8)
    assert found["R_hub"] == approx(matrix @ authority / (matrix @ authority).sum(), abs=1e-8)


def test_eigenvector_of_a_long_path_is_a_sine():
    n = 1500
    found = run("eigenvector", numbered_network(np.arange(n - 1), np.arange(1, n)))
    sine = np.sin(np.pi * np.arange(1, n + 1) / (n + 1))
    assert found.columns["R_eigenvector"] == approx(sine / np.linalg.norm(sine), abs=1e-7)


def test_eigenvector_says_when_one_component_takes_all():
    result = run("eigenvector", network_of(["ab", "bc", "ca", "de", "ef"]))
    assert result.columns["R_eigenvector"][3:].tolist() == [0, 0, 0]
    assert "Only 1 component of 2" in result.notes[0]
    assert not run("eigenvector", network_of(["ab", "bc"])).notes


@pytest.mark.parametrize(
    "name",
    [
        "pagerank",
        "leaderrank",
        "hits",
        "eigenvector",
        "closeness",
        "harmonic",
        "betweenness",
        "strength",
    ],
)
def test_mirrored_nodes_tie_exactly(name):
    random = np.random.default_rng(0)
    twin = random.permutation(60) + 60
    half = [(*random.integers(60, size=2), random.random()) for _ in range(300)]
    edges = [*half, *((twin[a], twin[b], weight) for a, b, weight in half)]
    found = scores(name, network_of([*edges, *pairwise([0, twin[0], 0])]))
    assert [found[str(node)] for node in range(60)] == [found[str(node)] for node in twin]


def peel_by_definition(graph, degree):
    graph, core = graph.copy(), {}
    level = 0
    while graph:
        node, fewest = min(getattr(graph, degree), key=lambda pair: pair[1])
        core[node] = level = max(level, fewest)
        graph.remove_node(node)
    return core


@given(graphs())
def test_cores_and_triangles(graph):
    network, view = from_networkx(graph), undirected_view(graph, loops=False)
    core, triangles = nx.core_number(view), nx.triangles(view)
    assert scores("coreness", network) == core
    assert scores("coreness", network, 1) == peel_by_definition(without_loops(graph), "in_degree")
    assert scores("coreness", network, 2) == peel_by_definition(without_loops(graph), "out_degree")
    assert scores("triangles", network) == triangles
    assert scores("triangles", network, 1) == approx(nx.clustering(view))
    leaders = scores("core-leaders", network)
    assert sorted(view, key=leaders.get) == sorted(view, key=lambda v: (core[v], triangles[v]))


@given(graphs())
def test_bridging(graph):
    view, expected = undirected_view(graph, loops=False), {}
    for node in view:
        shares = np.zeros(3)
        for other, edge in view[node].items():
            shares[int(other) % 3] += edge["weight"] / view.degree(node, "weight")
        expected[node] = 1 - (shares**2).sum() if view[node] else 0
    assert scores("bridging", from_networkx(graph)) == approx(expected)
