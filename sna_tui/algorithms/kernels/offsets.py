"""Hops from 128 neighbouring sources at once, for long thin networks without direction.

There the sources reach a node in many separate waves. But each source's distance differs little
from that of a centre among them, so it fits a byte as an offset, and a sweep outward from the
centre settles nearly all 128 in a few vector instructions for each link.
"""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def, assignment, call-arg"

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from sna_tui.algorithms.kernels.bits import call, copier, pointers, splat
from sna_tui.algorithms.kernels.compile import inner, kernel

LANES = 128
_ZERO = 125
"""The byte that stands for an offset of 0, and so the farthest that a source may lie."""

_BYTES = ir.VectorType(ir.IntType(8), LANES)
_copy = copier(_BYTES)


@intrinsic
def _lower(_, offsets, row, others, other_row, step):
    """offsets[row] = min(offsets[row], others[other_row] + step). Says if that changed it."""

    def emit(context, builder, signature, values):
        target, source = pointers(context, builder, signature, values, _BYTES)
        old = builder.load(target, align=1)
        new = builder.add(builder.load(source, align=1), splat(builder, values[4], _BYTES))
        new = builder.select(builder.icmp_unsigned("<", new, old), new, old)
        builder.store(new, target, align=1)
        whole = ir.IntType(8 * LANES)
        return builder.icmp_unsigned("!=", builder.bitcast(new, whole), builder.bitcast(old, whole))

    return types.boolean(offsets, types.uint32, others, types.uint32, types.uint8), emit


@intrinsic
def _sum(_, offsets, row):
    def emit(context, builder, signature, values):
        (lanes,) = pointers(context, builder, signature, values, _BYTES)
        wide = builder.zext(builder.load(lanes, align=1), ir.VectorType(ir.IntType(32), LANES))
        return call(builder, f"llvm.vector.reduce.add.v{LANES}i32", wide.type.element, wide)

    return types.int32(offsets, types.uint32), emit


@intrinsic
def _inverse_sum(_, offsets, row, base):
    """The sum of 1 / (base + offset). Eight fractions are added first, as dividing is slow."""

    def emit(context, builder, signature, values):
        numbers, floats = ir.VectorType(ir.IntType(32), 4), ir.VectorType(ir.DoubleType(), 4)
        (lanes,) = pointers(context, builder, signature, values, _BYTES)
        quads = builder.bitcast(lanes, ir.VectorType(ir.IntType(8), 4).as_pointer())
        bases, total = splat(builder, values[2], numbers), floats(None)

        def fraction(first, count):
            if count == 1:
                quad = builder.load(builder.gep(quads, [numbers.element(first)]), align=1)
                below = builder.add(builder.zext(quad, numbers), bases)
                return floats(1.0), builder.sitofp(below, floats)
            (a, b), (c, d) = (fraction(first + half, count // 2) for half in (0, count // 2))
            return builder.fadd(builder.fmul(a, d), builder.fmul(c, b)), builder.fmul(b, d)

        for first in range(0, LANES // 4, 8):
            total = builder.fadd(total, builder.fdiv(*fraction(first, 8)))
        a, b, c, d = (builder.extract_element(total, numbers.element(i)) for i in range(4))
        return builder.fadd(builder.fadd(a, b), builder.fadd(c, d))

    return types.float64(offsets, types.uint32, types.int32), emit


@inner
def _around(starts, neighbours, centre, order, place, hops):
    """Breadth-first search. Places in `order` count from 1, and `hops` goes by place."""
    order[1], place[centre], hops[1] = centre, 1, 0
    head, end = np.uint32(1), np.uint32(2)
    while head < end:
        node = order[head]
        for slot in range(starts[node], starts[node + 1]):
            other = neighbours[slot]
            if not place[other]:
                order[end], place[other], hops[end] = other, end, hops[head] + 1
                end = np.uint32(end + 1)
        head = np.uint32(head + 1)
    return end


@kernel
def add_nearby(starts, neighbours, sources, inverses, space, totals):
    """Add to `totals`, as `waves.spread` does, for those of the sources that lie near the first.

    The others are moved to the front, and their number is returned. Only with `inverses` is the
    last column filled.
    """
    order, place, hops, stale, offsets, own = space
    end = _around(starts, neighbours, sources[0], order, place, hops)
    used = left = 0
    for source in sources:
        if place[source] and hops[place[source]] <= _ZERO:
            own[used] = place[source]
            used += 1
        else:
            sources[left] = source
            left += 1
    # Start from the paths by way of the centre. A spare lane is the centre once more.
    for lane in range(LANES):
        offsets[0, lane] = _ZERO + (hops[own[lane]] if lane < used else 0)
    for row in range(1, end):
        _copy(offsets, np.uint32(row), offsets, np.uint32(0))
    for lane in range(used):
        offsets[own[lane], lane], stale[own[lane]] = _ZERO - hops[own[lane]], True

    # Sweep inward and outward in turn, over the nodes whose offsets have fallen.
    direction, changed = -1, True
    while changed:
        changed = False
        for turn in range(1, end):
            row = np.uint32(turn if direction > 0 else end - turn)
            if stale[row]:
                stale[row], changed = False, True
                for slot in range(starts[order[row]], starts[order[row] + 1]):
                    other = place[neighbours[slot]]
                    step = np.uint8(1 + hops[row] - hops[other])
                    stale[other] |= _lower(offsets, other, offsets, row, step)
        direction = -direction

    # A node's distance from itself is counted as 1, which can be divided by, and taken off again.
    for lane in range(LANES):
        offsets[own[lane] if lane < used else 1, lane] += 1
    for lane in range(used):
        for column in range(3 if inverses else 2):
            totals[order[own[lane]], column] -= 1
    for row in range(1, end):
        node, base, spare = order[row], np.int32(hops[row] - _ZERO), hops[row] + (row == 1)
        place[node] = 0
        totals[node, 0] += used
        totals[node, 1] += _sum(offsets, np.uint32(row)) + LANES * base - (LANES - used) * spare
        if inverses:
            totals[node, 2] += _inverse_sum(offsets, np.uint32(row), base) - (LANES - used) / spare
    return left
