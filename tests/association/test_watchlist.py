import json
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from sna_tui.errors import DataError
from tests.association.builders import (
    as_networkx,
    karate,
    networks,
    numbers,
    planted,
    run_watchlist,
    some_nodes,
)
from tests.support import ROOT, network_of


@given(networks(), some_nodes)
def test_columns_match_networkx(network, listed):
    result = run_watchlist(network, listed)
    graph, strength = as_networkx(network.undirected), network.undirected.sum(axis=1)
    hops = nx.multi_source_dijkstra_path_length(graph, set(listed), weight=lambda *_: 1)
    expected = np.zeros(10)
    if starts := {node: 1 for node in listed if strength[node]}:
        visits = nx.pagerank(graph, personalization=starts, tol=1e-13, max_iter=1000)
        expected = [visits[node] / (strength[node] or np.inf) for node in graph]
    scores = result.columns["A_watchlist"]
    assert scores == pytest.approx(expected, abs=1e-9)
    assert not any(scores[node] for node in graph if node not in hops)
    assert result.columns["hops"].to_list() == [hops.get(node) for node in graph]
    assert list(result.columns["listed"]) == [node in listed for node in graph]
    contacts = [len(set(graph[node]) & set(listed) - {node}) for node in graph]
    assert list(result.columns["listed_contacts"]) == contacts
    json.dumps(result.facts, allow_nan=False)


def test_self_check_ranks_each_hidden_node_as_a_run_without_it_would():
    network, listed = karate(), [0, 5, 12, 25]
    unlisted = np.setdiff1d(np.arange(34), numbers(network, listed))
    ranks = []
    for hidden in listed:
        scores = run_watchlist(network, set(listed) - {hidden}).columns["A_watchlist"]
        ranks.append(1 + np.sum(scores[unlisted] > scores[numbers(network, [hidden])]))
    check = run_watchlist(network, listed).facts["self_check"]
    assert check["median_rank"] == np.median(ranks)
    assert check["auc"] == pytest.approx((31 - np.mean(ranks)) / 30)
    assert check["median_rank_by_chance"] == 16


def test_self_check_tells_a_ring_from_a_scattered_list():
    network, _ = planted(20, 30)
    ring, scattered = run_watchlist(network, range(15)), run_watchlist(network, range(0, 600, 30))
    assert ring.facts["self_check"]["in_top"] == 15
    assert "not clearly better" not in ring.notes[0]
    assert "not clearly better than chance" in scattered.notes[0]


@pytest.mark.parametrize(
    ("listed", "words"),
    [("a", "at least two listed"), ("abz", "Every node is listed"), ("az", "Without contacts")],
)
def test_thin_lists_are_explained(listed, words):
    assert words in " ".join(run_watchlist(network_of(["ab"], nodes="z"), listed).notes)


@pytest.mark.parametrize("method", ["watchlist", "logistic"])
def test_an_empty_list_is_refused(method):
    with pytest.raises(DataError, match="List at least one"):
        run_watchlist(karate(), [], method)


def test_the_default_loads_neither_scikit_learn_nor_numba():
    code = (
        "import sys; from tests.association.builders import karate, run_watchlist;"
        "run_watchlist(karate(), [0, 1]); print({'sklearn', 'numba'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "set()\n"
