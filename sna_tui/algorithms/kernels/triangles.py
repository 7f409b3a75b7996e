"""Counting each triangle once, from its corner of lowest rank."""

# mypy: disable-error-code="no-untyped-def"

import numpy as np

from sna_tui.algorithms.kernels.compile import kernel


@kernel
def orient(starts, neighbours, rank, later_starts, later):
    """Keep of each row the neighbours of higher rank. `later` needs one spare place."""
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
def count_triangles(starts, later, low, high, marked, found, counts):
    """Add to `counts` the triangles whose lowest corner is in the range from `low` to `high`."""
    for node in range(np.uint32(low), np.uint32(high)):
        first, last = starts[node], starts[node + 1]
        if last - first < 2:
            continue
        for slot in range(first, last):
            marked[later[slot]] = True
        for slot in range(first, last):
            second = later[slot]
            count = np.uint32(0)
            for onward in range(starts[second], starts[second + 1]):
                third = later[onward]
                found[count] = third
                count = np.uint32(count + marked[third])
            for place in range(count):
                counts[found[place]] += 1
            counts[second] += count
            counts[node] += count
        for slot in range(first, last):
            marked[later[slot]] = False
