"""Maximal cliques by Bron and Kerbosch's search with pivots, from each root in degeneracy order.

A root's later neighbours are its candidates, and sets of them are words of bits. The search keeps
its own stack, so that it can stop after any step and go on in the next call.
"""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def, call-arg, var-annotated"

import numpy as np

from sna_tui.algorithms.kernels.bits import bit_count, lowest_bit
from sna_tui.algorithms.kernels.compile import inner, kernel

_ONE = np.uint64(1)


@inner
def _link_locally(graph, root, place, linked, excluded):
    """Fill a row of `linked` for each candidate, then for each earlier neighbour linked to one.

    The latter are listed in `excluded`. Returns how many they are, or -1 if one is linked to all
    candidates, since no clique of this root is maximal then; and the work that it took.
    """
    starts, neighbours, later_starts, later = graph
    candidates = later[later_starts[root] : later_starts[root + 1]]
    size = len(candidates)
    words = (size + 63) >> 6
    for own in range(size):
        place[candidates[own]] = own + 1
    count = work = 0
    for other in neighbours[starts[root] : starts[root + 1]]:
        if not place[other]:
            row = (size + count) * words
            for word in range(words):
                linked[row + word] = 0
            shared = 0
            for slot in range(later_starts[other], later_starts[other + 1]):
                found = np.int64(place[later[slot]]) - 1
                if found >= 0:
                    linked[row + (found >> 6)] |= _ONE << np.uint64(found & 63)
                    shared += 1
                work += 1
            if shared == size:
                count = -1
                break
            excluded[count] = size + count
            count += shared > 0
    if count >= 0:
        for word in range(size * words):
            linked[word] = 0
        for own in range(size):
            for slot in range(later_starts[candidates[own]], later_starts[candidates[own] + 1]):
                found = np.int64(place[later[slot]]) - 1
                if found >= 0:
                    linked[own * words + (found >> 6)] |= _ONE << np.uint64(found & 63)
                    linked[found * words + (own >> 6)] |= _ONE << np.uint64(own & 63)
                work += 1
    for other in candidates:
        place[other] = 0
    return count, work


@inner
def _pivot(linked, words, possible, frame, excluded, first, last):
    """The row, among the possible and the excluded nodes, that is linked to most possible ones."""
    end = last
    for word in range(words):
        left = possible[frame + word]
        while left:
            excluded[end] = 64 * word + np.int64(lowest_bit(left))
            left &= left - _ONE
            end += 1
    best, most = 0, -1
    for slot in range(np.uint32(first), np.uint32(end)):
        row = excluded[slot] * words
        shared = 0
        for word in range(words):
            shared += bit_count(linked[np.uint32(row + word)] & possible[np.uint32(frame + word)])
        if shared > most:
            best, most = row, shared
    return best


@kernel
def search_cliques(graph, roots, smallest, luck, space, state, tally, members, sizes):
    """Go on for one slice of work, or until `members` is full. Returns how much it has written.

    `state` holds the number of roots begun and the depth, which is -1 between roots.

    With a `luck` from 0 to 1 for each root, it follows one random branch at every step and writes
    nothing. The root's row of `tally` then estimates its cliques and its steps (Knuth, 1975).
    """
    place, linked, possible, branches, excluded, firsts, lasts, clique = space
    later_starts, later = graph[2:]
    begun, depth = state[0], state[1]
    written = count = work = 0
    weight, chance = 1.0, 0.0
    # A probe's weight is not kept between calls, so it only pauses between roots.
    while (work < 4_000_000 or (len(luck) and depth >= 0)) and written + len(clique) <= len(
        members
    ):
        if depth < 0 and begun == len(roots):
            break
        root = roots[begun if depth < 0 else begun - 1]
        offset = np.int64(later_starts[root])
        size = later_starts[root + 1] - offset
        words = (size + 63) >> 6
        if depth < 0:
            begun += 1
            lasts[0], effort = _link_locally(graph, root, place, linked, excluded)
            work += effort + 10
            if lasts[0] < 0:
                continue
            for word in range(words):
                possible[word] = ~np.uint64(0) >> np.uint64(0 if word < size >> 6 else -size & 63)
            clique[0], firsts[0] = root, 0
            if len(luck):
                weight, chance = 1.0, luck[begun - 1]
        else:
            frame = depth * words
            word = 0
            while word < words and not branches[frame + word]:
                word += 1
            if word == words:
                depth -= 1
                continue
            bit = lowest_bit(branches[frame + word])
            chosen = 64 * word + np.int64(bit)
            branches[frame + word] ^= _ONE << bit
            possible[frame + word] ^= _ONE << bit
            last = lasts[depth]
            excluded[last], lasts[depth] = chosen, last + 1
            for part in range(words):
                possible[frame + words + part] = (
                    possible[frame + part] & linked[chosen * words + part]
                )
            firsts[depth + 1] = end = last + 1
            for slot in range(np.uint32(firsts[depth]), np.uint32(last)):
                row = excluded[np.uint32(end)] = excluded[slot]
                end += np.int64(linked[np.uint32(row * words + word)] >> bit & _ONE)
            lasts[depth + 1], clique[depth + 1] = end, later[offset + chosen]

        # A new frame: record a maximal clique, or choose the branches.
        depth += 1
        frame, first, last = depth * words, firsts[depth], lasts[depth]
        left = 0
        for word in range(words):
            left += bit_count(possible[frame + word])
        work += 10 + (left + last - first) * words
        large_enough = depth + 1 + left >= smallest
        if len(luck):
            tally[begun - 1, 0] += weight * (large_enough and not left and first == last)
            tally[begun - 1, 1] += weight
        elif large_enough and not left and first == last:
            for member in range(depth + 1):
                members[written + member] = clique[member]
            written += depth + 1
            sizes[count] = depth + 1
            count += 1
        if not (left and large_enough):
            depth -= 1
            continue
        pivot = _pivot(linked, words, possible, frame, excluded, first, last)
        choices = 0
        for word in range(words):
            branches[frame + word] = possible[frame + word] & ~linked[pivot + word]
            choices += bit_count(branches[frame + word])
        if len(luck):
            # Keep one branch, with those before it excluded as if they had been searched.
            weight *= choices
            chance = (chance * 9973 + 0.618) % 1
            skip = int(chance * choices)
            for candidate in range(size):
                word, mask = frame + (candidate >> 6), _ONE << np.uint64(candidate & 63)
                if branches[word] & mask:
                    if skip:
                        branches[word] ^= mask
                    if skip > 0:
                        possible[word] ^= mask
                        excluded[lasts[depth]] = candidate
                        lasts[depth] += 1
                    skip -= 1
    state[0], state[1] = begun, depth
    return written, count
