"""Counting each triangle once, from its corner of lowest rank."""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def, call-arg"

import numpy as np

from sna_tui.algorithms.kernels.bits import RUN, copy_run, fill_run
from sna_tui.algorithms.kernels.compile import kernel


@kernel
def orient(starts, neighbours, rank, later_starts, later):
    """Keep of each row the neighbours of higher rank. `later` needs spare room."""
    count = np.uint32(0)
    for node in range(len(rank)):
        own = rank[node]
        later_starts[node] = count
        for slot in range(starts[node], starts[node + 1]):
            other = neighbours[slot]
            later[count] = other
            count = np.uint32(count + (rank[other] > own))
    later_starts[len(rank)] = count


@kernel
def count_triangles(starts, later, low, high, marked, seconds, thirds, found, counts):
    """Add to `counts` the triangles whose lowest corner is in the range from `low` to `high`."""
    for node in range(np.uint32(low), np.uint32(high)):
        first, last = starts[node], starts[node + 1]
        if last - first < 2:
            continue
        # List every path of two links, then keep those that end at a neighbour.
        paths = np.uint32(0)
        for slot in range(first, last):
            second = later[slot]
            marked[second] = True
            onward, end = starts[second], starts[second + 1]
            while True:
                copy_run(thirds, paths, later, onward)
                fill_run(seconds, paths, second)
                if onward + RUN >= end:
                    break
                paths, onward = np.uint32(paths + RUN), np.uint32(onward + RUN)
            paths = np.uint32(paths + end - onward)
        count = np.uint32(0)
        for path in range(paths):
            found[count] = path
            count = np.uint32(count + marked[thirds[path]])
        for place in range(count):
            counts[seconds[found[place]]] += 1
            counts[thirds[found[place]]] += 1
        counts[node] += count
        for slot in range(first, last):
            marked[later[slot]] = False
