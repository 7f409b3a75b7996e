import networkx as nx
import polars as pl
import pytest

import sna_tui
from tests.support import SAMPLES, planted, write_edges

CALLS = SAMPLES / "calls.csv"


def test_the_api_writes_the_bytes_of_its_command(sna, folder):
    analysis = sna_tui.load(CALLS, directed=False, exclude=planted("call centre"))
    analysis.run("leiden", resolution=2).run("pagerank", damping=0.9)
    analysis.run("watchlist", watchlist=sorted(planted("ring"))[:3])
    analysis.verdict(min(planted("ring")), "escalated").note(min(planted("leader")), "=cmd, 'x'")
    for name in ("a.csv", "a.xlsx", "a.html", "a.graphml"):
        analysis.export(name, top=20, explain=True)
        line = analysis.command("copy" + name, top=20, explain=True).removeprefix("sna-tui")
        assert sna(line).status == 0
        assert (folder / name).read_bytes() == (folder / f"copy{name}").read_bytes()


def test_frames_and_graphs_come_in_and_go_out():
    graph = nx.karate_club_graph()
    frame = pl.DataFrame(
        list(graph.edges(data="weight")), ["source", "target", "weight"], orient="row"
    )
    expected = nx.pagerank(graph, tol=1e-12)
    for analysis in (sna_tui.load(graph), sna_tui.load(frame, directed=False)):
        back = analysis.run("pagerank").to_networkx()
        assert not back.is_directed()
        assert back.size("weight") == graph.size("weight")
        scores = {int(node): score for node, score in back.nodes(data="R_pagerank")}
        assert scores == pytest.approx(expected, abs=1e-7)


def test_mistakes_raise_and_change_nothing():
    analysis = sna_tui.load(CALLS).run("pagerank")
    before = analysis.table()
    for mistake in (
        lambda: analysis.run("pagerank", dampening=0.5),
        lambda: analysis.run("watchlist", watchlist=["nobody"]),
        lambda: analysis.verdict("nobody", "watch"),
        lambda: analysis.verdict(before["node"][0], "guilty"),
        lambda: analysis.table(topp=3),
        lambda: analysis.table(top="many"),
        lambda: sna_tui.load(CALLS, directed="both"),
        lambda: sna_tui.load(CALLS, direction=False),
    ):
        with pytest.raises(sna_tui.SnaError):
            mistake()
    assert analysis.table().equals(before)


def test_every_decision_can_be_undone_and_redone():
    analysis = sna_tui.load(CALLS).run("pagerank").run("leiden")
    a, b, c = sorted(planted("leader"))[:3]
    tables = [analysis.table()]
    for decide in (
        lambda: analysis.exclude(*planted("call centre")),
        lambda: analysis.verdict(a, "watch"),
        lambda: analysis.merge(a, b),
        lambda: analysis.note(c, "seen"),
        lambda: analysis.name_community(c, "The docks"),
    ):
        tables.append(decide().table())
        assert not tables[-1].equals(tables[-2])
    assert tables[-1].filter(node=b)["verdict"].item() == "watch"
    assert all(analysis.undo().table().equals(table) for table in tables[-2::-1])
    assert all(analysis.redo().table().equals(table) for table in tables[1:])


def test_an_exclusion_recomputes_as_if_the_rows_were_never_there(folder):
    centres = list(planted("call centre"))
    rows = pl.read_csv(CALLS, infer_schema=False)
    rows.filter(~pl.any_horizontal(pl.col("^Subscriber.*$").is_in(centres))).write_csv("less.csv")
    excluded = sna_tui.load(CALLS).run("pagerank").exclude(*centres)
    assert excluded.table().equals(sna_tui.load("less.csv").run("pagerank").table())


@pytest.mark.parametrize(
    ("part", "oracle"),
    [
        ("2-hops=0", lambda graph: nx.ego_graph(graph, 0, 2)),
        ("core=4", lambda graph: nx.k_core(graph, 4)),
        ("largest", lambda graph: graph.subgraph(range(34))),
        ("components=2", lambda graph: graph.subgraph([50, 51])),
        ("nodes=1,2,3,50", lambda graph: graph.subgraph([1, 2, 3, 50])),
    ],
)
def test_a_focus_runs_on_the_part_alone(part, oracle):
    graph = nx.karate_club_graph()
    graph.add_edge(50, 51, weight=1)
    analysis = sna_tui.load(graph).run("degree")
    whole = analysis.table()
    degrees = analysis.focus(part).table().select(pl.col("node").cast(int), "R_degree")
    assert dict(degrees.rows()) == dict(oracle(graph).degree)
    assert analysis.run("girvan-newman").unfocus().table().equals(whole)


