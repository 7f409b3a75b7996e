import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import sna_tui
from sna_tui.case import Case
from tests.support import SAMPLES, planted, write_edges

FIXTURES = Path(__file__).parent / "cases"
RING = sorted(planted("ring"))


@pytest.fixture
def saved(folder):
    shutil.copy(SAMPLES / "calls.csv", "calls.csv")
    analysis = sna_tui.load("calls.csv").run("pagerank").save("my.case")
    return analysis.verdict(RING[0], "watch").verdict(RING[1], "cleared")


def test_headless_writes_the_same_bytes_again_and_leaves_the_case_alone(sna, folder):
    line = "--demo --watchlist sample:watchlist --communities leiden --top 9 --explain"
    first = sna(f"{line} --case c.json")
    stamp = (folder / "c.json").stat().st_mtime_ns
    assert sna("--case c.json").out == first.out != sna("--case c.json --top 2").out
    assert [(path.name, path.stat().st_mtime_ns) for path in folder.iterdir()] == [
        ("c.json", stamp)
    ]


def test_a_table_that_needs_another_run_does_not_change_the_case(saved, sna, folder):
    before = (folder / "my.case").read_bytes()
    assert "conductance" in sna("--case my.case --table communities").table.columns
    assert (folder / "my.case").read_bytes() == before


def test_it_is_private_readable_json(saved, folder):
    assert (folder / "my.case").stat().st_mode & 0o777 == 0o600
    document = json.loads((folder / "my.case").read_text())
    assert document["version"] == 1
    assert [RING[0], "watch"] in document["recipe"]["decisions"]["verdicts"]


def test_its_folder_can_move(saved, sna, folder):
    expected = sna("--case my.case").out
    (folder / "elsewhere").mkdir()
    for name in ("my.case", "calls.csv"):
        shutil.move(name, "elsewhere")
    assert sna("--case elsewhere/my.case").out == expected


def test_moved_input_is_reported_and_can_be_named_again(saved, sna, folder):
    expected = sna("--case my.case").out
    shutil.move("calls.csv", "renamed.csv")
    ran = sna("--case my.case")
    assert ran.status == 1
    assert "has moved" in ran.err
    assert sna("renamed.csv --case my.case").out == sna("--case my.case").out == expected


def test_next_months_file_keeps_verdicts_and_shows_what_changed(saved, sna, folder):
    callers = sorted(planted("leader"))
    with (folder / "calls.csv").open("a") as stream:
        for caller in (*callers, RING[0], RING[1]):
            stream.write(f"{caller},newcomer,High,1,2024-04-01T10:00:00\n" * 20)
    ran = sna("--case my.case")
    assert (ran.status, ran.out) == (1, b"")
    assert "has changed" in ran.err
    changes = sna("calls.csv --case my.case --table changes").table
    assert changes.filter(change="new contact").select("node", "of").rows() == [
        ("newcomer", RING[0])
    ]
    assert changes.filter(change="new leader")["node"].to_list() == ["newcomer"]
    assert changes.row(1)[0] == "newcomer"
    assert sna("--case my.case --table changes").table.equals(changes)
    assert "R_pagerank" in sna("--case my.case").table.columns
    assert sna("--case my.case --table decisions").table["value"].to_list() == ["watch", "cleared"]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"verdicts"', '"verdictz"'), "verdictz"),
        (lambda text: text.replace('"watch"', '"guilty"'), "guilty"),
        (lambda text: text.replace('"name": "pagerank"', '"name": "os.system"'), "damaged"),
        (lambda text: text.replace('"unweighted": false', '"unweighted": [1]'), "unweighted"),
        (lambda text: text.replace('"matrix"', '"data": "a,b", "matrix"'), "data"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
    ],
)
def test_a_damaged_or_newer_case_is_refused_and_untouched(saved, sna, folder, damage, says):
    damaged = damage((folder / "my.case").read_text())
    (folder / "my.case").write_text(damaged)
    ran = sna("calls.csv --case my.case --rank degree")
    assert ran.status == 1
    assert says in ran.err
    assert (folder / "my.case").read_text() == damaged


def test_two_programs_cannot_overwrite_each_other(saved):
    other = sna_tui.open_case("my.case")
    saved.verdict(RING[2], "escalated")
    with pytest.raises(sna_tui.DataError, match="Another program"):
        other.verdict(RING[3], "cleared")
    assert other.table("decisions").height == 2
    assert sna_tui.open_case("my.case").table("decisions")["node"].to_list() == RING[:3]


def test_a_full_disk_confirms_nothing_and_loses_nothing(saved, folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = (folder / "my.case").read_bytes()
    with monkeypatch.context() as patch, pytest.raises(sna_tui.DataError, match="No space"):
        patch.setattr(os, "fsync", full)
        saved.verdict(RING[2], "escalated")
    assert (folder / "my.case").read_bytes() == before
    assert saved.table("decisions").height == 2
    assert saved.verdict(RING[2], "escalated").table("decisions").height == 3


def test_a_kill_at_any_moment_loses_nothing_confirmed(saved):
    script = f"""
import itertools, sna_tui
analysis = sna_tui.open_case("my.case")
for number in itertools.count():
    analysis.note({RING[0]!r}, str(number))
    print(number, flush=True)
"""
    moments = random.Random(1)
    for _ in range(8):
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
            first = process.stdout.readline()
            time.sleep(moments.uniform(0, 0.05))
            process.kill()
            confirmed = int((first + process.stdout.read()).split()[-1])
        decisions = Case("my.case").recipe.decisions
        assert int(dict(decisions.notes)[RING[0]]) in (confirmed, confirmed + 1)
        assert len(decisions.verdicts) == 2


def test_a_case_needs_files_and_is_never_an_output(saved, sna):
    write_edges("edges.csv", [("a", "b")])
    with pytest.raises(sna_tui.DataError, match="in memory"):
        sna_tui.load(saved.table("edges")).save("frame.case")
    assert sna("edges.csv --case new.json --out new.json").status == 2


def test_format_1_opens_whole(sna, folder):
    """The fixture stands for what users have stored. Never regenerate it."""
    shutil.copytree(FIXTURES / "format-1", "case")
    stored = (folder / "case/work.json").read_bytes()
    assert sna("--case case/work.json").out == (folder / "case/expected.csv").read_bytes()
    assert sna("--case case/work.json --table decisions").table.rows() == [
        ("ann", "verdict", "escalated"),
        ("bob", "verdict", "cleared"),
        ("cyd", "verdict", "watch"),
        ("ann", "note", "Ünïcode, and a comma"),
        ("dan", "community name", "The docks"),
        ("Ann", "merged into", "ann"),
        ("taxi", "excluded", None),
        ("eve", "not a service", None),
    ]
    assert (folder / "case/work.json").read_bytes() == stored
