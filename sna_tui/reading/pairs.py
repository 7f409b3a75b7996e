"""Links reduced to distinct pairs as a stream, with sums that no row order can change.

Adding floats rounds, and so depends on their order. Each weight is therefore cut into 32-bit
digits on one fixed grid, the digits are added as integers, and only the total is rounded.
"""

from collections.abc import Iterator

import numpy as np

from sna_tui.network import Array

Batch = dict[tuple[str, int], Array]
"""Columns by kind and part. A batch may lack a measure, which then adds nothing."""

SOURCE, TARGET, ROWS = ("source", 0), ("target", 0), ("rows", 0)
FIRST, LAST = ("first", 0), ("last", 0)
NEVER, ALWAYS = np.iinfo(np.int64).min, np.iinfo(np.int64).max

# How each measure combines, its value for "nothing", and its type once combined.
_MEASURES = {
    "rows": (np.add, 0, np.uint32),
    "digit": (np.add, 0, np.uint64),
    "layers": (np.bitwise_or, 0, None),
    "first": (np.minimum, ALWAYS, np.int64),
    "last": (np.maximum, NEVER, np.int64),
}
_DIGIT_BITS = 32
_FRACTION_BITS = 8
"""Digit 0 reaches this far below the point, so that counts and quarters need no other digit."""
_LAYERS_A_PART = 8
REDUCE_FROM_ROWS = 2_000_000


def batch_of(
    sources: Array, targets: Array, weights: Array | None, times: Array | None, layer: int | None
) -> Batch:
    """One row a link. Times are microseconds, and NEVER where there is none."""
    count = len(sources)
    batch = {SOURCE: sources, TARGET: targets, ROWS: np.ones(count, np.uint8)}
    if weights is None:
        batch["digit", 0] = np.full(count, 1 << _FRACTION_BITS, np.uint16)
    else:
        batch.update(_digits(weights))
    if times is not None:
        batch[FIRST], batch[LAST] = np.where(times == NEVER, ALWAYS, times), times
    if layer is not None:
        part, bit = divmod(layer, _LAYERS_A_PART)
        batch["layers", part] = np.full(count, 1 << bit, np.uint8)
    return batch


def weights_of(batch: Batch) -> Array:
    total = np.zeros(len(batch[SOURCE]))
    with np.errstate(over="ignore"):
        for kind, part in sorted(batch):
            if kind == "digit":
                total += _scaled(batch[kind, part], _exponent(part))
    return total


def in_layer(batch: Batch, layer: int) -> Array:
    part, bit = divmod(layer, _LAYERS_A_PART)
    bits = batch.get(("layers", part), np.zeros(len(batch[SOURCE]), np.uint8))
    return (bits & (1 << bit)).astype(bool)


def selected(batch: Batch, rows: Array) -> Batch:
    return {name: column[rows] for name, column in batch.items()}


class Pairs:
    """Collects batches, and reduces them often enough that memory follows the distinct pairs."""

    def __init__(self) -> None:
        self.batches: list[Batch] = []
        self.distinct = 0
        """How many pairs the last reduction found."""
        self._waiting, self._patience = 0, REDUCE_FROM_ROWS

    def add(self, batch: Batch) -> None:
        if not len(batch[SOURCE]):
            return
        self.batches.append(batch)
        self._waiting += len(batch[SOURCE])
        if self._waiting >= max(self._patience, self.distinct):
            self.batches = [reduced(self.batches)]
            distinct = len(self.batches[0][SOURCE])
            if distinct - self.distinct > 0.75 * self._waiting:  # little was gained
                self._patience = 8 * REDUCE_FROM_ROWS
            self.distinct, self._waiting = distinct, 0


def reduced(batches: list[Batch]) -> Batch:
    """One row a pair, sorted by source and target. The batches are emptied along the way."""
    lengths = [len(batch[SOURCE]) for batch in batches]
    if not sum(lengths):
        return batch_of(np.zeros(0, np.int32), np.zeros(0, np.int32), None, None, None)

    def joined(name: tuple[str, int], nothing: int = 0) -> Array:
        dtype = next(batch[name].dtype for batch in batches if name in batch)
        parts = zip(batches, lengths, strict=True)
        return np.concatenate(
            [batch.pop(name) if name in batch else np.full(n, nothing, dtype) for batch, n in parts]
        )

    order, starts, result = _sorted_pairs(joined(SOURCE), joined(TARGET))
    for name in sorted({name for batch in batches for name in batch}):
        combine, nothing, dtype = _MEASURES[name[0]]
        column = joined(name, nothing).take(order)
        if starts is None:
            result[name] = column
        else:
            result[name] = combine.reduceat(column, starts, dtype=dtype)
    return result


def _sorted_pairs(sources: Array, targets: Array) -> tuple[Array, Array | None, Batch]:
    """The order of the rows, where each pair starts in it if any repeats, and the pairs."""
    target_bits = int(targets.max()).bit_length()
    keys = sources.astype(np.int64)
    keys <<= target_bits
    keys |= targets
    keys, order = _sorted_with_order(keys)
    is_new = np.concatenate([[True], keys[1:] != keys[:-1]])
    starts = None if is_new.all() else np.flatnonzero(is_new)
    if starts is not None:
        keys = keys.take(starts)
    targets = keys.astype(np.int32) & np.int32((1 << target_bits) - 1)
    keys >>= target_bits
    return order, starts, {SOURCE: keys.astype(np.int32), TARGET: targets}


def _sorted_with_order(keys: Array) -> tuple[Array, Array]:
    """Sorting values is several times as fast as argsort, so each key carries its row."""
    row_bits = len(keys).bit_length()
    excess = max(int(keys.max()).bit_length() + row_bits - 63, 0)
    packed = keys >> excess if excess else keys
    packed <<= row_bits
    order = np.arange(len(keys))
    packed |= order
    packed.sort()
    np.bitwise_and(packed, (1 << row_bits) - 1, out=order)
    if not excess:
        packed >>= row_bits
        return packed, order
    # The last bits had no room. A stable sort is quick on what is nearly in order.
    np.take(keys, order, out=packed, mode="clip")
    finer = np.argsort(packed, kind="stable")
    return np.take(packed, finer, out=keys, mode="clip"), np.take(
        order, finer, out=packed, mode="clip"
    )


def _digits(weights: Array) -> Iterator[tuple[tuple[str, int], Array]]:
    while len(weights) and (largest := weights.max()) > 0:
        part = (int(np.frexp(largest)[1]) - 1 + _FRACTION_BITS) // _DIGIT_BITS
        digit = np.floor(_scaled(weights, -_exponent(part)))
        yield ("digit", part), digit.astype(np.uint32)
        weights = weights - _scaled(digit, _exponent(part))


def _exponent(part: int) -> int:
    return part * _DIGIT_BITS - _FRACTION_BITS


def _scaled(values: Array, exponent: int) -> Array:
    return values * 2.0**exponent if abs(exponent) < 1000 else np.ldexp(values * 1.0, exponent)
