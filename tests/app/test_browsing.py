import random
import threading

import pytest
from textual import events

import sna_tui
from sna_tui.analysis.outcomes import computed
from tests.app.driving import opened
from tests.support import HOSTILE, SAMPLES, planted, write_edges

CENTRES = planted("call centre")


async def test_it_opens_on_the_leaders_and_sorts_both_ways():
    expected = sna_tui.load(SAMPLES / "calls.csv").run("pagerank").table()["node"].to_list()
    async with opened("--demo") as user:
        assert user.ids(expected) == expected[:19]
        await user.press("G")
        assert user.view.node == expected[-1]
        await user.press("h [")
        assert user.ids(expected) == sorted(expected)[:19]
        await user.press("]")
        assert user.view.node == max(expected)


async def test_search_filter_hide_and_undo():
    async with opened("--demo --rank pagerank,degree") as user:
        await user.press("G /")
        assert "Match 1 of 3" in await user.type("080815")
        await user.press("N")
        assert user.view.cursor == 2
        await user.press("f")
        assert "Cannot filter" in await user.type("R_nothing > 1")
        await user.press("escape f")
        assert "1 of 3" in await user.type("R_degree > 100")
        assert "of 301" in await user.press("u")
        assert "of 3 " in await user.press("U")
        assert "R_pagerank" not in "".join((await user.press("minus")).splitlines()[:-1])
        assert "R_pagerank" in await user.press("plus")


async def test_keys_typed_ahead_land_in_the_field_that_they_were_meant_for():
    async with opened("--demo") as user:
        for key in ("slash", *"ExW", "backspace", "C", "enter"):
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await user.wait()
        assert "Nothing here holds ExC" in await user.press("n")
        assert not user.app.screen.session.unsaved


async def test_from_communities_to_members_to_tree_to_rows_and_back():
    async with opened("--demo") as user:
        assert "Which groups" in await user.press("3")
        assert "Resolution" in await user.type("leiden")
        assert "leader" in await user.press("enter")
        leader = user.view.cells()["leader"]
        assert "Community 1" in await user.press("enter")
        assert user.view.node == leader
        assert "on the path" in await user.press("enter j l")
        assert "Subscriber_A" in await user.press("enter")
        assert "conductance" in await user.press("escape escape q")
        await user.press("q")
        assert not user.app.is_running


async def test_a_hub_is_paged_with_the_strongest_ties_first(folder):
    write_edges("star.csv", [("hub", f"n{n}", n) for n in range(1, 121)])
    async with opened("star.csv") as user:
        await user.press("@")
        await user.type("hu")
        assert "→ n120" in user.lines[4]
        assert "70 more" in await user.press("G")
        await user.press("enter G")
        assert user.view.node == "n1"


async def test_focus_and_return():
    async with opened("--demo --communities leiden") as user:
        await user.press("3 j j")
        size = user.view.cells()["size"]
        screen = await user.press("F")
        assert f"of {size} " in screen
        assert "focus: leiden=3" in screen
        await user.press("c")
        await user.type("girvan")
        assert "modularity" in await user.press("enter 5 j j enter j enter")
        await user.press("g j j enter")
        assert user.view.count == 3
        screen = await user.press("escape 2")
        assert "of 301" in screen
        assert "girvan" not in screen


async def test_a_run_can_be_cancelled_and_the_screen_lives_meanwhile(monkeypatch):
    stopped = threading.Event()

    def endless(run, scope, job, *_):
        try:
            while run.name == "degree":
                job.step(0.5)
                stopped.wait(0.01)
        finally:
            if run.name == "degree":
                stopped.set()
        return computed(run, scope, job)

    monkeypatch.setattr("sna_tui.analysis.building.computed", endless)
    async with opened("--demo") as user:
        await user.pilot.press("r", *"degree", "enter", "j", "j")
        await user.pilot.pause(0.4)
        assert "50%" in user.screen
        assert user.view.cursor == 2
        assert "Cancelled" in await user.press("ctrl+c")
        assert stopped.wait(5)
        assert "R_degree" not in user.screen
        await user.press("ctrl+c")
        assert not user.app.is_running


