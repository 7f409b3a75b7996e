"""The run without a screen: data to standard output, all else to standard error."""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sna_tui.algorithms.warm import warm_meanwhile
from sna_tui.analysis.session import Session, check_target
from sna_tui.analysis.summary import notes, summary
from sna_tui.case import Case
from sna_tui.files import check_writable, standard_output
from sna_tui.job import Job
from sna_tui.recipe.model import Recipe
from sna_tui.text import visible

_CLEAR_LINE = "\r\x1b[K"


def run(
    recipe: Recipe,
    case: Case | None,
    named: tuple[str, ...],
    *,
    out: Path | None,
    as_summary: bool,
    quiet: bool,
) -> None:
    live = not quiet and sys.stderr.isatty()

    def say(*lines: str) -> None:
        for line in () if quiet else lines:
            print(_CLEAR_LINE * live + visible(line), file=sys.stderr)

    if out:
        check_target(out, recipe, case)
        check_writable(out)
    job = Job(on_notice=say)
    warm_meanwhile(run.name for run in recipe.runs)
    with _progress(job, live):
        session = Session(recipe, job, case, named)
        say(*session.study.receipt, *notes(session.study))
        if session.recipe.earlier != recipe.earlier:
            say("The case now points at other input. --table changes shows what has changed.")
        if out:
            say(*session.export(recipe.selection, out, job), f"Wrote {out}.")
    with standard_output() as stream:
        if as_summary:
            stream.write(json.dumps(summary(session.study), indent=2).encode() + b"\n")
        elif not out:
            say(*session.write(recipe.selection, stream, ".csv", job))


@contextmanager
def _progress(job: Job, live: bool) -> Iterator[None]:
    done = threading.Event()

    def draw() -> None:
        while not done.wait(0.5):
            share = "" if job.fraction is None else f" {job.fraction:.0%}"
            print(
                _CLEAR_LINE + visible(job.title + share)[:78], end="", file=sys.stderr, flush=True
            )
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)

    drawing = threading.Thread(target=draw, daemon=True)
    if live:
        drawing.start()
    try:
        yield
    finally:
        done.set()
        if live:
            drawing.join()
