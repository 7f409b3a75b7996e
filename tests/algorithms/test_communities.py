"""Modularity methods, components, the community table, comparison and stability."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import spearmanr
from sklearn.metrics import normalized_mutual_info_score

from sna_tui.algorithms.communities import community_table
from sna_tui.algorithms.comparison import compare_partitions, compare_rankings
from tests.algorithms.graphs import graphs, groups, run, scores, undirected_view
from tests.support import from_networkx, network_of

SEEDED = ["louvain", "leiden", "label-propagation", "python-louvain"]


@given(graphs(directed=[True]))
def test_components(graph):
    network = from_networkx(graph)
    for name, oracle in (
        ("components", nx.weakly_connected_components),
        ("strong-components", nx.strongly_connected_components),
    ):
        expected = sorted(oracle(graph), key=lambda group: (-len(group), min(group)))
        assert groups(network, run(name, network)) == expected


@pytest.mark.parametrize("name", SEEDED)
def test_planted_groups_are_found_and_are_stable(name):
    graph = nx.planted_partition_graph(8, 25, 0.7, 0.005, seed=1)
    network = from_networkx(graph)
    result = run(name, network, stability=2)
    planted = {frozenset(map(str, group)) for group in graph.graph["partition"]}
    assert set(map(frozenset, groups(network, result))) == planted
    assert (
        result.columns["S_" + name.replace("-", "_")].min() == result.facts["mean_stability"] == 1
    )


@pytest.mark.parametrize("name", ["louvain", "leiden"])
@given(graph=graphs(), resolution=st.sampled_from([0.5, 1, 2]))
def test_modularity_keeps_up_with_networkx(name, graph, resolution):
    network, view = from_networkx(graph), undirected_view(graph)
    ours = groups(network, run(name, network, resolution=resolution))
    theirs = nx.community.louvain_communities(view, resolution=resolution, seed=0)
    reached = [
        nx.community.modularity(view, found, resolution=resolution) for found in (ours, theirs)
    ]
    assert reached[0] >= reached[1] - 0.003
    assert all(nx.is_connected(view.subgraph(group)) for group in ours)


@given(graphs())
def test_label_propagation_ends_with_the_heaviest_label_everywhere(graph):
    label = scores("label-propagation", from_networkx(graph))
    for node, contacts in undirected_view(graph, loops=False).adjacency():
        weight = np.zeros(len(graph) + 1)
        for other, edge in contacts.items():
            weight[label[other]] += edge["weight"]
        assert weight[label[node]] == weight.max()


def test_a_node_between_two_groups_is_the_unstable_one():
    graph = nx.union(nx.complete_graph("abcde"), nx.complete_graph("vwxyz"))
    graph.add_edges_from(["am", "mz"])
    stays = scores("louvain", from_networkx(graph), 1, stability=30)
    assert 0.1 < stays.pop("m") < 0.9
    assert set(stays.values()) == {1}


@given(graphs())
def test_community_table(graph):
    network, view = from_networkx(graph), undirected_view(graph)
    table = community_table(network, np.arange(len(graph)) % 3 + 1, None)
    for row in table.iter_rows(named=True):
        members = [node for node in graph if int(node) % 3 + 1 == row["community"]]
        inside = graph.subgraph(members).copy()
        weight = inside.size("weight")
        inside.remove_edges_from(list(nx.selfloop_edges(inside)))
        cut = nx.cut_size(view, members, weight="weight")
        assert row == approx(
            {
                "community": row["community"],
                "size": len(members),
                "internal_weight": weight,
                "outgoing_weight": cut,
                "density": nx.density(inside),
                "conductance": cut and nx.conductance(view, members, weight="weight"),
                "leader": max(members, key=lambda node: view.degree(node, "weight")),
            }
        )


def test_a_leader_has_the_highest_score_then_the_first_id():
    network = network_of(["ab", "bc", "de"])
    table = community_table(network, np.array([1, 1, 1, 2, 2]), np.array([1, 5, 5, np.nan, 0]))
    assert table["leader"].to_list() == ["b", "e"]
    assert community_table(network_of([]), np.zeros(0, np.int32), None).shape == (0, 7)


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=40))
def test_agreement_as_scikit_learn_and_scipy_measure_it(pairs):
    a, b = np.array(pairs).T
    assert compare_partitions(a, b)[0] == approx(normalized_mutual_info_score(a, b), abs=1e-12)
    expected = spearmanr(a, b).statistic if np.ptp(a) and np.ptp(b) else 0
    assert compare_rankings(a, b, 3)[1] == approx(expected, abs=1e-12)


def test_who_moved_ignores_the_numbering_and_sees_a_merger():
    before, after = np.array([1, 1, 1, 2, 2, 2, 3, 3]), np.array([2, 2, 1, 1, 1, 1, 1, 1])
    assert np.flatnonzero(compare_partitions(before, after)[1]).tolist() == [2, 6, 7]


def test_the_top_breaks_ties_by_node_number():
    assert compare_rankings(np.array([1, 1, 1, 1]), np.array([5, 0, 4, 3]), 2)[0] == 1
