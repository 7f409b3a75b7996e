"""Counting hops from many sources at once. Sources that lie together share most of the work."""

from threading import local

import numpy as np

from sna_tui.algorithms.arrays import Rows
from sna_tui.algorithms.kernels.offsets import LANES, add_nearby
from sna_tui.algorithms.kernels.waves import cluster, spread
from sna_tui.job import Job
from sna_tui.network import Array, Network


def nearby_order(network: Network, size: int, job: Job) -> Array:
    """The nodes, such that each run of `size` lies close together and shares the cache."""
    n = network.node_count
    order, border = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
    job.step()
    cluster(*Rows.of(network.undirected)[:2], size, order, border, np.zeros(n, np.uint8))
    job.step()
    return order


class _Counter:
    """Given sources, it finds for each node how many reach it, their hops and the inverses.

    No path leads to a node whose number differs by more than `widest`.
    """

    BATCH: int

    def __init__(self, rows: Rows, widest: int, inverses: bool, job: Job) -> None:
        self._links, self._inverses, self._job = rows[:2], inverses, job
        self._size, self._widest = len(rows.starts) + 1, widest
        self._thread = local()

    def __call__(self, sources: Array) -> Array:
        if not hasattr(self._thread, "space"):
            self._thread.space = self._space()
        totals = np.zeros((self._size - 2, 3))
        for first in range(0, len(sources), self.BATCH):
            self._add(sources[first : first + self.BATCH], self._thread.space, totals)
        return totals

    def _space(self) -> tuple[Array, ...]:
        raise NotImplementedError

    def _add(self, batch: Array, space: tuple[Array, ...], totals: Array) -> None:
        raise NotImplementedError

    def _zeros(self, *kinds: type) -> list[Array]:
        return [np.zeros(self._size, kind) for kind in kinds]

    def _aligned_rows(self, width: int) -> Array:
        """Zero bytes, with each row starting a cache line."""
        memory = np.zeros(width * self._size + 64, np.uint8)
        return memory[-memory.ctypes.data % 64 :][: width * self._size].reshape(-1, width)


class Waves(_Counter):
    BATCH = 512
    _OWN_BIT = np.packbits(np.eye(BATCH, dtype=np.bool_), axis=1).view(np.uint64)

    def _space(self) -> tuple[Array, ...]:
        sets = (self._aligned_rows(self.BATCH // 8).view(np.uint64) for _ in range(3))
        return (*sets, *self._zeros(np.uint32, np.uint32, np.bool_))

    def _add(self, batch: Array, space: tuple[Array, ...], totals: Array) -> None:
        seen, _, news, front, *_ = space
        count, hops = len(batch), 0
        front[:count] = batch
        seen[batch] = news[:count] = self._OWN_BIT[:count]
        while count:
            self._job.step()
            count, hops = spread(*self._links, *space, count, hops, totals)
        seen[max(int(batch[0]) - self._widest, 0) : int(batch[-1]) + self._widest + 1] = 0


class Offsets(_Counter):
    BATCH = LANES

    def _space(self) -> tuple[Array, ...]:
        lists = self._zeros(np.uint32, np.uint32, np.int32, np.bool_)
        return (*lists, self._aligned_rows(LANES), np.empty(LANES, np.uint32))

    def _add(self, batch: Array, space: tuple[Array, ...], totals: Array) -> None:
        left = batch.copy()
        while len(left):
            self._job.step()
            left = left[: add_nearby(*self._links, left, self._inverses, space, totals)]
