import random

import networkx as nx
import numpy as np
import polars as pl
import pytest

from sna_tui.algorithms import catalogue
from sna_tui.algorithms.services import MOST_PROPOSALS, proposals
from sna_tui.errors import Cancelled
from sna_tui.job import Job
from tests.support import from_networkx, network_of
from tests.test_samples import demo, planted


def proposed(graph):
    network = from_networkx(graph)
    leiden = catalogue.find("leiden")
    communities = np.asarray(leiden.run(network, Job(), **leiden.settings({})).columns["C_leiden"])
    return proposals(network, communities, Job()), dict(zip(network.ids, communities, strict=True))


def town():
    """Twenty circles of thirty, each with a head who knows all of its members."""
    graph = nx.planted_partition_graph(20, 30, 0.12, 0.001, seed=1)
    graph.add_edges_from((node - node % 30, node) for node in range(600) if node % 30)
    return nx.DiGraph(graph)


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph])
def test_the_demo_gives_its_call_centres_and_then_nothing(kind):
    assert set(proposed(demo(kind))[0]["node"]) == planted("call centre")
    assert proposed(demo(kind, planted("call centre")))[0].is_empty()


def test_the_evidence_matches_networkx():
    graph = demo()
    table, community = proposed(graph)
    both_ways = graph.to_undirected()
    for node, contacts, returned, links, touched in table.rows():
        assert contacts == both_ways.degree(node)
        assert returned == len(set(graph.pred[node]) & set(graph.succ[node])) / contacts
        assert links == pytest.approx(nx.clustering(both_ways, node))
        assert touched == len({community[contact] for contact in both_ways[node]})
    assert proposed(demo(nx.Graph))[0]["returned"].null_count() == 3


def test_sinks_and_diallers_are_proposed_but_heads_of_circles_are_not():
    graph, rng = town(), random.Random(0)
    graph.add_edges_from((caller, "taxi") for caller in rng.sample(range(600), 120))
    graph.add_edges_from(("dialler", callee) for callee in rng.sample(range(600), 80))
    assert proposed(graph)[0]["node"].to_list() == ["taxi", "dialler"]


def test_a_huge_voicemail_with_its_own_community_hides_no_small_service():
    graph = town()
    graph.add_edges_from((f"caller {number}", "voicemail") for number in range(5_000))
    graph.add_edges_from((caller, "taxi") for caller in range(1, 600, 11))
    assert proposed(graph)[0]["node"].to_list() == ["voicemail", "taxi"]


def test_a_dialler_that_draws_its_sparse_contacts_into_one_community_is_proposed():
    graph = nx.DiGraph((f"a{number}", f"b{number}") for number in range(400))
    graph.add_edges_from(("dialler", f"a{number}") for number in range(100))
    network = from_networkx(graph)
    pair = network.ids.str.slice(1).cast(pl.Int64, strict=False).fill_null(0).to_numpy()
    communities = np.where(pair < 65, 1, pair)
    assert proposals(network, communities, Job())["node"].to_list() == ["dialler"]


def test_the_list_is_capped_and_the_search_can_be_cancelled():
    network = network_of((f"hub {hub}", f"{hub}/{i}") for hub in range(120) for i in range(25))
    communities = np.ones(network.node_count, np.int32)
    assert proposals(network, communities, Job()).height == MOST_PROPOSALS
    (job := Job()).cancel()
    with pytest.raises(Cancelled):
        proposals(network, communities, job)


@pytest.mark.parametrize(
    "graph", [nx.Graph(), nx.empty_graph(50), nx.karate_club_graph(), nx.complete_graph(40)]
)
def test_nothing_is_proposed_where_nothing_stands_out(graph):
    table, _ = proposed(graph)
    assert table.is_empty() and table.columns[0] == "node"