def test_a_focus_on_a_community_keeps_its_members_through_an_exclusion():
    analysis = sna_tui.load(CALLS).run("pagerank").focus("leiden=3")
    members = set(analysis.table()["node"])
    after = set(analysis.exclude(leader := analysis.table()["node"][0]).table()["node"])
    assert after == members - {leader}


def test_another_cut_needs_no_rerun(monkeypatch):
    analysis = sna_tui.load(nx.karate_club_graph(), unweighted=True).run("girvan-newman")
    assert analysis.table("cuts").filter("chosen")["groups"].item() == 5
    monkeypatch.setattr("sna_tui.analysis.outcomes.announcing", None)
    assert analysis.run("girvan-newman", groups=2).table()["C_girvan_newman_2"].n_unique() == 2


def test_comparison_counts_those_who_moved():
    analysis = sna_tui.load(CALLS).run("leiden").run("leiden", resolution=3)
    analysis.run("pagerank").run("degree")
    partitions, rankings = analysis.table("comparison", top=10).rows(named=True)
    assert 0 < partitions["moved"] == analysis.table("moved").height
    tops = [set(analysis.table(sort=column, top=10)["node"]) for column in ("pagerank", "degree")]
    assert rankings["in_both_tops"] == len(tops[0] & tops[1])


def test_cliques_from_every_side():
    graph = nx.karate_club_graph()
    expected = [set(map(str, clique)) for clique in nx.find_cliques(graph) if len(clique) >= 3]
    analysis = sna_tui.load(graph).run("cliques")
    assert analysis.table("cliques").height == sum(map(len, expected))
    assert analysis.table("clique-list", node=0).height == sum("0" in each for each in expected)
    first = set(analysis.table(clique=1)["node"])
    assert first in expected
    assert (
        analysis.table("clique-list", clique=1).height == sum(bool(first & c) for c in expected) - 1
    )


def test_shares_add_up_to_the_score_and_links_lead_to_their_lines():
    analysis = sna_tui.load(CALLS).run("watchlist", watchlist=SAMPLES / "watchlist.txt")
    lead = analysis.table(filter="not listed", top=1).row(0, named=True)
    shares = analysis.table("shares", node=lead["node"])
    assert shares["share"].sum() == pytest.approx(lead["A_watchlist"], rel=1e-4)
    step = analysis.table("paths", node=[lead["node"], shares["node"][0]]).row(1, named=True)
    lines = CALLS.read_text().splitlines()
    found = analysis.table("rows", node=[step["from"], step["node"]])["line"]
    assert len(found) and all(
        step["node"] in lines[n - 1] and step["from"] in lines[n - 1] for n in found
    )


def test_attributes_never_shadow_results(folder):
    write_edges("edges.csv", [("a", "b")])
    write_edges("nodes.csv", [("a", "9", "old")], ("id", "R_degree", "verdict"))
    table = sna_tui.load("edges.csv", nodes="nodes.csv").run("degree").verdict("a", "watch").table()
    row = table.filter(node="a").row(0, named=True)
    assert (row["R_degree"], row["R_degree_attribute"]) == (1, 9)
    assert (row["verdict"], row["verdict_attribute"]) == ("watch", "old")


def test_a_file_that_changes_meanwhile_is_not_mixed_in(folder):
    write_edges("edges.csv", [("a", "b"), ("b", "c")])
    analysis = sna_tui.load("edges.csv").run("degree")
    write_edges("edges.csv", [("a", "b"), ("b", "c"), ("c", "d")])
    with pytest.raises(sna_tui.DataError, match="has changed"):
        analysis.exclude("a")


def test_a_filter_cannot_read_files(folder):
    write_edges("secret.csv", [(min(planted("ring")), "x")], ("node", "other"))
    with pytest.raises(sna_tui.UsageError):
        sna_tui.load(CALLS).table(filter="node in (select node from read_csv('secret.csv'))")
