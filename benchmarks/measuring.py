"""What the benchmarks share: their data, whole-process timing and Markdown tables. Linux only."""

import math
import re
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


# A process inherits the peak memory of its parent, so a small one stands between.
_WATCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - started} {usage.ru_maxrss / 1024}", end="")
sys.exit(bool(status))
"""


def whole_process(command, **settings):
    """Its seconds, its peak memory in MB, and what it printed."""
    watched = [sys.executable, "-S", "-c", _WATCHER, *map(str, command)]
    ran = subprocess.run(watched, stdout=subprocess.PIPE, check=True, **settings)
    printed, _, figures = ran.stdout.rpartition(b"\n")
    return *map(float, figures.split()), printed


def peak_megabytes(pid="self"):
    """Of a running process."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def fastest(call, repeats=5, budget=math.inf):
    """The least time of as many calls as fit the budget, and the last result."""
    times = []
    while len(times) < repeats and sum(times) < budget:
        started = time.perf_counter()
        outcome = call()
        times.append(time.perf_counter() - started)
    return min(times), outcome


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
