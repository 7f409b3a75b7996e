"""Where a random walk with restarts settles, for PageRank and its relatives.

BiCGSTAB needs a half to a third of the products of power iteration. Unlike Gauss-Seidel it treats
all nodes alike, so symmetric nodes get equal scores, and it needs no compiled kernel.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sna_tui.algorithms.arrays import dot, even_ties
from sna_tui.algorithms.parallel import Crew
from sna_tui.algorithms.products import multiplier
from sna_tui.job import Job
from sna_tui.network import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROUND = 40
_NOISE = 0.1 * np.sin(np.arange(1, 1010) ** 2)
# Below this many edges, digits beyond the promised ones cost no time that anyone would notice.
_SMALL = 50_000


def stationary(
    incoming: csr_array, share: Array, restart: Array, tolerance: float, job: Job
) -> tuple[Array, int]:
    """The scores, which sum to 1, and the number of matrix products that they took.

    In each step node j passes `share[j] * incoming[i, j]` of its score to node i, and whatever is
    left is spread as `restart`. It ends once a step changes all scores together by `tolerance`.
    """
    if incoming.nnz < _SMALL:
        tolerance = min(tolerance, 1e-13)
    products, scores = 0, np.empty(len(share))
    with Crew(job) as crew:
        order, times = multiplier(incoming, crew)
        share, start = share.take(order), restart.take(order)
        # One number in place of an even restart saves a pass over the nodes in every step.
        spread = start[0] if len(start) and (start == start[0]).all() else start

        def change(scores: Array) -> Array:
            nonlocal products
            products += 1
            moved = times(scores * share)
            moved -= scores
            moved -= moved.sum() * spread
            return moved

        scores[order] = np.maximum(_settled(change, start, tolerance), 0)
    return even_ties(scores / (scores.sum() or 1)), products


def _settled(change: Callable[[Array], Array], scores: Array, tolerance: float) -> Array:
    residual = change(scores)
    while (error := _size(residual)) > tolerance:
        with np.errstate(all="ignore"):
            trial = _bicgstab(change, scores, residual, tolerance)
            # Near a breakdown the sum drifts, and a vector of almost nothing hardly changes.
            trial /= trial.sum()
            left = change(trial)
            stalled = not _size(left) < max(error / 10, tolerance)
        if stalled:
            # On long one-way chains BiCGSTAB breaks down. Plain steps always gain.
            trial, left = scores, residual
            for _ in range(5 * _ROUND):
                trial = trial + left
                left = change(trial)
                if _size(left) <= tolerance:
                    break
            if not _size(left) < error:
                break  # Only rounding is left.
        scores, residual = trial, left
    return scores + residual


def _bicgstab(
    change: Callable[[Array], Array], scores: Array, residual: Array, tolerance: float
) -> Array:
    """One round towards change(scores) = 0. After a breakdown the result is not finite."""
    # After a restart at few nodes the residual is mostly zeros, and soon shares no node with later
    # ones, which is a breakdown. A little fixed noise everywhere avoids that.
    noise = np.resize(_NOISE, len(scores)) * (_size(residual) / len(scores))
    shadow, spare = residual + noise, np.empty(len(scores))
    scores, residual, direction = scores.copy(), residual.copy(), residual.copy()
    rho = np.float64(dot(shadow, residual))
    for _ in range(_ROUND):
        along = change(direction)
        alpha = -rho / dot(shadow, along)
        scores += np.multiply(direction, alpha, spare)
        residual += np.multiply(along, alpha, spare)
        if not _size(residual, spare) > tolerance:
            break
        turn = change(residual)
        omega = -np.float64(dot(turn, residual)) / dot(turn, turn)
        scores += np.multiply(residual, omega, spare)
        turn *= omega
        residual += turn
        if not _size(residual, spare) > tolerance:
            break
        rho, previous = np.float64(dot(shadow, residual)), rho
        along *= omega
        direction += along
        direction *= rho / previous * alpha / omega
        direction += residual
    return scores


def _size(vector: Array, spare: Array | None = None) -> float:
    return float(np.einsum("i->", np.abs(vector, spare)))
