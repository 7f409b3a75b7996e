"""The samples hold what their README says, by NetworkX's account."""

import csv
import runpy

import networkx as nx
import pytest

from tests.support import SAMPLES

STRENGTH = {"Low": 0.25, "Medium": 0.5, "High": 1.0}


def rows_of(name):
    with (SAMPLES / name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def planted(role):
    return {row["node"] for row in rows_of("planted.csv") if row["role"] == role}


def demo(kind=nx.DiGraph, without=()):
    graph = kind()
    for row in rows_of("calls.csv"):
        if row["Real_Event_Flag"] == "1":
            ends = row["Subscriber_A"], row["Subscriber_B"]
            so_far = graph.get_edge_data(*ends, default={"weight": 0})["weight"]
            graph.add_edge(*ends, weight=so_far + STRENGTH[row["Label"]])
    graph.remove_nodes_from(without)
    return graph


def best(scores, count):
    return set(sorted(scores, key=scores.get, reverse=True)[:count])


def test_the_script_writes_the_committed_files(tmp_path):
    runpy.run_path(str(SAMPLES / "generate.py"))["write_samples"](tmp_path)
    written = {path.name: path.read_text() for path in tmp_path.iterdir()}
    kept = {p.name: p.read_text() for p in SAMPLES.iterdir() if p.suffix in (".csv", ".txt")}
    assert written == kept


def test_call_centres_lead_until_they_are_excluded():
    assert len(demo()) == 301
    assert best(nx.pagerank(demo()), 3) == planted("call centre")
    assert best(nx.pagerank(demo(without=planted("call centre"))), 8) == planted("leader")


@pytest.mark.parametrize("excluded", [False, True])
def test_the_watchlist_leads_to_the_rest_of_the_ring(excluded):
    graph = demo(nx.Graph, planted("call centre") if excluded else ())
    listed = set((SAMPLES / "watchlist.txt").read_text().split())
    reach = nx.pagerank(graph, personalization=dict.fromkeys(listed, 1), tol=1e-10, max_iter=500)
    scores = {n: reach[n] / graph.degree(n, "weight") for n in graph if n not in listed}
    assert listed < planted("ring")
    assert best(scores, 7) == planted("ring") - listed


def test_each_community_has_one_leader_and_at_most_one_label():
    graph = demo(nx.Graph, planted("call centre"))
    groups = nx.community.louvain_communities(graph, seed=0)
    assert planted("ring") in groups
    assert sorted(len(group & planted("leader")) for group in groups) == [0] + [1] * 8
    labels = [{r["label"] for r in rows_of("labels.csv") if r["node"] in g} for g in groups]
    assert sorted(map(len, labels)) == [0] * 5 + [1] * 4
