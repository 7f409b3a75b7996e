"""Keys on a real terminal: how long each takes to answer, and what the link carries."""

import time

from benchmarks.measuring import peak_megabytes
from benchmarks.terminal import Terminal

ESC = "\x1b[27u"
"""A bare escape byte would make the app wait to see whether more follows."""


def answered(terminal, keys, until=None, quiet=0.25):
    """Seconds from the keys to the text, or else to the last byte that they caused."""
    if until:
        seconds = terminal.press(keys, until, timeout=120)
        terminal.drain(quiet)
        return seconds
    started = last = time.perf_counter()
    terminal.send(keys)
    while terminal.read(quiet if last > started else 5):
        last = time.perf_counter()
    return last - started


def prepared(terminal, keys):
    terminal.send(keys)
    terminal.drain(0.4)


def _ms(seconds):
    return f"{seconds * 1000:,.0f} ms"


def actions(calls, watchlist, folder, size=(80, 24)):
    """Yields the name of each action, and its time."""
    case = folder / f"actions-{time.time_ns()}.json"
    with Terminal(calls, size=size) as terminal:
        terminal.wait_for("sna-tui")
        yield "first frame", _ms(time.perf_counter() - terminal.started)
        terminal.wait_for("R_pagerank", timeout=600)
        yield "leaders on screen", _ms(time.perf_counter() - terminal.started)
    words = [calls, "--case", case, "--watchlist", watchlist, "--rank", "pagerank"]
    with Terminal(*words, "--communities", "leiden", size=size) as terminal:
        terminal.wait_for("A_watchlist", timeout=600)
        terminal.drain(2)
        for name, before, keys, until in _STEPS:
            if before:
                prepared(terminal, before)
            yield name, _ms(answered(terminal, keys, until))
        yield "peak memory", f"{peak_megabytes(terminal.process.pid):,.0f} MB"


# Each is a name, the keys that lead there, the keys that are timed, and the text that ends it.
_STEPS = (
    ("cursor down", "", "j", None),
    ("to the last row", "", "G", None),
    ("sort by score", "", "[", None),
    ("sort by ID", "h", "]", None),
    ("search", "l]/FFFF", "\r", None),
    ("filter", "fhops > 0", "\r", None),
    ("verdict", "", "E", None),
    ("undo", "", "u", None),
    ("explain a score", "", "w", "share"),
    ("paths between two nodes", "", "\r", "common contact|shortest path"),
    ("source rows of a link", "j", "\r", "Subscriber_A"),
    ("open a neighbourhood", "2", "\r", None),
    ("expand a contact", "j", "l", None),
    ("map of a neighbourhood", "", "m", "pairs"),
    ("jump: open", "2", "@", None),
    ("jump: type a letter", "", "A", None),
    ("menu of rankings", ESC, "r", "PageRank"),
    ("histogram", ESC, "H", None),
    ("overview", "", "1", "Receipt"),
    ("dropped rows", "", "\r", "reason"),
    ("communities", "", "3", "conductance"),
    ("members", "", "\r", None),
    ("heat map", "", "B", "between"),
    ("map of the network", "2", "m", "communities|pairs"),
    ("links", "", "4", "source"),
    ("sort links by ID", "hh", "]", None),
    ("search links", "/FFFF", "\r", None),
    ("focus on a community", "3", "F", "part alone"),
    ("leave the focus", "", ESC, "no focus"),
    ("service numbers", "6", "\r", "returned"),
    ("exclude and recompute", "", "x", "Saved"),
)


def link(calls):
    """Yields what the link carries, and the seconds to cancel."""
    for size in ((80, 24), (160, 50)):
        with Terminal(calls, "--communities", "leiden", size=size) as terminal:
            terminal.wait_for("R_pagerank", timeout=600)
            terminal.drain(1)
            for view, keys, cursor in (
                ("table", "", "j"),
                ("tree", "g\r", "j"),
                ("map", "j.m", "ljhk"),
            ):
                prepared(terminal, keys)
                terminal.drain(1)
                before = len(terminal.output)
                for key in (cursor * 60)[:60]:
                    answered(terminal, key, quiet=0.2)
                sent = (len(terminal.output) - before) / 60
                yield f"bytes a cursor key, {view} at {size[0]}x{size[1]}", f"{sent:,.0f}"
    with Terminal(calls) as terminal:
        terminal.wait_for("R_pagerank", timeout=600)
        terminal.drain(1)
        yield "bytes in 3 idle seconds", terminal.drain(3)
        prepared(terminal, "rbetweenness\r")
        terminal.press("\r", "Cancel")
        before, end = len(terminal.output), time.perf_counter() + 3
        while time.perf_counter() < end:
            terminal.read(0.05)
        yield "bytes a second during a run", f"{(len(terminal.output) - before) / 3:,.0f}"
        yield "cancel a run", _ms(terminal.press("\x03", "Cancelled"))
