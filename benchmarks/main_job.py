"""The main job as a whole process, side by side with the peer script; and the time to start."""

import argparse
import json
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measuring import SHARED, header, make_calls, row, whole_process
from benchmarks.terminal import COMMAND

JOB = ["--headless", "--quiet", "--rank", "pagerank", "--communities", "leiden", "--top", "2000"]


def medians(runs):
    return median(run[0] for run in runs), median(run[1] for run in runs)


def igraph_modularity(calls):
    import igraph

    import sna_tui

    edges = sna_tui.load(calls, directed=False).table("edges").select("source", "target", "weight")
    graph = igraph.Graph.TupleList(edges.iter_rows(), weights=True)
    random.seed(1)
    found = graph.community_leiden("modularity", weights="weight")
    return graph.modularity(found, weights="weight")


def side_by_side(calls, folder, repeats):
    ours = [*COMMAND, calls, *JOB, "--out", folder / "ours.csv", "--summary"]
    peer = [sys.executable, SHARED / "tools" / "peer_job.py", calls, folder / "peer.csv"]
    summary = json.loads(whole_process(ours)[2])
    runs = [(whole_process(ours), whole_process(peer)) for _ in range(repeats)]
    (seconds, memory), (peer_seconds, peer_memory) = map(medians, zip(*runs, strict=True))
    header("Main job", "Seconds", "Peak MB", "Modularity")
    row(
        "sna-tui",
        f"{seconds:.2f}",
        f"{memory:.0f}",
        f"{summary['runs']['leiden']['modularity']:.4f}",
    )
    row("Polars and NetworKit", f"{peer_seconds:.2f}", f"{peer_memory:.0f}", "")
    row("igraph's Leiden", "", "", f"{igraph_modularity(calls):.4f}")
    inside = ", ".join(f"{name} {run['seconds']:.2f} s" for name, run in summary["runs"].items())
    print(f"\n{peer_seconds / seconds:.1f} times as fast. Of our time: {inside}.")


def scaling(files, folder):
    header("Input", "Rows", "Pairs", "Seconds", "Peak MB")
    for file in files:
        seconds, memory, printed = whole_process(
            [*COMMAND, file, *JOB, "--out", folder / "o.csv", "--summary"]
        )
        summary = json.loads(printed)
        rows, pairs = summary["rows"]["read"], summary["edges"]
        row(file.name, f"{rows:,}", f"{pairs:,}", f"{seconds:.2f}", f"{memory:,.0f}")


def starting(folder, repeats):
    header("Command", "Seconds")
    for words in ("--help", "--version", "--demo --headless --quiet --top 5"):
        runs = [whole_process([*COMMAND, *words.split()]) for _ in range(repeats)]
        row(f"`{words}`", f"{medians(runs)[0]:.2f}")
    from sna_tui.algorithms.catalogue import ALGORITHMS
    from sna_tui.recipe.command import flag_of
    from sna_tui.recipe.runs import Run

    first_results = {}
    for name in (algorithm.name for algorithm in ALGORITHMS):
        flag = flag_of(Run(name))
        words = ["sample:karate", "--headless", "--quiet", flag, name]
        if flag == "--method":
            words += ["--watch", "1", "--watch", "2", "--label", "1,a", "--label", "34,b"]
        empty = os.environ | {"NUMBA_CACHE_DIR": tempfile.mkdtemp(dir=folder)}
        first_results[name] = whole_process([*COMMAND, *words], env=empty)[0]
    slowest = max(first_results, key=first_results.get)
    row(
        f"Slowest first result with an empty kernel cache ({slowest})",
        f"{first_results[slowest]:.2f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", default=["peer", "start", "scale"], help="peer, start, scale"
    )
    parser.add_argument("--data", type=Path, help="a folder in which generated inputs are kept")
    parser.add_argument("--also", type=Path, nargs="*", default=[], help="more inputs to scale to")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, data = Path(scratch), options.data or scratch
        if "peer" in options.parts:
            side_by_side(make_calls(data), folder, options.repeats)
        if "start" in options.parts:
            starting(folder, options.repeats)
        if "scale" in options.parts:
            scaling([make_calls(data), make_calls(data, "--scale", 10), *options.also], folder)


if __name__ == "__main__":
    main()
