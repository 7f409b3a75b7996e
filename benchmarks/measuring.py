"""What the benchmarks share: their data, whole-process timing and Markdown tables."""

import os
import subprocess
import sys
import time
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"


def make_calls(folder, *options):
    """Write a call file with the shared generator, unless this folder has it already."""
    path = Path(folder) / f"calls{''.join(map(str, options)).replace('--', '-')}.csv"
    if not path.exists():
        generator = [sys.executable, SHARED / "tools" / "make_calls.py", path]
        subprocess.run([*generator, *map(str, options)], check=True)
    return path


def peak_megabytes(usage):
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def whole_process(command, **settings):
    """Its seconds, its peak memory in MB, and what it printed."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, **settings)
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds, process.returncode = time.perf_counter() - started, status
    if status:
        raise RuntimeError(f"{command} failed")
    return seconds, peak_megabytes(usage), printed


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
