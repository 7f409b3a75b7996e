"""Time every feature through the Python API, the command and the app, with peak memory.

Each cell is a fresh process. The API's figure is the feature alone, once the file is loaded. The
command's is the whole process. The app's runs from the last key to the answer on a real terminal;
for a reader, from the start to the ranked table.
"""

import argparse
import json
import sys
import tempfile
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks import inputs, screen_actions
from benchmarks.measuring import header, make_calls, peak_megabytes, row, whole_process
from benchmarks.terminal import COMMAND, Terminal
from sna_tui.algorithms.catalogue import ALGORITHMS
from sna_tui.algorithms.declaration import Kind
from sna_tui.export.formats import FORMATS
from sna_tui.recipe.command import flag_of
from sna_tui.recipe.runs import Run, joined

# Seeds that nothing was tuned on.
SIZES = {"small": ("--scale", 0.02, "--seed", 41), "large": ("--scale", 1, "--seed", 42)}
PARTS = ("readers", "algorithms", "outputs", "actions")
_LONGEST_SECONDS = 30
"""A method that expects to take longer is timed on a part of the network, as it would be used."""


@dataclass
class Feature:
    name: str
    files: list[str]
    reading: dict = field(default_factory=dict)
    focus: str = ""
    ready: dict = field(default_factory=dict)
    """The runs that stand before the clock starts, each with its list."""
    run: dict = field(default_factory=dict)
    output: dict = field(default_factory=dict)
    keys: tuple[str, ...] = ()
    """What to type in the app, the timed key, and the text that ends the wait."""

    def words(self, *runs):
        words = [
            *self.files,
            *flags(self.reading),
            *(["--focus", self.focus] if self.focus else []),
        ]
        for name, lists in (item for each in runs for item in each.items()):
            words += [flag_of(Run(name)), name, *flags(lists)]
        return words


def flags(options):
    for key, value in options.items():
        yield from [f"--{key.replace('_', '-')}", *([] if value is True else [value])]


def through_api(feature):
    """Runs in its own process, and prints the seconds."""
    from sna_tui import load

    started = time.perf_counter()
    analysis = load(*feature.files, **feature.reading)
    if feature.focus:
        analysis.focus(feature.focus)
    for name, lists in feature.ready.items():
        analysis.run(name, **lists)
    started = time.perf_counter() if feature.run or feature.output else started
    for name, lists in feature.run.items():
        analysis.run(name, **lists)
    if output := dict(feature.output):
        analysis.export(output.pop("out"), **output)
    print(time.perf_counter() - started)


def through_app(feature, folder):
    Path(feature.output.get("out", folder / "none")).unlink(missing_ok=True)
    with Terminal(*feature.words(feature.ready), cwd=folder) as terminal:
        terminal.wait_for("rank +node", timeout=300)
        seconds = time.perf_counter() - terminal.started
        if feature.keys:
            terminal.drain(0.5)
            screen_actions.prepared(terminal, feature.keys[0])
            seconds = terminal.press(*feature.keys[1:], timeout=600)
        return seconds, peak_megabytes(terminal.process.pid)


def measure(feature, folder):
    _, memory, printed = whole_process(
        [sys.executable, "-m", __spec__.name, "--api", json.dumps(asdict(feature))]
    )
    output = {"out": folder / "out.csv", "top": 2000} if not feature.output else feature.output
    words = [*feature.words(feature.ready, feature.run), *flags(output), "--headless", "--quiet"]
    figures = [(float(printed), memory), whole_process([*COMMAND, *words])[:2]]
    cells = [f"{s:.2f} s, {mb:,.0f} MB" for s, mb in [*figures, through_app(feature, folder)]]
    row(feature.name, *cells)


def readers(calls, folder, *_):
    for name, files, options in inputs.forms(calls, folder):
        yield Feature(name, list(map(str, files)), options)


def algorithms(calls, folder, watchlist, labels):
    import sna_tui

    analysis = sna_tui.load(calls).run("leiden")
    network = analysis._session.study.network
    sizes = dict(analysis.table("communities").select("community", "size").rows())
    small = min(sizes, key=lambda number: abs(sizes[number] - 300))
    for each in ALGORITHMS:
        cost = each.cost(network, **each.settings({}))
        lists = {Kind.WATCHLIST: {"watchlist": watchlist}, Kind.LABELS: {"labels": labels}}
        given = lists.get(each.kind, {})
        costly = cost.refusal or cost.seconds > _LONGEST_SECONDS
        part = [1, 2, 3, 4, 5] if given else [small]  # the first five hold the labels
        menu = {"--rank": "r", "--communities": "c", "--method": "a"}[flag_of(Run(each.name))]
        keys = ("c" if each.kind is Kind.CLIQUES else menu) + each.name + "\r"
        keys += "".join(f"{path}\r" for path in given.values()) + "\r" * bool(each.parameters)
        yield Feature(
            each.name + f" (on {sum(sizes[number] for number in part):,} nodes)" * bool(costly),
            [str(calls)],
            focus=f"leiden={joined(part)}" * bool(costly),
            ready={"strength" if each.name == "degree" else "degree": {}},
            run={each.name: given},
            keys=(keys[:-1], "\r", "is done"),
        )


def outputs(calls, folder, watchlist, _):
    ready = {"watchlist": {"watchlist": watchlist}, "pagerank": {}, "leiden": {}}
    down = "\x1b[B"
    for extension in FORMATS:
        out = str(folder / f"all{extension}")
        keys = (f"e{out}", "\r", "Exported")
        yield Feature(
            f"all nodes as {extension}", [str(calls)], ready=ready, output={"out": out}, keys=keys
        )
    out = str(folder / "why.csv")
    keys = (f"e{out}{down}2000{down * 3} ", "\r", "Exported")
    output = {"out": out, "top": 2000, "explain": True}
    yield Feature("2,000 explanations", [str(calls)], ready=ready, output=output, keys=keys)
    out = str(folder / "edges.csv")
    keys = (f"4e{out}", "\r", "Exported")
    output = {"out": out, "table": "edges"}
    yield Feature("all edges as .csv", [str(calls)], ready=ready, output=output, keys=keys)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--sizes", nargs="+", default=list(SIZES), choices=[*SIZES, "tenfold"])
    parser.add_argument("--data", type=Path, help="a folder in which generated inputs are kept")
    parser.add_argument("--api", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.api:
        return through_api(Feature(**json.loads(options.api)))
    whole_process([*COMMAND, "--compile"])
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            calls = make_calls(options.data or folder, *SIZES.get(size, ("--scale", 10)))
            watchlist, labels = map(str, inputs.lists(calls, folder))
            for part in (readers, algorithms, outputs):
                if part.__name__ in options.parts:
                    header(f"{part.__name__.capitalize()}, {size}", "API", "Command", "App")
                    for feature in part(calls, folder, watchlist, labels):
                        measure(feature, folder)
            if "actions" in options.parts:
                header(f"In the app, {size}", "Measured")
                for name, figure in screen_actions.actions(calls, watchlist, folder):
                    row(name, figure)
                for name, figure in screen_actions.link(calls) if size == "large" else ():
                    row(name, figure)
    return None


if __name__ == "__main__":
    main()
