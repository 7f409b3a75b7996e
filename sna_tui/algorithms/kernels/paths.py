"""All shortest paths from one source after another.

A graph is a tuple (starts, stops, neighbours, edges, lengths): where each row starts and stops,
and for each slot the neighbour, the number of the edge and its length. Without `lengths`, paths
count hops. `ahead` follows the links and `behind` goes against them.

A search lists the nodes that it reaches in `order`, nearest first, and the links that lie on
shortest paths in `tails`, `heads` and `used`, so that every later pass is one flat loop.
"""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def, assignment, call-arg"

import math

import numpy as np

from sna_tui.algorithms.kernels.bits import RUN, copy_run, fill_run
from sna_tui.algorithms.kernels.compile import inner, kernel

TIE = 1e-12
"""Lengths that differ by less than this share are equal, as 0.1 + 0.2 and 0.3 should be."""


@inner
def _by_hops(ahead, behind, source, order, distance, seen, tails, heads, used, staged):
    """Breadth-first search. Rows are copied to `staged` in batches, and sifted without a branch."""
    staged_nodes, staged_others, staged_edges = staged
    by_edge = len(ahead[3]) > 0
    order[0], distance[source], seen[source] = source, 0, True
    low, high, links = np.uint32(0), np.uint32(1), np.uint32(0)
    outward, inward, hops = 0, len(ahead[2]) + 2 * len(seen), 0.0
    while low < high:
        # Late in a search it is cheaper to look back from the few nodes that are left.
        back = outward > inward
        starts, stops, neighbours, edges, _ = behind if back else ahead
        nodes, others = (heads, tails) if back else (tails, heads)
        place, end, begun = low, high, links
        if back:
            place = high
            for unseen in range(len(seen)):
                order[end] = unseen
                end = np.uint32(end + (not seen[unseen]))
        while place < end:
            count = np.uint32(0)
            while place < end and count < 1024:
                node = order[place]
                place = np.uint32(place + 1)
                slot, stop = starts[node], stops[node]
                while True:
                    fill_run(staged_nodes, count, node)
                    copy_run(staged_others, count, neighbours, slot)
                    if by_edge:
                        copy_run(staged_edges, count, edges, slot)
                    if slot + RUN >= stop:
                        break
                    count, slot = np.uint32(count + RUN), np.uint32(slot + RUN)
                count = np.uint32(count + stop - slot)
            for link in range(count):
                other = others[links] = staged_others[link]
                nodes[links] = staged_nodes[link]
                if by_edge:
                    used[links] = staged_edges[link]
                links = np.uint32(links + (seen[other] == back))
        low = high
        for link in range(begun, links):
            node = order[high] = heads[link]
            high = np.uint32(high + (not seen[node]))
            seen[node] = True
        outward = 0
        hops += 1
        for place in range(low, high):
            node = order[place]
            distance[node] = hops
            outward += np.int64(ahead[1][node] - ahead[0][node])
            inward -= np.int64(behind[1][node] - behind[0][node])
    return high, links


@inner
def _by_length(ahead, source, order, distance, seen, keys, queued):
    """Dijkstra's search, with a binary heap in `keys` and `queued`. Distances start infinite."""
    starts, stops, neighbours, _, lengths = ahead
    keys[1], queued[1], distance[source] = 0, source, 0
    size, reached = np.uint32(1), np.uint32(0)
    while size:
        node, key, last = queued[1], keys[size], queued[size]
        keys[size] = math.inf
        size = np.uint32(size - 1)
        place = np.uint32(1)
        while 2 * place <= size:
            child = np.uint32(2 * place + (keys[2 * place + 1] < keys[2 * place]))
            if keys[child] >= key:
                break
            keys[place], queued[place], place = keys[child], queued[child], child
        keys[place], queued[place] = key, last
        if seen[node]:
            continue
        order[reached], seen[node] = node, True
        reached = np.uint32(reached + 1)
        for slot in range(starts[node], stops[node]):
            other, key = neighbours[slot], distance[node] + lengths[slot]
            if key < distance[other]:
                distance[other] = key
                size = place = np.uint32(size + 1)
                while place > 1 and keys[place >> 1] > key:
                    parent = np.uint32(place >> 1)
                    keys[place], queued[place], place = keys[parent], queued[parent], parent
                keys[place], queued[place] = key, other
    return reached


