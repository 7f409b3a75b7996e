"""What a locked-down host asks of the command."""

import ast
import os
import signal
import subprocess
import sys

import pytest

from benchmarks.terminal import COMMAND
from tests.support import ROOT, write_edges

POSIX_ONLY = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "resource", "termios", "tty"}


def test_the_source_imports_nothing_that_only_posix_has():
    imported = set()
    for path in (ROOT / "sna_tui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert "polars" in imported
    assert not imported & POSIX_ONLY


def test_a_whole_job_opens_no_socket_and_writes_only_where_it_is_asked(folder):
    script = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
from sna_tui.cli import main
main()
"""
    for name in ("home", "temporary"):
        (folder / name).mkdir()
    places = {"HOME": str(folder / "home"), "TMPDIR": str(folder / "temporary")}
    line = "--demo --headless --communities leiden --watchlist sample:watchlist --out a.xlsx"
    ran = subprocess.run(
        [sys.executable, "-c", script, *line.split()], capture_output=True, env=os.environ | places
    )
    assert (ran.returncode, ran.stdout) == (0, b"")
    written = [path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".nbc"]
    assert written == ["a.xlsx"]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
@pytest.mark.parametrize(
    ("before", "flags"),
    [("", "--threads 1"), ("os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])", "")],
)
def test_threads_are_bounded_by_the_option_and_by_the_cpus_allowed(before, flags):
    script = f"""
import os
{before}
from sna_tui import cli, threads
job = "--demo --headless --quiet --labels sample:labels --method skipgram --out {os.devnull}"
cli.run(f"{{job}} {flags}".split())
import polars, threadpoolctl
pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
print({{threads.count(), polars.thread_pool_size(), *pools}})
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"{1}\n"


def test_an_interrupt_ends_with_130_and_leaves_no_file(folder):
    write_edges("ring.csv", [(n, (n + step) % 60_000) for n in range(60_000) for step in (1, 7)])
    line = "ring.csv --headless --rank betweenness --exact --out a.csv"
    with subprocess.Popen([*COMMAND, *line.split()], stderr=subprocess.PIPE) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(2)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert b"Traceback" not in process.stderr.read()
    assert [path.name for path in folder.iterdir()] == ["ring.csv"]


def test_pictures_without_a_home_leave_no_advice_and_no_folder(folder):
    (folder / "temporary").mkdir()
    ours = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "MPL"))}
    places = {"HOME": os.devnull, "TMPDIR": str(folder / "temporary")}
    line = "sample:karate --headless --quiet --out a.svg"
    ran = subprocess.run([*COMMAND, *line.split()], capture_output=True, env=ours | places)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert not list((folder / "temporary").iterdir())
