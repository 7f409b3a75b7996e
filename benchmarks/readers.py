"""Time loading the call file, and the same rows in other forms, beyond the time to unpack."""

import tempfile
from collections import deque
from functools import partial
from pathlib import Path

from benchmarks.inputs import same_rows
from benchmarks.measuring import fastest, header, make_calls, row
from sna_tui.job import Job
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping
from sna_tui.reading.source import Source


def unpack(path):
    deque(Source(path).pieces(), maxlen=0)


def main():
    header("Form", "Load, s", "Unpacking, s", "The rest, over CSV")
    clean = None
    with tempfile.TemporaryDirectory() as folder:
        for name, files, options in same_rows(make_calls(folder), Path(folder)):
            path = str(files[0])
            seconds, dataset = fastest(partial(load, [Input(path, **options)], Shaping(), Job()))
            clean = clean or (seconds, dataset.network.edges)
            if not dataset.network.edges.equals(clean[1]):
                raise SystemExit(f"The {name} form gives another network.")
            unpacking = fastest(partial(unpack, path))[0] if Source(path).packed else 0
            row(
                name,
                f"{seconds:.2f}",
                f"{unpacking:.2f}",
                f"{(seconds - unpacking) / clean[0]:.2f}",
            )


if __name__ == "__main__":
    main()
