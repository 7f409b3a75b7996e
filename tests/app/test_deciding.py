import polars as pl
import pytest

from sna_tui.case import Case
from tests.app.driving import opened
from tests.support import planted, write_edges


def printed_command(user):
    return user.app.screen._copies.removeprefix("sna-tui")


@pytest.mark.parametrize(
    ("before", "inside", "rows"),
    [
        ("", "down 2 0", 20),
        ("l l ] h minus", "down down 2", 18),
        ("space j space space", "", 3),
        ("3 j space space", "", 49 + 43),
        ("3 G space", "down down down right", None),
        ("4 ] space j space", "", 2),
        ("3 enter f 9 9 enter", "down down down down right", None),
        ("@ 8 5 2 enter", "", None),
        ("3 j F", "", 49),
        ("j E escape x", "down 5", 5),
    ],
)
async def test_an_export_equals_its_printed_command(sna, folder, before, inside, rows):
    async with opened("--demo --rank pagerank,degree --communities leiden") as user:
        await user.press(f"{before} e a . c s v {inside}")
        assert "writes the same bytes" in await user.press("enter")
        line = printed_command(user)
    written = (folder / "a.csv").read_bytes()
    (folder / "a.csv").unlink()
    assert sna(line).status == 0
    assert (folder / "a.csv").read_bytes() == written
    assert written.count(b"\n") - 1 == rows or (rows is None and written.count(b"\n") > 1)


async def test_an_export_asks_before_replacing_and_refuses_an_input(folder):
    write_edges("edges.csv", [("a", "b")])
    (folder / "nodes.csv").write_text("precious")
    async with opened("edges.csv") as user:
        assert "exists" in await user.press("e enter")
        await user.press("enter")
        assert (folder / "nodes.csv").read_text() == "precious"
        assert "is an input" in await user.type("edges.csv")
        await user.press("escape e enter down enter")
    assert (folder / "nodes.csv").read_text().startswith("node,R_pagerank")


async def test_quitting_with_unsaved_decisions_asks(folder):
    async with opened("--demo") as user:
        assert "in a case?" in await user.press("E")
        assert "unsaved" in await user.press("escape C")
        assert "not saved" in await user.press("q")
        await user.press("enter enter")
        assert not user.app.is_running
    verdicts = Case("calls.case.json").recipe.decisions.verdicts
    assert [verdict for _, verdict in verdicts] == ["escalated", "cleared"]


async def test_a_verdict_that_cannot_be_saved_is_not_shown(folder):
    async with opened("--demo --case c.json") as user:
        (folder / "c.json").write_text("theirs")
        assert "Another program" in await user.press("E")
        assert "escalated" not in await user.press("escape")
        assert user.view.cursor == 0
    assert (folder / "c.json").read_text() == "theirs"


async def test_look_alikes_merge_by_key_and_decisions_are_taken_back(folder):
    write_edges("edges.csv", [("Ann", "bob"), ("ann", "cyd"), ("ann", "bob")])
    async with opened("edges.csv --case c.json") as user:
        assert "of 4" in user.screen
        assert "1 merged" in await user.press("6 j enter M")
        assert "of 3" in await user.press("2")
        await user.press("6 j enter d")
        assert "of 4" in await user.press("2")


async def test_a_community_keeps_its_name_and_a_rejected_proposal_stays(folder):
    async with opened("--demo --communities leiden --case c.json") as user:
        await user.press("3 G R")
        assert "Ring" in await user.type("Ring")
        assert "of 2" in await user.press("6 enter K")
        await user.press("x x 3")
        assert "2 excluded" in user.screen
        named = user.view.sheet.table.frame.filter(name="Ring")
        assert named["leader"].item() in planted("ring")


async def test_marked_nodes_serve_as_the_watchlist():
    async with opened("--demo") as user:
        await user.press("j j j space space a enter")
        assert "the marked nodes" in user.screen
        assert "2 of 2 entries matched" in await user.press("enter enter")


async def test_the_tutorial(sna, folder):
    """The keys of docs/tutorial.md. The first app ends with no chance to save, as in a kill."""
    listed = set(sna("--demo --watchlist sample:watchlist --filter listed").table["node"])
    hidden = planted("ring") - listed
    async with opened("--demo") as user:
        assert set(user.ids(planted("call centre"))) == planted("call centre")
        await user.press("6 enter x enter x x")
        assert "▲" in await user.press("2")
        assert user.view.node in planted("leader")
        await user.press("c enter enter a enter enter enter")
        assert user.view.node in hidden
        await user.press("f")
        await user.type("not listed")
        assert set(user.ids(planted("ring"))) == hidden
        assert "path" in await user.press("w")
        assert "line" in await user.press("enter j enter")
        await user.press("escape escape escape" + " E" * len(hidden) + " C k T")
        await user.type("Family only")
    async with opened("--case calls.case.json") as user:
        assert "3 excluded" in user.screen
        await user.press("e")
        await user.type("report.html")
        line = printed_command(user)
    for rerun in (line.replace("report", "again"), "--case calls.case.json --out again.html"):
        assert sna(rerun).status == 0
        assert (folder / "again.html").read_bytes() == (folder / "report.html").read_bytes()
    assert "Family only" in (folder / "report.html").read_text()
    table = sna("--case calls.case.json").table
    assert set(table.filter(pl.col("verdict") == "escalated")["node"]) == hidden
