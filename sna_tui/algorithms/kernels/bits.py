"""Machine instructions on bits and short vectors, which Numba does not offer by itself."""

# Numba infers and checks the types here.
# mypy: disable-error-code="no-untyped-def"

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

SET_WORDS = 8
"""A set is this many 64-bit words: one cache line, and one row of a two-dimensional array."""

RUN = 16
"""So many 32-bit numbers are written at once. Most rows then need no loop, whose end the processor
would fail to foresee. Arrays need this much spare room, since the last run overshoots."""

_SET = ir.VectorType(ir.IntType(64), SET_WORDS)
_RUN = ir.VectorType(ir.IntType(32), RUN)


@intrinsic
def bit_count(_, word):
    return types.int64(types.uint64), lambda _c, builder, _s, values: builder.ctpop(values[0])


@intrinsic
def lowest_bit(_, word):
    def emit(_context, builder, _signature, values):
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.uint64(types.uint64), emit


@intrinsic
def add_set(_, sets, row, others, other_row):
    """sets[row] |= others[other_row]"""

    def emit(context, builder, signature, values):
        target, source = pointers(context, builder, signature, values, _SET)
        both = builder.or_(builder.load(target, align=8), builder.load(source, align=8))
        builder.store(both, target, align=8)

    return types.void(sets, types.uint32, others, types.uint32), emit


@intrinsic
def move_news(_, arrived, row, seen, seen_row, news, news_row):
    """Empty `arrived` into `seen`. Put what is new there into `news`, and return how many bits."""

    def emit(context, builder, signature, values):
        arrived, seen, news = pointers(context, builder, signature, values, _SET)
        before = builder.load(seen, align=8)
        after = builder.or_(before, builder.load(arrived, align=8))
        new = builder.xor(before, after)
        for value, row in ((_SET(None), arrived), (after, seen), (new, news)):
            builder.store(value, row, align=8)
        counts = call(builder, f"llvm.ctpop.v{SET_WORDS}i64", _SET, new)
        return call(builder, f"llvm.vector.reduce.add.v{SET_WORDS}i64", _SET.element, counts)

    return types.int64(arrived, types.uint32, seen, types.uint32, news, types.uint32), emit


def copier(vector):
    """The instruction that copies one such vector, from source[source_place] to target[place]."""

    @intrinsic
    def copy(_, target, place, source, source_place):
        def emit(context, builder, signature, values):
            to, origin = pointers(context, builder, signature, values, vector)
            builder.store(builder.load(origin, align=1), to, align=1)

        return types.void(target, types.uint32, source, types.uint32), emit

    return copy


copy_run = copier(_RUN)


@intrinsic
def fill_run(_, target, place, number):
    """target[place : place + RUN] = number"""

    def emit(context, builder, signature, values):
        (to,) = pointers(context, builder, signature, values, _RUN)
        builder.store(splat(builder, values[2], _RUN), to, align=4)

    return types.void(target, types.uint32, types.uint32), emit


def pointers(context, builder, signature, values, vector):
    """A pointer to a vector for each pair of an array and a row among the arguments."""
    for kind, array, row in zip(signature.args[::2], values[::2], values[1::2], strict=False):
        data = context.make_array(kind)(context, builder, array).data
        rows = builder.bitcast(data, vector.as_pointer()) if kind.ndim == 2 else data
        start = builder.gep(rows, [builder.zext(row, ir.IntType(64))])
        yield builder.bitcast(start, vector.as_pointer())


def splat(builder, value, vector):
    """A vector with the value in every lane."""
    lanes = ir.VectorType(ir.IntType(32), vector.count)
    first = builder.insert_element(vector(None), value, lanes.element(0))
    return builder.shuffle_vector(first, first, lanes(None))


def call(builder, name, returned, argument):
    kind = ir.FunctionType(returned, [argument.type])
    return builder.call(get_or_insert_function(builder.module, kind, name), [argument])
