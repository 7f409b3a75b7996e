"""Many products with one sparse matrix, on all threads."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sna_tui.algorithms.arrays import places, running_total, spans
from sna_tui.algorithms.parallel import Crew
from sna_tui.network import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ENTRIES_FOR_A_THREAD = 150_000


def multiplier(matrix: csr_array, crew: Crew) -> tuple[Array, Callable[[Array], Array]]:
    """An order of the nodes, and the product for vectors that are in that order.

    With rows of equal length together, the processor foresees where each ends. A row is summed by
    one thread, so their number cannot change a result.
    """
    lengths = np.diff(matrix.indptr)
    order = np.argsort(lengths.clip(max=255).astype(np.uint8), kind="stable")
    place = places(order).astype(matrix.indices.dtype)
    work = running_total(lengths.take(order) + 2)
    count = max(1, min(crew.size, matrix.nnz // _ENTRIES_FOR_A_THREAD))

    def block(span: tuple[int, int]) -> csr_array:
        rows = matrix[order[slice(*span)]]
        rows.indices = place.take(rows.indices)
        return rows

    blocks = list(crew.share(block, spans(work, work[-1] / count + 1)))

    def times(vector: Array) -> Array:
        parts = list(crew.share(lambda rows: rows @ vector, blocks))
        return np.concatenate(parts) if parts[1:] else parts[0]

    return order, times
