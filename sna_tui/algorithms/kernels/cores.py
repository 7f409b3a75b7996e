"""Peeling a graph into its k-cores."""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def, assignment"

import numpy as np

from sna_tui.algorithms.kernels.compile import kernel


@kernel
def peel(starts, neighbours, degree, core, order, left):
    """Remove nodes by rising degree, each lowering the degree of the nodes in its row.

    Fills `core`, and `order` (one longer than the nodes) with the order of removal. `left` starts
    as every node. A removed node's degree falls on below the level, so it is never queued again.
    """
    head = tail = np.uint32(0)
    remaining = len(left)
    level = 0
    while remaining:
        kept = np.uint32(0)
        for node in left[:remaining]:
            order[tail] = left[kept] = node
            tail = np.uint32(tail + (degree[node] == level))
            kept = np.uint32(kept + (degree[node] > level))
        remaining = kept
        while head < tail:
            node = order[head]
            head = np.uint32(head + 1)
            core[node] = level
            for slot in range(starts[node], starts[node + 1]):
                other = neighbours[slot]
                lowered = degree[other] - 1
                degree[other] = lowered
                order[tail] = other
                tail = np.uint32(tail + (lowered == level))
        level += 1
