"""Closeness, harmonic centrality and betweenness, exact and sampled."""

from functools import partial
from unittest.mock import patch

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from sna_tui.algorithms import distances, sampling
from sna_tui.algorithms.catalogue import find
from sna_tui.errors import DataError
from tests.algorithms.graphs import graphs, numbered_network, random_network, run, scores
from tests.support import from_networkx, network_of

MEASURES = ["closeness", "harmonic", "betweenness"]


def assert_as_networkx(graph, path_length="hops", measures=MEASURES):
    for _, _, edge in graph.edges(data=True):
        edge["inverse-weight"] = 1 / edge.get("weight", 1)
    length = None if path_length == "hops" else path_length
    oracles = {
        "closeness": lambda: nx.closeness_centrality(graph, distance=length),
        "harmonic": lambda: nx.harmonic_centrality(graph, distance=length),
        "betweenness": lambda: nx.betweenness_centrality(graph, weight=length),
    }
    network = from_networkx(graph)
    for name in measures:
        expected = {str(node): score for node, score in oracles[name]().items()}
        assert scores(name, network, path_length=path_length) == approx(expected, rel=1e-9), name


@pytest.mark.parametrize("path_length", ["hops", "weight", "inverse-weight"])
@given(graph=graphs(most=30))
def test_random_graphs(graph, path_length):
    assert_as_networkx(graph, path_length)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_paths_longer_than_255_hops(kind):
    graph = nx.cycle_graph(530, kind)
    nx.add_path(graph, [0, *range(600, 620)])
    assert_as_networkx(graph)


@given(graphs(directed=[False], most=30))
def test_offsets_count_hops_on_any_undirected_graph(graph):
    with patch.object(distances, "_THIN_HOPS", -1):
        assert_as_networkx(graph, measures=MEASURES[:2])


@pytest.mark.parametrize("name", MEASURES[:2])
def test_a_sample_of_a_long_path_has_its_leaders_exact(name):
    network = numbered_network(np.arange(1999), np.arange(1, 2000))
    exact, sampled = (run(name, network, samples=k).columns[f"R_{name}"] for k in (None, 300))
    assert np.abs(sampled - exact).sum() < 0.25 * exact.sum()
    assert np.isclose(sampled, exact, rtol=1e-10, atol=0).sum() >= 200


def test_a_thin_graph_with_several_components():
    parts = [nx.grid_2d_graph(9, 50), nx.connected_caveman_graph(30, 5), nx.star_graph(5)]
    assert_as_networkx(nx.disjoint_union_all(parts), measures=MEASURES[:2])


@pytest.mark.parametrize("path_length", ["hops", "weight"])
@pytest.mark.parametrize("layers", [70, 1100])
def test_more_paths_than_64_bits_or_a_float_can_count(layers, path_length):
    """Layers of two nodes, each linked to both of the next, double the paths at every step."""
    nodes = np.arange(2 * layers - 2).repeat(2)
    network = numbered_network(nodes, nodes // 2 * 2 + 2 + np.arange(len(nodes)) % 2, directed=True)
    n, layer = 2 * layers, np.arange(2 * layers) // 2
    expected = 2 * layer * (layers - 1 - layer) / ((n - 1) * (n - 2))
    found = run("betweenness", network, path_length=path_length).columns["R_betweenness"]
    assert found == approx(expected, rel=1e-9)


def test_lengths_tie_despite_rounding():
    edges = [("s", "a", 0.1), ("a", "t", 0.2), ("s", "b", 0.15), ("b", "t", 0.15)]
    found = scores("betweenness", network_of(edges), path_length="weight")
    assert found["a"] == found["b"] > 0


def test_a_weight_that_is_no_length_is_refused():
    with pytest.raises(DataError, match="--path-length"):
        run("closeness", network_of([("a", "b", 1e-320)]), path_length="inverse-weight")


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("name", MEASURES)
def test_samples_are_marked_seeded_and_unbiased(name, directed, monkeypatch):
    monkeypatch.setattr(distances, "LEADERS_MADE_EXACT", 1)
    network = random_network(400, 700, directed)
    column = f"R_{name}"
    exact = run(name, network).columns[column]
    runs = [run(name, network, samples=100, seed=seed) for seed in range(40)]
    assert (
        not runs[0].exact and runs[0].facts == {"samples": 100} and "estimate" in runs[0].notes[0]
    )
    assert (run(name, network, samples=100).columns[column] == runs[0].columns[column]).all()
    mean = np.mean([result.columns[column] for result in runs], axis=0)
    assert np.abs(mean - exact).sum() < 0.04 * exact.sum()
    assert run(name, network, samples=100, exact=True).exact
    assert run(name, network, samples=400).exact


@pytest.mark.parametrize("directed", [True, False])
def test_sampled_betweenness_is_unbiased_with_lengths(directed):
    random = np.random.default_rng(0)
    rows = [(*random.integers(100, size=2), random.uniform(1, 3)) for _ in range(300)]
    measure = partial(run, "betweenness", network_of(rows, directed), path_length="weight")
    exact = measure().columns["R_betweenness"]
    runs = [measure(samples=40, seed=seed).columns["R_betweenness"] for seed in range(40)]
    assert np.abs(np.mean(runs, axis=0) - exact).sum() < 0.04 * exact.sum()


@pytest.mark.parametrize("name", MEASURES)
def test_small_components_are_exact_in_a_sampled_run(name):
    network = from_networkx(nx.union(nx.cycle_graph(500), nx.cycle_graph("abcdefg")))
    sampled, exact = scores(name, network, samples=40), scores(name, network)
    assert [sampled[node] for node in "abcdefg"] == approx([exact[node] for node in "abcdefg"])


@pytest.mark.parametrize("name", MEASURES)
def test_size_alone_decides_on_sampling(name, monkeypatch):
    algorithm, network = find(name), random_network(3000, 9000)
    seconds = algorithm.cost(network, **algorithm.settings({})).seconds
    monkeypatch.setattr(sampling, "_LONGEST_EXACT_SECONDS", seconds / 2)
    monkeypatch.setattr(sampling, "_SAMPLE_SECONDS", seconds / 10)
    assert algorithm.cost(network, **algorithm.settings({})).sampled
    assert not algorithm.cost(network, **algorithm.settings({"exact": True})).sampled
    assert not run(name, network).exact
