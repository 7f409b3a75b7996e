"""The loops of Louvain, Leiden and label propagation, on a symmetric graph without loops.

Which neighbour brings a new community cannot be predicted, so lists are filled without a branch:
every candidate is written, and the end of the list moves on only if it counts.
"""

# mypy: disable-error-code="no-untyped-def"

import numpy as np

from sna_tui.algorithms.kernels.compile import kernel


@kernel
def move_nodes(
    starts,
    neighbours,
    weights,
    strength,
    scale,
    visits,
    waiting,
    community,
    total,
    within,
    link,
    met,
):
    """Move each waiting node of `visits` to the community that gains most. Returns the gain.

    `total` is each community's strength, and `scale` the resolution over the strength of all.
    Community n + v is kept for node v to leave to. `link` (zeros) and `met` are working space.

    With `within`, a coarser partition, this is Leiden's refinement: nodes start alone, only a
    lone node moves, and it stays inside its part of `within`.
    """
    refining = len(within) > 0
    gained = 0.0
    for node in visits:
        if not waiting[node]:
            continue
        waiting[node] = False
        first, last = starts[node], starts[node + 1]
        count = np.uint32(0)
        for slot in range(first, last):
            other = community[neighbours[slot]]
            met[count] = other
            count = np.uint32(count + (link[other] == 0))
            link[other] += weights[slot]

        home = best = community[node]
        pull = strength[node] * scale
        total[home] -= strength[node]
        staying = link[home] - pull * total[home]
        # The margin keeps rounding from moving a node back and forth for ever.
        most = staying + 1e-12 * (strength[node] + pull * total[home])
        # Starting at an arbitrary place keeps ties from always favouring the smallest ID.
        place = np.uint32((np.uint32((node + visits[0]) * 2654435761) * np.uint64(count)) >> 32)
        for _ in range(count):
            other = met[place]
            place = np.uint32(place + 1 if place + 1 < count else 0)
            gain = link[other] - pull * total[other]
            link[other] = 0
            if refining:
                gain = gain if within[other] == within[node] else staying
            best = other if gain > most else best
            most = gain if gain > most else most
        if most < 0 and not refining:
            spare = np.uint32(len(community) + node)
            if -pull * total[spare] > most:
                best, most = spare, -pull * total[spare]

        total[best] += strength[node]
        if best != home:
            community[node] = best
            gained += most - staying
            if refining:
                waiting[best] = False
            else:
                for slot in range(first, last):
                    waiting[neighbours[slot]] |= community[neighbours[slot]] != best
    return gained


@kernel
def merge_rows(starts, neighbours, weights, group, members, link, degrees, merged, merged_weights):
    """Write one row for each group of `members`, which are sorted by group. Returns the length."""
    count = row_start = np.uint32(0)
    for place in range(len(members)):
        node = members[place]
        for slot in range(starts[node], starts[node + 1]):
            other = group[neighbours[slot]]
            merged[count] = other
            count = np.uint32(count + (link[other] == 0))
            link[other] += weights[slot]
        own = group[node]
        if place + 1 == len(members) or group[members[place + 1]] != own:
            row_end, count = count, row_start
            for slot in range(row_start, row_end):
                other = merged[slot]
                merged[count] = other
                merged_weights[count] = link[other]
                link[other] = 0
                count = np.uint32(count + (other != own))
            degrees[own] = count - row_start
            row_start = count
    return count


@kernel
def connected_parts(starts, neighbours, weights, community, part, seen, queue):
    """Name each connected part of a community by its first node. Returns the weight inside."""
    inside = 0.0
    for origin in range(len(community)):
        if seen[origin]:
            continue
        own = community[origin]
        seen[origin] = True
        queue[0] = origin
        head, tail = np.uint32(0), np.uint32(1)
        while head < tail:
            node = queue[head]
            head = np.uint32(head + 1)
            part[node] = origin
            for slot in range(starts[node], starts[node + 1]):
                other = neighbours[slot]
                same = community[other] == own
                inside += weights[slot] * same
                queue[tail] = other
                tail = np.uint32(tail + (same > seen[other]))
                seen[other] |= same
    return inside
