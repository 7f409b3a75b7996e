"""Published results, and counts and oracles on real networks."""

import json
from functools import cache

import networkx as nx
import numpy as np
import polars as pl
import pytest
from pytest import approx
from scipy.sparse.linalg import svds

from sna_tui.algorithms.comparison import compare_rankings
from tests.algorithms.graphs import groups, numbered_network, run, scores
from tests.support import from_networkx, network_of, shared

LARGE = ["soc-Slashdot0902.txt.gz", "github_musae.csv.gz", "wiki-Vote.csv.gz"]


def expected(name, folder="published"):
    return json.loads(shared(f"{folder}/expected.json").read_text())[name]


def published(name, directed=False, weighted=True):
    tabs = name.endswith(".tsv")
    table = pl.read_csv(
        shared(f"published/{name}"), separator="\t" if tabs else ",", has_header=not tabs
    )
    rows = table.drop("Num", strict=False).rows()
    if name == "chat_small.csv" and not weighted:
        rows = {tuple(sorted(row[:2])) for row in rows}
    return network_of(rows if weighted else [row[:2] for row in rows], directed)


@cache
def large(name):
    counts = expected(name, "large")["counts"]
    table = pl.read_csv(
        shared(f"large/{name}"),
        separator="," if ".csv" in name else "\t",
        has_header=counts["header_row"],
        comment_prefix="#",
    )
    ends = np.unique(table.to_numpy().ravel(), return_inverse=True)[1].reshape(-1, 2)
    return numbered_network(*ends.T, counts["directed"]), counts


def test_chat():
    want, network = expected("chat"), published("chat_small.csv", weighted=False)
    for name in ("louvain", "leiden", "python-louvain", "girvan-newman"):
        facts = run(name, network).facts
        assert (facts["communities"], facts["modularity"]) == approx(
            tuple(want["louvain"].values())
        )
    reached = run("girvan-newman", network, groups=47).facts["modularity"]
    assert any(reached == approx(q) for q in want["girvan_newman_47_groups"]["modularity_either"])
    sizes = run("cliques", network, min_size=2).detail.overview(None)["size"]
    assert {str(size): count for size, count in sizes.value_counts().rows()} == want[
        "maximal_cliques"
    ]
    assert {name: scores(name, network)["P1"] for name in want["P1"]} == approx(
        want["P1"], rel=1e-5
    )
    weighted = run("louvain", published("chat_small.csv")).facts["modularity"]
    assert weighted == approx(want["weighted"]["louvain_modularity"])


def test_leaderrank():
    found = scores("leaderrank", published("leaderrank_fig1.csv", directed=True))
    assert found == approx(expected("leaderrank")["converged"], abs=1e-9)
    assert found == approx(expected("leaderrank")["published"], abs=5e-5)


@pytest.mark.parametrize(
    ("weighted", "best"), [(True, 0.44490358126721763), (False, 0.41978961209730437)]
)
def test_leiden_reaches_the_optimum_of_the_karate_club_with_any_seed(weighted, best):
    club = nx.karate_club_graph()
    network = from_networkx(club) if weighted else network_of(club.edges, directed=False)
    assert [run("leiden", network, seed=s).facts["modularity"] for s in range(10)] == approx(
        [best] * 10
    )


def test_girvan_newman():
    for network, want in (
        (
            published("karate_weighted.csv", weighted=False),
            expected("karate")["girvan_newman_unweighted"],
        ),
        (published("monster_genres_simple.csv"), expected("monster")["girvan_newman_on_simple"]),
    ):
        assert list(run("girvan-newman", network).facts.values()) == approx(list(want.values()))


@pytest.mark.parametrize("number", range(5))
def test_smith_pittman_member_for_member(number):
    case = expected("smith_pittman_as_published")["cases"][number]
    options = case["options"].split()
    network = published(case["file"], "--directed" in options, "--unweighted" not in options)
    result = run("smith-pittman", network, as_published=True)
    members = {frozenset(group.split("|")) for group in case["communities"]}
    assert set(map(frozenset, groups(network, result))) == members
    assert result.facts["modularity"] == approx(case["modularity"], abs=1e-12)


@pytest.mark.parametrize("name", LARGE)
def test_counts_on_large_networks(name):
    network, counts = large(name)
    facts = run("triangles", network).facts
    assert facts["triangles"] == counts["triangles"]
    assert facts["mean_clustering"] == approx(counts["avg_clustering"], abs=5e-5)
    for method, largest in (("components", "wcc"), ("strong-components", "scc")):
        assert list(scores(method, network).values()).count(1) == counts[largest]


@pytest.mark.parametrize("name", LARGE)
def test_pagerank_and_hits_on_large_networks(name):
    network = large(name)[0]
    links, n = network.outgoing, network.node_count
    share, walk = 0.85 / links.sum(axis=1).clip(1), np.full(n, 1 / n)
    for _ in range(150):
        walk = (walk * share) @ links
        walk += (1 - walk.sum()) / n
    assert np.abs(run("pagerank", network).columns["R_pagerank"] - walk).sum() < 1e-7
    hub, _, authority = svds(links, 1, v0=np.ones(n))
    for found, oracle in zip(run("hits", network).columns.values(), (hub, authority), strict=True):
        assert np.abs(found - oracle.ravel() / oracle.sum()).sum() < 1e-7


def test_a_sample_finds_the_top_100_by_closeness():
    network = large("github_musae.csv.gz")[0]
    exact, sampled = (
        run("closeness", network, samples=k).columns["R_closeness"] for k in (None, 512)
    )
    assert compare_rankings(exact, sampled, 100)[0] >= 90
