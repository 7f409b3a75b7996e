"""Time loading a call file, and the same rows in other forms.

    python -m benchmarks.readers CALLS.csv

Each form should load within twice the time of the clean file, beyond the time to unpack.
"""

import argparse
import gzip
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import polars as pl
import zstandard

from sna_tui.job import Job
from sna_tui.network import Network
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping
from sna_tui.reading.source import Source


def forms(clean: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """Write one form at a time, under one name, to spare the disk."""
    text, path = clean.read_bytes(), folder / "calls"
    rows = pl.read_csv(text, infer_schema=False)
    writers: dict[str, Callable[[], object]] = {
        "gzip": lambda: path.write_bytes(gzip.compress(text, compresslevel=1)),
        "zstd": lambda: path.write_bytes(zstandard.compress(text)),
        "space-separated": lambda: path.write_bytes(text.replace(b",", b" ")),
        "title rows": lambda: path.write_bytes(b"Calls, March\n\n" + text),
        "Parquet": lambda: rows.write_parquet(path),
        "quoted, CRLF": lambda: rows.write_csv(path, quote_style="always", line_terminator="\r\n"),
    }
    yield "clean", clean
    for name, write in writers.items():
        write()
        yield name, path


def fastest(work: Callable[[Path], object], path: Path, repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(path)
        times.append(time.perf_counter() - start)
    return min(times)


def network_in(path: Path) -> Network:
    return load([Input(str(path))], Shaping(), Job()).network


def unpack(path: Path) -> None:
    for _ in Source(str(path)).pieces():
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()

    expected, clean = network_in(args.calls), None
    print("| Form | Load, s | Unpacking, s | Rest, times the clean file |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, path in forms(args.calls, Path(folder)):
            if not network_in(path).edges.equals(expected.edges):
                raise SystemExit(f"The {name} form gives another network.")
            seconds = fastest(network_in, path, args.repeats)
            unpacking = fastest(unpack, path, args.repeats) if Source(str(path)).packed else 0.0
            clean = clean or seconds
            ratio = (seconds - unpacking) / clean
            print(f"| {name} | {seconds:.2f} | {unpacking:.2f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
