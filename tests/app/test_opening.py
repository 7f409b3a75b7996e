import shutil

import sna_tui
from tests.app.driving import opened
from tests.support import SAMPLES, planted, write_edges


async def test_with_no_file_it_offers_samples_and_files(folder):
    (folder / "data").mkdir()
    write_edges("data/mine.csv", [("ann", "bob")])
    async with opened() as user:
        assert "sample:karate" in user.screen
        assert "mine.csv" in await user.type("dat", then="tab")
        assert "R_pagerank" in await user.type("min")
        assert "ann" in user.screen
        await user.press("o")
        await user.type("sample:karate")
        assert "of 34" in await user.press("enter")


async def test_a_files_name_stays_text_in_the_picker(folder):
    write_edges("zz\x1b[2J.csv", [("ann", "bob")])
    async with opened() as user:
        screen = await user.type("zz", then="tab")
        assert "zz\\x1b[2J.csv" in screen
        assert "\x1b" not in screen
        assert "ann" in await user.press("enter")


async def test_a_missing_file_leads_to_the_picker(folder):
    async with opened("absent.csv") as user:
        assert "absent.csv" in user.screen
        assert "sample:chat" in await user.press("enter")


async def test_unsure_columns_are_asked_about_with_a_preview(folder):
    write_edges("odd.csv", [("p", "ann", "bob"), ("q", "cyd", "dan")], ("alpha", "beta", "gamma"))
    async with opened("odd.csv") as user:
        assert "How to read odd.csv" in user.screen
        assert "ann" in user.screen
        screen = await user.press("right right down left enter")
        assert "of 4" in screen
        assert "dan" in screen


async def test_a_bad_mapping_loses_nothing_and_a_good_one_recomputes():
    async with opened("--demo --communities leiden") as user:
        await user.press("i down down down down down down down")
        assert "nothing" in await user.type("nothing = 1")
        assert "C_leiden" in await user.press("escape")
        screen = await user.press("i down down down down right enter")
        assert "undirected" in screen
        assert "C_leiden" in screen


async def test_the_time_window_changes_in_the_app():
    async with opened("--demo") as user:
        await user.press("4")
        before, first = user.view.count, user.view.sheet.table.frame["first"].median()
        await user.press("t")
        assert f"{first:%Y-%m-%d}…" in await user.type(f"{first:%Y-%m-%d}")
        assert 0 < user.view.count < before


async def test_a_second_file_becomes_a_layer_that_shows_on_every_link(folder):
    write_edges("chats.csv", [("ann", "bob"), ("ann", "cyd")])
    write_edges("trades.csv", [("bob", "ann")])
    async with opened("chats.csv") as user:
        await user.press("o")
        await user.type("trades.csv")
        await user.press("j enter @")
        screen = await user.type("ann")
        assert "bob  chats|trades" in screen
        assert "cyd  chats " in screen


async def test_changed_input_is_asked_about(folder):
    shutil.copy(SAMPLES / "calls.csv", "calls.csv")
    watched = min(planted("ring"))
    sna_tui.load("calls.csv").run("pagerank").verdict(watched, "watch").save("c.json")
    with (folder / "calls.csv").open("a") as stream:
        stream.write(f"{watched},newcomer,High,1,2024-04-01T10:00:00\n")
    async with opened("--case c.json") as user:
        assert "Changed input" in user.screen
        await user.press("enter")
        assert user.view.cells()["node"] == "newcomer"
