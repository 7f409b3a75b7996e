"""The search for high modularity that Louvain and Leiden share: move nodes, merge them, repeat."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from sna_tui.algorithms.arrays import Rows, at_loops, running_total, spans
from sna_tui.algorithms.communities import modularity_from, partition, strengths
from sna_tui.algorithms.declaration import Result
from sna_tui.algorithms.kernels.modularity import (
    connected_parts,
    merge_rows,
    move_nodes,
    refine_parts,
)
from sna_tui.algorithms.parallel import Crew
from sna_tui.job import Job
from sna_tui.network import Array, Network

# The first levels use a resolution this much higher. Groups then grow in smaller steps, and early
# mergers that no later move could undo become rare.
_CAUTION = (5.0, 2.5)
# Sweeps stop at this gain in modularity. On the way up, a coarser level does the rest for less.
_ENOUGH_UP, _ENOUGH_DOWN = 1e-2, 3e-4
# A network of fewer nodes and links than this has time for several attempts.
_SMALL, _MOST_ATTEMPTS = 100_000, 12
_MOVE_SLICE, _MERGE_SLICE = 3_000_000, 300_000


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
        """On the finest level: the communities' connected parts, and the weight inside them."""
        part = self.singletons()
        inside = connected_parts(tuple(self.rows), community, part, np.empty_like(part))
        return part, inside

    def result(self, column: str, network: Network, community: Array) -> Result:
        parts, inside = self.connected(community)
        inside += float(at_loops(network, network.weights).sum())
        score = modularity_from(inside, np.bincount(parts, self.strength))
        return partition(column, network, parts, score)

    def merged(self, group: Array, count: int, job: Job) -> Level:
        """The level above, with one node for each group."""
        members = np.sort(group.astype(np.int64) << 32 | self.singletons()).astype(np.uint32)
        first_member = running_total(np.bincount(group))
        entries = running_total(np.diff(self.rows.starts).take(members))[first_member]
        degrees = np.empty(count, np.uint32)

        def merge(span: tuple[int, int]) -> tuple[Array, Array]:
            low, high = span
            room = entries[high] - entries[low] + 1
            space = np.zeros(count), np.empty(room, np.uint32)
            row = np.empty(room, np.uint32), np.empty(room)
            some = members[first_member[low] : first_member[high]]
            used = merge_rows(tuple(self.rows), group, some, *space, degrees, *row)
            return row[0][:used], row[1][:used]

        with Crew(job) as crew:
            pieces = list(crew.share(merge, spans(entries, max(_MERGE_SLICE, count))))
        neighbours, weights = map(np.concatenate, zip(*pieces, strict=True))
        rows = Rows(running_total(degrees).astype(np.uint32), neighbours, weights)
        return Level(rows, np.bincount(group, self.strength))


class Search:
    """Seeded moves of nodes between communities."""

    def __init__(self, finest: Level, resolution: float, seed: int, job: Job) -> None:
        self._whole = float(finest.strength.sum()) or 1.0
        self._resolution = resolution
        self._random = np.random.default_rng(seed)
        self._job = job

    def cycle(
        self, level: Level, community: Array, refine: bool, caution: tuple[float, ...] = ()
    ) -> Array:
        """Improve the partition here, on ever coarser levels, and here again."""
        raised = caution[0] if caution else 1.0
        community = self.move(level, community, _ENOUGH_UP, raised)
        group, count = _compact(community)
        if count == len(level):
            return self.cycle(level, community, refine, caution[1:]) if caution else community
        above = np.arange(count, dtype=np.uint32)
        if refine:
            parts, part_count = _compact(self._refined(level, community, raised))
            if part_count < len(level):
                above = np.empty(part_count, np.uint32)
                above[parts] = group
                group, count = parts, part_count
        above = self.cycle(level.merged(group, count, self._job), above, refine, caution[1:])
        return self.move(level, _compact(above)[0].take(group), _ENOUGH_DOWN)

    def move(self, level: Level, community: Array, enough: float, raised: float = 1.0) -> Array:
        """Sweep over the nodes until a sweep adds no more than `enough` modularity.

        Communities must be numbered below the node count. The array is changed in place.
        """
        n = len(level)
        total = np.bincount(community, level.strength, 2 * n).astype(float, copy=False)
        state = (np.ones(n, np.bool_), community, total, np.zeros(2 * n))
        graph, slices = self._sweep(level, raised)
        while True:
            gained = 0.0
            for visits in slices:
                self._job.step()
                gained += move_nodes(*graph, visits, *state)
            if 2 * gained / self._whole <= enough:
                return community

    def _refined(self, level: Level, community: Array, raised: float) -> Array:
        n, part = len(level), level.singletons()
        state = (
            np.ones(n, np.bool_),
            part,
            level.strength.copy(),
            np.zeros(n),
            np.empty_like(part),
        )
        graph, slices = self._sweep(level, raised)
        for visits in slices:
            self._job.step()
            refine_parts(*graph, visits, community, *state)
        return part

    def _sweep(self, level: Level, raised: float) -> tuple[tuple[object, ...], list[Array]]:
        """The kernels' first arguments, and the nodes in slices.

        They are shuffled in runs of consecutive nodes, whose rows lie together in memory.
        """
        run = 1 + len(level) // 2048
        firsts = self._random.permutation(np.arange(0, len(level), run, dtype=np.uint32))
        order = (firsts[:, None] + self._random.permutation(run).astype(np.uint32)).ravel()
        slices = np.array_split(
            order[order < len(level)], 1 + len(level.rows.neighbours) // _MOVE_SLICE
        )
        return (tuple(level.rows), level.strength, raised * self._resolution / self._whole), slices


def maximise(
    column: str, network: Network, job: Job, resolution: float, seed: int, refine: bool
) -> Result:
    """The communities of Leiden if it may `refine`, else of Louvain."""
    level = Level.of(network)
    search = Search(level, resolution, seed, job)

    def attempt(number: int) -> tuple[float, Array]:
        community = search.cycle(level, level.singletons(), refine, _CAUTION[number % 3 :])
        community = search.cycle(level, level.connected(community)[0], refine)
        parts, inside = level.connected(community)
        return modularity_from(inside, np.bincount(parts, level.strength), resolution), parts

    attempts = min(_SMALL // (len(level) + len(level.rows.neighbours) + 1), _MOST_ATTEMPTS)
    if attempts:
        community = max(map(attempt, range(attempts)), key=lambda found: found[0])[1]
    else:
        community = search.cycle(level, level.singletons(), refine, _CAUTION)
    return level.result(column, network, community)


def _compact(labels: Array) -> tuple[Array, int]:
    """The labels numbered from 0 without gaps, and how many there are."""
    used = np.zeros(int(labels.max(initial=0)) + 1, np.bool_)
    used[labels] = True
    places = np.flatnonzero(used)
    numbers = np.empty(len(used), np.uint32)
    numbers[places] = np.arange(len(places))
    return numbers.take(labels), len(places)
