from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from scipy.special import logit

from sna_tui.algorithms.association import paths
from sna_tui.algorithms.association.explain import explainer
from sna_tui.algorithms.association.reasons import listed as listed_reasons
from sna_tui.algorithms.catalogue import find
from sna_tui.job import Job
from tests.association.builders import (
    GROUP_METHODS,
    as_networkx,
    karate,
    networks,
    numbers,
    run_groups,
    run_watchlist,
    some_nodes,
)
from tests.support import network_of

pytestmark = pytest.mark.filterwarnings("error")


def shares_of(explanation):
    return dict(explanation.shares.select("node", "share").iter_rows())


@settings(max_examples=20)
@given(networks(), some_nodes)
def test_watchlist_shares_add_up_and_are_each_listed_nodes_own_walk(network, listed):
    result = run_watchlist(network, listed, damping=0.7)
    why = explainer("watchlist", network, result, {"damping": 0.7})
    alone = {n: run_watchlist(network, [n], damping=0.7).columns["A_watchlist"] for n in listed}
    walkers = sum(scores.any() for scores in alone.values())
    for node, score in enumerate(result.columns["A_watchlist"]):
        found = why.explain(node)
        assert found.shares["share"].sum() == pytest.approx(score, rel=1e-12)
        expected = {str(n): scores[node] / walkers for n, scores in alone.items() if scores[node]}
        assert shares_of(found) == pytest.approx(expected)
        assert found.shares["share"].is_sorted(descending=True)
        for source, path in found.shares.select("node", "path").iter_rows():
            assert list(map(int, path)) == paths.strongest_path(network, node, int(source))
    assert len(why.sentences(np.arange(10), Job())) == 10


def test_sentences_name_the_main_source_from_either_side():
    network = karate()
    why = explainer("watchlist", network, run_watchlist(network, [0, 24, 33]), {})
    together = why.sentences(np.arange(34), Job())
    for node, sentence in enumerate(together):
        found = why.explain(node)
        if "on the watchlist" not in sentence:
            assert sentence.endswith(f"is from listed {found.shares['node'][0]}.")
            share = found.shares["share"][0] / found.shares["share"].sum()
            assert int(sentence.split("%")[0].split()[-1]) == pytest.approx(100 * share, abs=2)
        assert why.sentences(np.array([node]), Job()) == [sentence]


def test_the_wording_for_each_standing(monkeypatch):
    network = network_of(["ab", "bc"], nodes="z")
    why = explainer("watchlist", network, run_watchlist(network, "a"), {})
    assert why.sentences(np.arange(4), Job()) == [
        "It is on the watchlist, and has 0 listed contacts.",
        "It has 1 listed contact; the largest share, 100%, is from listed a.",
        "It is 2 hops from the list, most strongly through b; the largest share, 100%, is from "
        "listed a.",
        "No path leads from it to a listed node.",
    ]
    assert why.sentences(np.array([], int), Job()) == []
    monkeypatch.setattr(listed_reasons, "_MOST_WORK", 0)
    assert why.sentences(np.array([2]), Job()) == [
        "It is 2 hops from the list; 100% of its score comes through its contact b."
    ]


@pytest.mark.parametrize("name", ["pagerank", "leaderrank"])
@settings(max_examples=20)
@given(network=networks())
def test_ranking_shares_add_up_and_leave_everyone_the_same_base(name, network):
    algorithm = find(name)
    result = algorithm.run(network, Job(), **algorithm.settings({}))
    why, bases = explainer(name, network, result, {}), []
    for node, score in enumerate(result.columns[f"R_{name}"]):
        found = why.explain(node)
        shares = shares_of(found)
        assert sum(shares.values()) == pytest.approx(score)
        bases.append(shares.pop(None))
        assert set(map(int, shares)) == set(network.incoming[[node]].indices)
        assert not shares or f" {next(iter(shares))} " in found.sentence
    assert bases == pytest.approx([bases[0]] * 10, abs=1e-7)


def test_logistic_shares_add_up_to_the_log_odds():
    network = karate()
    result = run_watchlist(network, [0, 32, 33], "logistic")
    why = explainer("logistic", network, result, {})
    totals = [why.explain(node).shares["share"].sum() for node in range(34)]
    assert totals == pytest.approx(logit(result.columns["A_watchlist"]))
    assert "look like the listed" in why.explain(0).sentence


@pytest.mark.parametrize("method", GROUP_METHODS)
def test_group_shares_add_up_to_the_score_of_the_predicted_group(method):
    network, members = karate(), {"a|b": ["0", "1"], "a": ["32", "33"]}
    result = run_groups(network, members, method)
    why = explainer(method, network, result, {})
    for node, group in enumerate(result.columns["predicted"]):
        shares = shares_of(why.explain(node))
        assert set(shares) == set(members[group])
        assert sum(shares.values()) == pytest.approx(result.columns[f"A_{group}"][node])
    labelled, other = why.sentences(numbers(network, [0, 17]), Job())
    assert labelled == "It is labelled a|b."
    assert other.endswith("which holds 2 of its 2 contacts, 2 of them labelled.")


def test_a_node_that_no_label_reaches_has_no_shares():
    network = network_of(["ab", "cd"], nodes="z")
    why = explainer("blend", network, run_groups(network, {"x": "a", "y": "c"}), {})
    assert why.explain(4).sentence == "It is close to no labelled group."
    assert why.explain(4).shares.is_empty()


def test_other_algorithms_have_no_explainer():
    assert explainer("degree", karate(), find("degree").run(karate(), Job()), {}) is None


@given(networks())
def test_paths_and_common_contacts_match_networkx(network):
    graph = as_networkx(network.contacts)
    hops = nx.shortest_path_length(graph, 0)
    lengths = nx.shortest_path_length(graph, 0, weight=lambda a, b, tie: 1 / tie["weight"])
    for end in graph:
        short, strong = paths.shortest_path(network, 0, end), paths.strongest_path(network, 0, end)
        assert set(paths.common_contacts(network, 0, end)) == set(graph[0]) & set(graph[end])
        if end not in hops:
            assert short == strong == []
            continue
        assert (short[0], short[-1], strong[0], strong[-1]) == (0, end, 0, end)
        assert nx.is_path(graph, short)
        assert len(short) == hops[end] + 1
        length = sum(1 / graph[a][b]["weight"] for a, b in pairwise(strong))
        assert length == pytest.approx(lengths[end])