@inner
def _shortest_links(ahead, reached, distance, seen, tails, heads, used):
    """Links only lead to nodes that were settled later, so rounding cannot close a cycle."""
    starts, stops, neighbours, edges, lengths = ahead
    links = np.uint32(0)
    for node in reached:
        seen[node] = False
        for slot in range(starts[node], stops[node]):
            other = neighbours[slot]
            tails[links], heads[links] = node, other
            if len(edges):
                used[links] = edges[slot]
            shortest = distance[node] + lengths[slot] <= distance[other] * (1 + TIE)
            links = np.uint32(links + (shortest & seen[other]))
    return links


@kernel
def add_distances(ahead, sources, space, totals):
    """Each source adds 1, its distance and the inverse to the row of each node that it reaches."""
    order, distance, seen, keys, queued = space[:5]
    for source in sources:
        for node in order[: _by_length(ahead, source, order, distance, seen, keys, queued)]:
            if node != source:
                totals[node, 0] += 1
                totals[node, 1] += distance[node]
                totals[node, 2] += 1 / distance[node]
            distance[node], seen[node] = math.inf, False


@kernel
def find_distances(ahead, behind, source, space, found):
    order, distance, seen, keys, queued, tails, heads, used = space[:8]
    if len(ahead[4]):
        count = _by_length(ahead, source, order, distance, seen, keys, queued)
    else:
        count = _by_hops(
            ahead, behind, source, order, distance, seen, tails, heads, used, space[10:]
        )[0]
    for node in order[:count]:
        found[node], distance[node], seen[node] = distance[node], math.inf, False


@inner
def _worth(mass, distance, taper):
    # A path that is too short for both tapers has no node inside it.
    return mass / (distance - 2 * taper) if 0 < 2 * taper < distance else mass


@kernel
def add_flows(ahead, behind, sources, factors, mass, taper, space, flows):
    """Send `factor * mass[target]` from each source to each target, split over shortest paths.

    `flows` gains what passes through each edge if the graph numbers its edges, else each node.
    With a `taper`, a node only counts the share of the path that lies before it, after so much
    length is taken off either end.
    """
    order, distance, seen, keys, queued, tails, heads, used, paths, onward = space[:10]
    by_edge = len(ahead[3]) > 0
    for turn in range(len(sources)):
        source, factor = sources[turn], factors[turn]
        if len(ahead[4]):
            count = _by_length(ahead, source, order, distance, seen, keys, queued)
            links = _shortest_links(ahead, order[:count], distance, seen, tails, heads, used)
        else:
            count, links = _by_hops(
                ahead, behind, source, order, distance, seen, tails, heads, used, space[10:]
            )

        paths[source] = 1
        for link in range(links):
            paths[heads[link]] += paths[tails[link]]
        overflows = False
        for place in range(1, count):
            node = order[place]
            worth = _worth(mass[node], distance[node], taper)
            # For each path to this node: what ends here, and then also what goes on from here.
            onward[node] = keys[place] = worth / paths[node]
            overflows |= paths[node] > 1e250

        if overflows:
            _flows_by_logarithms(order[:count], links, factor, mass, taper, by_edge, space, flows)
        else:
            for step in range(links):
                link = np.uint32(links - 1 - step)
                tail, beyond = tails[link], onward[heads[link]]
                onward[tail] += beyond
                if by_edge:
                    flows[used[link]] += factor * paths[tail] * beyond

        for place in range(count):
            node = order[place]
            if place and not by_edge:
                through = factor * paths[node] * (onward[node] - keys[place])
                flows[node] += through * (distance[node] - taper) if taper else through
            distance[node], seen[node], paths[node] = math.inf, False, 0


@inner
def _flows_by_logarithms(reached, links, factor, mass, taper, by_edge, space, flows):
    """For more paths than a float can count. Leaves 1 in `paths`, and whole flows in `onward`."""
    _, distance, _, keys, _, tails, heads, used, paths, onward = space[:10]
    for place in range(len(reached)):
        node = reached[place]
        paths[node] = -math.inf if place else 0
        onward[node] = keys[place] = _worth(mass[node], distance[node], taper)
    for link in range(links):
        a, b = paths[heads[link]], paths[tails[link]]
        paths[heads[link]] = (a if a > b else b) + math.log1p(math.exp(-abs(a - b)))
    for link in range(links - 1, -1, -1):
        flow = math.exp(paths[tails[link]] - paths[heads[link]]) * onward[heads[link]]
        onward[tails[link]] += flow
        if by_edge:
            flows[used[link]] += factor * flow
    for node in reached:
        paths[node] = 1
