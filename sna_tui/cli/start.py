"""From the options to a Recipe, and on to the app or the headless run."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from sna_tui import __version__, samples, threads
from sna_tui.algorithms.catalogue import ALGORITHMS
from sna_tui.algorithms.declaration import Kind
from sna_tui.case import Case
from sna_tui.errors import DataError, UsageError
from sna_tui.reading.options import Input
from sna_tui.recipe.command import RUN_FLAGS, flag_of, with_files, with_flags, with_runs
from sna_tui.recipe.flags import PARAMETERS
from sna_tui.recipe.model import SCORING, Recipe
from sna_tui.recipe.runs import Run
from sna_tui.recipe.selection import TABLES


def start(options: dict[str, Any]) -> int:
    if options.get("threads", 1) < 1:
        raise UsageError("--threads takes a whole number from 1.")
    threads.limit(options.get("threads"))
    if answer := _answer(options):
        print(answer)
        return 0
    headless = options.get("headless", False)
    if not headless:
        _check_terminal(options)
    case = Case(options["case"]) if "case" in options else None
    recipe = recipe_of(options, case)
    if not recipe.inputs and (headless or case):
        lacking = f"There is no case {case.path} yet. " if case else ""
        raise UsageError(f"{lacking}Name a file to read, or - for standard input, or try --demo.")
    named = tuple(path for path in recipe.paths if path in _texts(options))
    out = Path(options["out"]) if options.get("out", "-") != "-" else None
    if headless:
        from sna_tui.headless import run

        quiet, as_summary = "quiet" in options, "summary" in options
        run(recipe, case, named, out=out, as_summary=as_summary, quiet=quiet)
        return 0
    from sna_tui.app import open_app

    mouse = "no_mouse" not in options
    return open_app(recipe, case, named, out=out, ascii_only="ascii" in options, mouse=mouse)


def _answer(options: dict[str, Any]) -> str | None:
    """The output of the options that need no data."""
    if "version" in options:
        return f"sna-tui {__version__}"
    if "list_tables" in options:
        return "\n".join(f"{name:<12} {about}" for name, about in TABLES.items())
    if "list_algorithms" in options:
        lines = []
        for flag in RUN_FLAGS:
            lines.append(flag)
            for each in (each for each in ALGORITHMS if flag_of(Run(each.name)) == flag):
                lines.append(f"  {each.name:<18} {each.question}")
                if each.parameters:
                    lines.append(f"{'':<21}{' '.join(p.flag for p in each.parameters)}")
        return "\n".join(lines)
    if "compile" in options:
        from sna_tui.algorithms.warm import compile_ahead

        if (folder := compile_ahead()) is None:
            raise DataError(
                "No safe folder can be written, so the kernels were not kept. Run this as the "
                "owner of the installation, or set NUMBA_CACHE_DIR to a folder of your own."
            )
        return f"The kernels are compiled and kept in {folder}."
    return None


def recipe_of(options: dict[str, Any], case: Case | None) -> Recipe:
    files = [samples.DEMO] * ("demo" in options) + list(options.get("files", ()))
    if files.count("-") > 1:
        raise UsageError("Standard input can be read only once. Give - once.")
    recipe = with_flags(with_files((case and case.recipe) or Recipe(), files), options)
    shared = {
        name: parameter.checked(options[f"parameter_{name}"])
        for name, parameter in PARAMETERS.items()
        if f"parameter_{name}" in options
    }
    recipe = with_runs(recipe, options, shared)
    if not ("headless" in options or (case and case.recipe) or recipe.has(*SCORING)):
        recipe = recipe.having(Kind.RANKING)  # the app opens on a ranked table
    for name in sorted(shared.keys() - {"seed"}):
        if not any(name in run.settings for run in recipe.runs):
            takers = ", ".join(
                each.name for each in ALGORITHMS if PARAMETERS[name] in each.parameters
            )
            print(
                f"{PARAMETERS[name].flag} has no effect here; it is for {takers}.", file=sys.stderr
            )
    return replace(recipe, inputs=tuple(map(_with_piped_bytes, recipe.inputs)))


def _with_piped_bytes(given: Input) -> Input:
    """A pipe can be read only once, and exclusions and source rows read the input again."""
    if given.path != "-":
        is_pipe = os.path.exists(given.path) and Path(given.path).is_fifo()  # noqa: PTH110
        return replace(given, data=Path(given.path).read_bytes()) if is_pipe else given
    if sys.stdin is None or sys.stdin.isatty():
        raise UsageError("- reads standard input, but nothing is piped in. Name a file.")
    return replace(given, data=sys.stdin.buffer.read())


def _texts(options: dict[str, Any]) -> set[object]:
    given = (value if isinstance(value, list | tuple) else [value] for value in options.values())
    texts: set[object] = {each for values in given for each in values}
    texts |= {str(text).removeprefix("file=") for text in texts}
    return texts | {samples.DEMO} if "demo" in options else texts


def _check_terminal(options: dict[str, Any]) -> None:
    keyboard = sys.stdin is not None and (sys.stdin.isatty() or "-" in options.get("files", ()))
    screen = all(stream.isatty() for stream in (sys.stdout, sys.stderr))
    if not (keyboard and screen) or os.environ.get("TERM") == "dumb":
        raise UsageError(
            "The app needs a terminal that can draw, and there is none here. "
            "Add --headless to write the table instead (over SSH, try ssh -t)."
        )
    if "summary" in options:
        raise UsageError("--summary prints JSON in place of a screen. Add --headless.")
