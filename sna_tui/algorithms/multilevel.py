"""The search for high modularity that Louvain and Leiden share: move nodes, merge them, repeat."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sna_tui.algorithms.arrays import Rows, at_loops, running_total, spans
from sna_tui.algorithms.communities import modularity_from, partition, strengths
from sna_tui.algorithms.declaration import Result
from sna_tui.algorithms.kernels.modularity import connected_parts, merge_rows, move_nodes
from sna_tui.algorithms.parallel import map_step
from sna_tui.job import Job
from sna_tui.network import Array, Network

_SLICE = 2_000_000
_MERGE_SLICE = 250_000
_NO_BOUNDS = np.empty(0, np.uint32)
UP, DOWN, BLOCKS = 1e-2, 1e-4, 4096


@dataclass(frozen=True, eq=False)
class Level:
    """The network, or a coarser one whose nodes stand for groups."""

    rows: Rows
    strength: Array

    @classmethod
    def of(cls, network: Network) -> Level:
        return cls(Rows.of(network.contacts), strengths(network))

    def __len__(self) -> int:
        return len(self.strength)

    def singletons(self) -> Array:
        return np.arange(len(self), dtype=np.uint32)

    def connected(self, community: Array) -> tuple[Array, float]:
        """Split communities into their connected parts. Also gives the weight inside them."""
        n = len(self)
        part, queue = np.empty(n, np.uint32), np.empty(n + 1, np.uint32)
        inside = connected_parts(*self.rows, community, part, np.zeros(n, np.bool_), queue)
        return part, inside / 2

    def result(self, column: str, network: Network, community: Array) -> Result:
        parts, inside = self.connected(community)
        inside += float(at_loops(network, network.weights).sum())
        score = modularity_from(inside, np.bincount(parts, self.strength))
        return partition(column, network, parts, score)


class Search:
    """Seeded moves of nodes between communities."""

    def __init__(self, finest: Level, resolution: float, seed: int, job: Job) -> None:
        self._whole = float(finest.strength.sum()) or 1.0
        self._scale = resolution / self._whole
        self._random = np.random.default_rng(seed)
        self._job = job

    def cycle(self, level: Level, community: Array, refine: bool) -> Array:
        """Improve the partition here, on ever coarser levels, and here again."""
        community = self.move(level, community, UP)
        group, count = _compact(community)
        if count == len(level):
            return community
        above = np.arange(count, dtype=np.uint32)
        if refine:
            parts, part_count = _compact(self.move(level, level.singletons(), np.inf, community))
            if part_count < len(level):
                above = np.empty(part_count, np.uint32)
                above[parts] = group
                group, count = parts, part_count
        above = self.cycle(self._merged(level, group, count), above, refine)
        return self.move(level, above[group], DOWN)

    def move(
        self, level: Level, community: Array, enough: float, within: Array = _NO_BOUNDS
    ) -> Array:
        """Sweep over the nodes until a sweep adds no more than `enough` modularity."""
        n = len(level)
        community = _compact(community)[0]
        total = np.bincount(community, level.strength, 2 * n).astype(float, copy=False)
        waiting = np.ones(n, np.bool_)
        space = (np.zeros(2 * n), np.empty(n + 1, np.uint32))
        slices = np.array_split(self._order(n), 1 + len(level.rows.neighbours) // _SLICE)
        state = (waiting, community, total, within, *space)
        while True:
            gained = 0.0
            for visits in slices:
                self._job.step()
                gained += move_nodes(*level.rows, level.strength, self._scale, visits, *state)
            if 2 * gained / self._whole <= enough:
                return community

    def _order(self, n: int) -> Array:
        """Shuffled in runs of consecutive nodes, whose rows lie together in memory."""
        run = 1 + n // BLOCKS
        firsts = self._random.permutation(np.arange(0, n, run, dtype=np.uint32))
        order = (firsts[:, None] + self._random.permutation(run).astype(np.uint32)).ravel()
        return order[order < n]

    def _merged(self, level: Level, group: Array, count: int) -> Level:
        members = np.sort(group.astype(np.int64) << 32 | level.singletons()).astype(np.uint32)
        first_member = running_total(np.bincount(group))
        entries = running_total(np.bincount(group, np.diff(level.rows.starts))).astype(np.int64)
        degrees = np.empty(count, np.uint32)

        def merge(span: tuple[int, int]) -> tuple[Array, Array]:
            low, high = span
            room = entries[high] - entries[low] + 1
            row = np.empty(room, np.uint32), np.empty(room)
            some = members[first_member[low] : first_member[high]]
            used = merge_rows(*level.rows, group, some, np.zeros(count), degrees, *row)
            return row[0][:used], row[1][:used]

        pieces = zip(
            *map_step(self._job, merge, spans(entries, max(_MERGE_SLICE, count))), strict=True
        )
        neighbours, weights = map(np.concatenate, pieces)
        rows = Rows(running_total(degrees).astype(np.uint32), neighbours, weights)
        return Level(rows, np.bincount(group, level.strength))


def _compact(labels: Array) -> tuple[Array, int]:
    """The labels numbered from 0 without gaps, and how many there are."""
    used = np.zeros(int(labels.max(initial=0)) + 1, np.bool_)
    used[labels] = True
    places = np.flatnonzero(used)
    numbers = np.empty(len(used), np.uint32)
    numbers[places] = np.arange(len(places))
    return numbers.take(labels), len(places)


def maximise(
    column: str, network: Network, job: Job, resolution: float, seed: int, refine: bool
) -> Result:
    level = Level.of(network)
    search = Search(level, resolution, seed, job)
    community = level.singletons()
    for _ in range(2):
        community = search.cycle(level, community, refine)
    return level.result(column, network, community)
