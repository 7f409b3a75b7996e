"""Finding every maximal clique, after checking that they are not hopelessly many."""

from collections.abc import Iterator

import numpy as np

from sna_tui.algorithms.arrays import Rows, running_total, spans
from sna_tui.algorithms.coreness import peeled
from sna_tui.algorithms.costs import FOCUS
from sna_tui.algorithms.degree import degrees
from sna_tui.algorithms.kernels.cliques import search_cliques
from sna_tui.algorithms.triangles import oriented
from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.text import duration

_SECONDS_A_STEP = 6e-8
_LONGEST_SECONDS = 600
_PROBES = 96
_MEMBERS_A_CLIQUE = 20
_NO_LUCK, _NO_TALLY = np.empty(0), np.empty((0, 2))
_WAY_ON = f"Raise --min-size, use coreness or leiden, or run it on a part: {FOCUS}."


class CliqueSearch:
    def __init__(self, network: Network, smallest: int, cap: int, job: Job) -> None:
        self._smallest, self._cap, self._job = smallest, cap, job
        degree = degrees(network)[0]
        order = peeled(network.undirected, degree)[1]
        job.step()
        self._graph = (*Rows.of(network.contacts)[:2], *oriented(network, order))
        candidates = np.diff(self._graph[2])
        self._roots = np.flatnonzero(candidates >= smallest - 1).astype(np.uint32)
        self._candidates = candidates[self._roots].astype(float)
        self._deepest = int(candidates.max(initial=0)) + 2
        self._widest = int(degree.max(initial=0)) + 1

    def all(self) -> tuple[Array, Array]:
        """The members of all cliques, one clique after another, and the size of each."""
        self._refuse_if_hopeless()
        effort = running_total((self._candidates + 4) ** 3)
        pieces = spans(effort, max(effort[-1] / 32, 2e6))
        found: list[tuple[Array, Array]] = []
        for part in self._job.map(self._listed, pieces):
            found += part
            self._hold_to_cap(found)
        members, sizes = zip(*found, strict=True)
        return np.concatenate(members), np.concatenate(sizes)

    def _listed(self, span: tuple[int, int]) -> list[tuple[Array, Array]]:
        found = []
        for some in self._slices(self._roots[slice(*span)], _NO_LUCK, _NO_TALLY):
            found.append(some)
            if len(some[1]):
                self._hold_to_cap(found)
        return found

    def _hold_to_cap(self, found: list[tuple[Array, Array]]) -> None:
        most_members = _MEMBERS_A_CLIQUE * self._cap
        if sum(len(sizes) for _, sizes in found) > self._cap or (
            sum(len(members) for members, _ in found) > most_members
        ):
            raise DataError(
                f"This network has more than the cap of {self._cap:,} maximal cliques, or of "
                f"{most_members:,} members in all, so none are listed. {_WAY_ON}"
            )

    def _refuse_if_hopeless(self) -> None:
        # Moon and Moser's bound: k candidates make at most 3^(k/3) maximal cliques.
        if (3 ** (self._candidates.clip(max=90) / 3)).sum() <= self._cap:
            return
        # One lucky probe can overshoot by far, so the lowest of several rounds decides.
        lowest = np.full(2, np.inf)
        for seed, probes in enumerate((_PROBES, 4 * _PROBES, 4 * _PROBES)):
            lowest = np.minimum(lowest, self._estimate(seed, probes))
            cliques, seconds = lowest[0], lowest[1] * _SECONDS_A_STEP
            if cliques <= 2 * self._cap and seconds <= _LONGEST_SECONDS:
                return
        if cliques <= 2 * self._cap:
            raise DataError(f"The clique search would take {duration(seconds)}. {_WAY_ON}")
        rounded = f"{float(f'{cliques:.2g}'):,.0f}" if cliques < 1e15 else f"{cliques:.0e}"
        raise DataError(
            f"This network has an estimated {rounded} maximal cliques, and the cap is "
            f"{self._cap:,}. {_WAY_ON}"
        )

    def _estimate(self, seed: int, probes: int) -> Array:
        """The number of cliques and of steps, from probes that favour the largest roots."""
        random = np.random.default_rng(seed)
        chances = (self._candidates + 1) ** 4
        chances /= chances.sum()
        picks = random.choice(len(chances), probes, p=chances)
        tally = np.zeros((probes, 2))
        for _ in self._slices(self._roots[picks], random.random(probes), tally):
            pass
        return (tally / chances[picks, None]).mean(axis=0)

    def _slices(self, roots: Array, luck: Array, tally: Array) -> Iterator[tuple[Array, Array]]:
        deepest, words = self._deepest, self._deepest // 64 + 1
        # The excluded nodes at each depth are neighbours of another member of the clique.
        stacked = min(len(self._graph[1]), deepest * self._widest) + self._widest + 2 * deepest
        space = (
            np.zeros(len(self._graph[0]), np.uint32),
            *(np.empty(rows * words, np.uint64) for rows in (self._widest, deepest, deepest)),
            np.empty(stacked, np.uint32),
            np.empty(deepest, np.int64),
            np.empty(deepest, np.int64),
            np.empty(deepest, np.uint32),
        )
        state = np.array([0, -1], np.int64)
        members, sizes = np.empty((2, 200_000 + deepest), np.int32)
        while True:
            self._job.step()
            written, count = search_cliques(
                self._graph, roots, self._smallest, luck, space, state, tally, members, sizes
            )
            yield members[:written].copy(), sizes[:count].copy()
            if state[0] == len(roots) and state[1] < 0:
                return
