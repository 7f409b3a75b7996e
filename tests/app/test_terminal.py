"""The real process on a real pseudo-terminal, as on a locked-down host over a slow link."""

import re
import signal
import subprocess
import sys

import pytest

from sna_tui.case import Case
from tests.support import SAMPLES

termios = pytest.importorskip("termios")
from benchmarks.terminal import COMMAND, Terminal  # noqa: E402

LEFT_SANE = (b"\x1b[?1049l", b"\x1b[?25h")


def started(*arguments, **settings):
    terminal = Terminal(*arguments, **settings)
    terminal.wait_for("R_pagerank")
    terminal.drain()
    return terminal


def is_sane(terminal):
    modes = termios.tcgetattr(terminal.slave)[3]
    tail = terminal.output[terminal.output.rindex(b"\x1b[?1049h") :]
    return (
        modes & termios.ECHO and modes & termios.ICANON and all(each in tail for each in LEFT_SANE)
    )


def test_no_terminal_or_a_dumb_one_gets_a_pointer_to_headless():
    piped = subprocess.run([*COMMAND, "--demo"], capture_output=True, stdin=subprocess.DEVNULL)
    assert piped.returncode == 2
    assert b"--headless" in piped.stderr
    with Terminal("--demo", env={"TERM": "dumb"}) as terminal:
        assert terminal.exit_status() == 2
        assert b"--headless" in terminal.output
        assert b"\x1b" not in terminal.output


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}])
def test_a_terminal_without_unicode_gets_ascii_everywhere(env):
    with started("sample:karate", "--communities", "leiden", env=env) as terminal:
        for keys, until in [("1", "Receipt"), ("2\r", "weight"), ("m", "pairs"), ("B", "Flow")]:
            terminal.press(keys, until)
        terminal.press("i", "How to read")
        terminal.drain()
    assert terminal.output.isascii()
    assert b"\\u" not in terminal.output
    assert b"??" not in terminal.output


def test_without_colour_the_cursor_row_is_reversed():
    with started("--demo", env={"NO_COLOR": "1"}) as terminal:
        assert re.search(rb"\x1b\[7[;m][^\x1b]* 1 +0808", terminal.output)


def test_a_slow_link_carries_nothing_while_idle_and_little_for_a_key():
    with started("--demo", "--communities", "leiden") as terminal:
        assert terminal.drain(1.2) == 0
        sent = 0
        for row in range(2, 42):
            before = len(terminal.output)
            terminal.press("j", f" {row} +0[78]")
            terminal.drain(0.03)
            sent += len(terminal.output) - before
        assert sent / 40 < 1500
        terminal.press("/", "Find")
        terminal.drain()
        assert terminal.drain(1.2) == 0


def test_the_keyboard_works_after_piped_input():
    with (SAMPLES / "calls.csv").open("rb") as piped, started("-", piped=piped) as terminal:
        terminal.press("G", "301 +07")
        terminal.send("q")
        assert terminal.exit_status() == 0
        assert is_sane(terminal)


def test_termination_leaves_the_terminal_sane():
    with started("--demo") as terminal:
        terminal.process.terminate()
        assert terminal.exit_status() == 128 + signal.SIGTERM
        assert is_sane(terminal)


@pytest.mark.parametrize("ending", ["hang-up", "kill"])
def test_what_the_screen_confirmed_survives(folder, ending):
    with started("--demo", "--case", "c.json") as terminal:
        terminal.press("E", "Saved")
        terminal.hang_up() if ending == "hang-up" else terminal.process.kill()
        assert terminal.exit_status() is not None
    assert len(Case("c.json").recipe.decisions.verdicts) == 1


def test_an_id_can_be_copied_without_the_clipboard_escape():
    with started("--demo") as terminal:
        terminal.press("Y", "Select the text above")
        assert re.search(rb"\n0808\d+\r\n", terminal.output)
        assert is_sane(terminal)
        terminal.press("\n", "R_pagerank")


def test_a_crash_exits_non_zero_and_shows_no_data():
    script = """
from sna_tui.cli import main
from sna_tui.screens.views.table import TableView
def fail(view):
    raise KeyError(view.node)
TableView.action_mark = fail
main()
"""
    with started("--demo", command=[sys.executable, "-c", script]) as terminal:
        terminal.send(" ")
        assert terminal.exit_status() == 1
        after = terminal.output.rpartition(LEFT_SANE[0])[2]
        assert b"KeyError" in after
        assert b"0808" not in after
        assert is_sane(terminal)
