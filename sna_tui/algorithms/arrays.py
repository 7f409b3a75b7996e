"""Small array tools that many algorithms share."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sna_tui.network import Array, Network

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Rows(NamedTuple):
    """A CSR matrix as kernels take it. Unsigned numbers spare them a check at every index."""

    starts: Array
    neighbours: Array
    weights: Array

    @classmethod
    def of(cls, matrix: csr_array) -> Rows:
        return cls(unsigned(matrix.indptr), unsigned(matrix.indices), matrix.data)


def unsigned(numbers: Array) -> Array:
    return numbers.view(np.uint32) if numbers.dtype == np.int32 else numbers.astype(np.uint32)


def places(order: Array) -> Array:
    """Where each node stands in an order of all nodes."""
    found = np.empty(len(order), np.uint32)
    found[order] = np.arange(len(order), dtype=np.uint32)
    return found


def spans(starts: Array, size: float) -> list[tuple[int, int]]:
    """Cut rows into runs of about `size` work, given the work that lies before each row."""
    rows = len(starts) - 1
    if starts[-1] <= size:
        return [(0, rows)]
    count = min(int(np.ceil(starts[-1] / size)), rows)
    marks = np.linspace(0, starts[-1], count, endpoint=False).astype(starts.dtype)
    return list(pairwise(sorted({*np.searchsorted(starts, marks).tolist(), rows})))


def running_total(counts: Array) -> Array:
    """The sum of all that comes before each place, and last the whole."""
    totals = np.zeros(len(counts) + 1, np.float64 if counts.dtype.kind == "f" else np.int64)
    np.cumsum(counts, out=totals[1:])
    return totals


def dot(a: Array, b: Array) -> float:
    """Not through BLAS, whose order of adding depends on its thread count."""
    return float(np.einsum("i,i", a, b))


def ratio(above: Array, below: Array) -> Array:
    """The quotient, and 0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(len(below)), where=below != 0)


def row_sums(matrix: csr_array) -> Array:
    return matrix @ np.ones(matrix.shape[1])


def at_loops(network: Network, values: Array | int) -> Array:
    """For each node the value of its loop, given one value or one for each edge; else 0."""
    found = np.zeros(network.node_count, np.result_type(values))
    if network.loop_count:
        loops = network.sources == network.targets
        found[network.sources[loops]] = np.broadcast_to(values, len(loops))[loops]
    return found


def even_ties(scores: Array, tolerance: float = 1e-12) -> Array:
    """Make equal, in place, the scores that only rounding parts, so that ties go by ID."""
    ordered = np.sort(scores)
    gaps = np.diff(ordered)
    apart = gaps > tolerance * ordered[1:]
    strays = ordered[1:][(gaps > 0) & ~apart]
    if len(strays):
        lowest = ordered[np.concatenate([[True], apart])]
        # Their last bits single out the few scores that need looking up.
        suspect = np.zeros(2**16, np.bool_)
        suspect[strays.view(np.int64) & 0xFFFF] = True
        some = np.flatnonzero(suspect.take(scores.view(np.int64) & 0xFFFF))
        scores[some] = lowest[np.searchsorted(lowest, scores[some], "right") - 1]
    return scores
