"""The leading eigenvector of a symmetric matrix without negative entries.

SciPy's `eigsh` restarts from random vectors when components tie, and adds through a threaded BLAS,
so its results do not repeat. This iteration gives what power iteration from the start tends to.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.linalg import eigh_tridiagonal

from sna_tui.algorithms.arrays import dot
from sna_tui.job import Job
from sna_tui.network import Array

_TOLERANCE = 1e-11
_KEPT_VECTORS = 48
_MOST_STEPS = 20_000


@dataclass(frozen=True, eq=False)
class Leading:
    vector: Array
    """Of unit length. What is too small to tell from 0 is 0."""
    value: float
    steps: int
    converged: bool

    @property
    def notes(self) -> tuple[str, ...]:
        if self.converged:
            return ()
        return (f"The scores are an estimate: they had not settled after {self.steps:,} steps.",)


def leading(times: Callable[[Array], Array], start: Array, job: Job) -> Leading:
    """`times` multiplies by the matrix, whose entries should not be far above 1."""
    basis: list[Array] = []
    diagonal: list[float] = []
    beside: list[float] = []
    next_check = 8
    for steps, (vector, alpha, beta) in enumerate(_recurrence(times, start, job), 1):
        if steps <= _KEPT_VECTORS:
            basis.append(vector)
        diagonal.append(alpha)
        if steps >= next_check or beta <= 1e-6 * max(diagonal):
            top = (max(steps - 2, 0), steps - 1)
            values, vectors = eigh_tridiagonal(diagonal, beside, select="i", select_range=top)
            residual = beta * abs(vectors[-1, -1])
            converged = bool(residual <= _TOLERANCE * values[-1])
            if converged or steps >= _MOST_STEPS:
                break
            next_check = steps + 2 + steps // 16
        beside.append(beta)

    # A long run makes its vectors a second time, so that memory stays linear in the nodes.
    again = (vector for vector, _, _ in islice(_recurrence(times, start, job), steps))
    found = np.zeros(len(start))
    for part, vector in zip(vectors[:, -1], basis if steps == len(basis) else again, strict=True):
        found += part * vector
    found *= np.sign(found.sum())
    gap = values[-1] - values[0] or values[-1]
    found[found < min(1e-14 + 10 * residual / (gap or 1), 1e-8)] = 0
    return Leading(_unit(found), float(values[-1]), steps, converged)


def _recurrence(
    times: Callable[[Array], Array], start: Array, job: Job
) -> Iterator[tuple[Array, float, float]]:
    vector, previous, beta = _unit(start), start, 0.0
    while True:
        job.step()
        following = times(vector)
        following -= beta * previous
        alpha = dot(following, vector)
        following -= alpha * vector
        beta = math.sqrt(dot(following, following))
        yield vector, alpha, beta
        following *= 1 / beta
        vector, previous = following, vector


def _unit(vector: Array) -> Array:
    return vector / math.sqrt(dot(vector, vector))
