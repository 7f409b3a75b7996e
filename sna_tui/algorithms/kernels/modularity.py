"""The loops of Louvain, Leiden and label propagation, on a symmetric graph without loops.

Which neighbour is in which community cannot be predicted, so the inner loops choose by arithmetic
and not by branches. `link` is all zeros between nodes.
"""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def"

import numpy as np

from sna_tui.algorithms.kernels.compile import inner, kernel


@inner
def _anywhere(first, last, salt):
    """An arbitrary slot to start a row at, so that ties do not always favour the smallest ID."""
    chance = np.uint64(np.uint32(salt * 2654435761))
    return np.uint32(first + (chance * np.uint32(last - first) >> np.uint64(32)))


@kernel
def move_nodes(rows, strength, scale, visits, waiting, community, total, link):
    """Move each waiting node of `visits` to the community that gains most. Returns the gain.

    `total` is each community's strength, and `scale` the resolution over the strength of all.
    Community n + v is kept for node v to leave to.
    """
    starts, neighbours, weights = rows
    gained = 0.0
    for node in visits:
        if not waiting[node]:
            continue
        first, last = starts[node], starts[node + 1]
        home = best = community[node]
        pull = strength[node] * scale
        total[home] -= strength[node]
        most = -np.inf
        slot = _anywhere(first, last, node + visits[0])
        for _ in range(first, last):
            # A link only grows, so the best partial sum is also the best whole one.
            other = community[neighbours[slot]]
            linked = link[other] = link[other] + weights[slot]
            gain = linked - pull * total[other]
            best = other if gain > most else best
            most = gain if gain > most else most
            slot = np.uint32(slot + 1) if slot + 1 < last else first
        if most < 0:
            spare = np.uint32(len(community) + node)
            if -pull * total[spare] > most:
                best, most = spare, -pull * total[spare]

        staying = link[home] - pull * total[home]
        # The margin keeps rounding from moving a node back and forth for ever.
        moves = most > staying + 1e-12 * (strength[node] + pull * total[home])
        best = best if moves else home
        gained += most - staying if moves else 0.0
        total[best] += strength[node]
        community[node], waiting[node] = best, False
        for slot in range(first, last):
            other = community[neighbours[slot]]
            link[other] = 0
            waiting[neighbours[slot]] |= moves & (other != best)
    return gained


@kernel
def refine_parts(rows, strength, scale, visits, community, alone, part, total, link, met):
    """Leiden's refinement: each node that is still alone joins the best part of its community."""
    starts, neighbours, weights = rows
    for node in visits:
        if not alone[node]:
            continue
        count = np.uint32(0)
        for slot in range(starts[node], starts[node + 1]):
            met[count] = slot
            count = np.uint32(count + (community[neighbours[slot]] == community[node]))
        best, most, pull = node, 0.0, strength[node] * scale
        place = _anywhere(np.uint32(0), count, node + visits[0])
        for _ in range(count):
            other = part[neighbours[met[place]]]
            linked = link[other] = link[other] + weights[met[place]]
            gain = linked - pull * total[other]
            best = other if gain > most else best
            most = gain if gain > most else most
            place = np.uint32(place + 1 if place + 1 < count else 0)
        for place in range(count):
            link[part[neighbours[met[place]]]] = 0
        total[node] -= strength[node]
        total[best] += strength[node]
        part[node], alone[best] = best, False


@kernel
def merge_rows(rows, group, members, link, met, degrees, merged, merged_weights):
    """Write one row for each group of `members`, which are sorted by group. Returns the length."""
    starts, neighbours, weights = rows
    count = seen = np.uint32(0)
    for place in range(len(members)):
        node = members[place]
        for slot in range(starts[node], starts[node + 1]):
            other = met[seen] = group[neighbours[slot]]
            seen = np.uint32(seen + 1)
            link[other] += weights[slot]
        own = group[node]
        if place + 1 == len(members) or group[members[place + 1]] != own:
            row_start = count
            link[own] = 0
            for slot in range(seen):
                other = merged[count] = met[slot]
                weight = merged_weights[count] = link[other]
                link[other] = 0
                count = np.uint32(count + (weight > 0))
            degrees[own] = count - row_start
            seen = np.uint32(0)
    return count


@kernel
def connected_parts(rows, community, part, found):
    """Name each connected part of a community by its first node. Returns the weight inside.

    `part` starts as every node's own number, and is a union-find forest until the last loop.
    """
    starts, neighbours, weights = rows
    inside = 0.0
    for node in range(len(community)):
        count = np.uint32(0)
        for slot in range(starts[node], starts[node + 1]):
            other = found[count] = neighbours[slot]
            if other > node:
                break
            same = community[other] == community[node]
            inside += weights[slot] * same
            count = np.uint32(count + same)
        root = np.uint32(node)
        for place in range(count):
            other = part[found[place]]
            if other != root:
                while part[other] != other:
                    part[other] = part[part[other]]
                    other = part[other]
                lower = other if other < root else root
                part[found[place]] = part[other] = part[root] = lower
                root = lower
    for node in range(len(community)):
        part[node] = part[part[node]]
    return inside