async def test_a_run_that_ends_does_not_pull_the_view_away(monkeypatch):
    may_end = threading.Event()

    def slow(run, scope, job, *_):
        assert run.name != "leiden" or may_end.wait(20)
        return computed(run, scope, job)

    monkeypatch.setattr("sna_tui.analysis.building.computed", slow)
    async with opened("--demo") as user:
        await user.pilot.press("c", "enter", "enter", "j", "j")
        node = user.view.node
        may_end.set()
        await user.wait()
        assert "C_leiden" in user.screen
        assert user.view.node == node


@pytest.mark.parametrize("seed", range(2))
async def test_no_run_of_keys_ends_the_app_or_meets_a_fault(folder, seed):
    keys = [*"123456jjjkhlgG[]/nNf-+rcaFwpsQmPBHECWTRxKMduUeitvXy:?@.", *["enter", "escape"] * 12]
    async with opened("--demo --communities leiden,cliques --watchlist sample:watchlist") as user:
        for key in random.Random(seed).choices([*keys, "space", "down", "right"], k=120):
            await user.pilot.press(key)
            assert user.app.is_running
            assert "unexpected" not in user.screen


async def test_help_and_palette_come_from_the_bindings():
    async with opened("--demo", size=(100, 80)) as user:
        screen = await user.press("?")
        assert "Sort by this column" in screen
        assert "Heat map" not in screen
        await user.press("escape :")
        assert "Reciprocity" in await user.type("overview")
        assert "Real_Event_Flag" in await user.press("enter")


async def test_a_wide_terminal_adds_the_detail_pane():
    async with opened("--demo", size=(160, 50)) as user:
        await user.pilot.pause(0.2)
        assert "182 contacts" in user.screen
        await user.pilot.resize_terminal(80, 24)
        await user.wait()
        assert "182 contacts" not in user.screen


async def test_the_map_has_a_cursor_that_opens_a_node():
    async with opened("sample:karate --undirected --communities leiden") as user:
        assert any("\u2800" < character <= "\u28ff" for character in await user.press("m"))
        first = user.view.node
        before = list(user.view.lines)
        await user.press("space")
        assert user.view.lines != before
        await user.press("l h h")
        node = user.view.node
        await user.press("enter")
        assert user.view.root == node != first


async def test_groups_similar_nodes_and_the_embedding_plot():
    async with opened("--demo") as user:
        await user.press("a")
        await user.type("blend")
        await user.press("enter enter")
        assert "+ " in user.screen
        assert "similarity" in await user.press("s")
        assert "close together" in await user.press("P")
        assert "columns predicted" in await user.press("5 j enter pagedown")


@pytest.mark.parametrize("size", [(80, 24), (160, 50), (20, 6)])
async def test_hostile_ids_stay_text_on_every_screen(folder, size):
    ring = list(zip(HOSTILE, HOSTILE[1:] + HOSTILE[:1], strict=True))
    write_edges("[b]e.csv", [*ring, (HOSTILE[0], HOSTILE[2])], ("from", "to"))
    write_edges("n.csv", [(each, each[::-1]) for each in HOSTILE], ("id", "[i]\x1b[1m"))
    line = "[b]e.csv --nodes n.csv --communities leiden,cliques --watch '<script>' --rank pagerank"
    tour = (
        "1 2 enter j l enter escape v escape escape w enter escape escape m l escape H escape B "
        "escape 3 enter 4 enter 5 enter 6 enter 2 @ escape i escape F escape Q escape j space "
        "e escape T x enter escape 6 j j enter"
    )
    async with opened(line, size) as user:
        seen = "".join([await user.press(key) for key in tour.split()])
        assert user.app.is_running
    assert not {"\x1b", "\u202e"} & set(seen)
    assert "unexpected" not in seen
    if size[0] >= 80:
        assert all(
            each in seen for each in ("a[/b]", "x\\x1b[31my", "[@click=app.quit]z[/]", "[b]e.csv")
        )
