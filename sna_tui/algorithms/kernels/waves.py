"""Breadth-first search from 512 sources at once, with one bit for each source at every node."""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def, assignment, call-arg, var-annotated"

import numpy as np

from sna_tui.algorithms.kernels.bits import add_set, move_news
from sna_tui.algorithms.kernels.compile import kernel


@kernel
def cluster(starts, neighbours, size, order, border, state):
    """Order the nodes so that each run of `size` lies close together, and each component in one.

    `state` starts as zeros, and is 1 for a node on the border and 2 for one that is placed.
    """
    placed = 0
    for origin in range(len(order)):
        border[0] = origin
        next_seed, seeds = 0, 1
        while next_seed < seeds:
            seed = border[next_seed]
            next_seed += 1
            if state[seed] == 2:
                continue
            head, full = placed, (placed // size + 1) * size
            order[placed], state[seed] = seed, 2
            placed += 1
            while head < placed:
                node = order[head]
                head += 1
                for slot in range(starts[node], starts[node + 1]):
                    other = neighbours[slot]
                    if state[other] < 2 and placed < full:
                        order[placed], state[other] = other, 2
                        placed += 1
                    elif state[other] == 0:
                        border[seeds], state[other] = other, 1
                        seeds += 1


@kernel
def spread(starts, neighbours, seen, arrived, news, front, touched, listed, count, hops, totals):
    """Advance the `count` nodes of `front`, which are `hops` away, for one slice of work.

    Row i of `news` holds the sources that have just reached front[i]. Each source adds 1, its
    distance and the inverse to the node's row of `totals`. Returns the new `count` and `hops`.
    """
    work = 0
    while count and work < 2_000_000:
        hops += 1
        reached = np.uint32(0)
        for place in range(count):
            node = front[place]
            first, last = starts[node], starts[node + 1]
            work += 2 + np.int64(last - first)
            for slot in range(first, last):
                other = neighbours[slot]
                add_set(arrived, other, news, np.uint32(place))
                touched[reached] = other
                reached = np.uint32(reached + (not listed[other]))
                listed[other] = True
        inverse = 1 / hops
        count = 0
        for place in range(reached):
            node = touched[place]
            listed[node] = False
            sources = move_news(arrived, node, seen, node, news, np.uint32(count))
            front[np.uint32(count)] = node
            count += sources > 0
            totals[node, 0] += sources
            totals[node, 1] += sources * hops
            totals[node, 2] += sources * inverse
    return count, hops
