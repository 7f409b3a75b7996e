"""Where a random walk with restarts settles, for PageRank and its relatives.

BiCGSTAB needs a half to a third of the products of power iteration. Unlike Gauss-Seidel it treats
all nodes alike, so symmetric nodes get equal scores, and it needs no compiled kernel.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sna_tui.algorithms.arrays import dot, even_ties
from sna_tui.job import Job
from sna_tui.network import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_ROUND = 40
# Below this many edges, digits beyond the promised ones cost no time that anyone would notice.
_SMALL = 50_000


def stationary(
    incoming: csr_array, share: Array, restart: Array, tolerance: float, job: Job
) -> tuple[Array, int]:
    """The scores, which sum to 1, and the number of matrix products that they took.

    In each step node j passes `share[j] * incoming[i, j]` of its score to node i, and whatever is
    left is spread as `restart`. It ends once a step changes all scores together by `tolerance`.
    """
    products = 0
    if incoming.nnz < _SMALL:
        tolerance = min(tolerance, 1e-13)

    def change(scores: Array) -> Array:
        nonlocal products
        products += 1
        job.step()
        moved: Array = incoming @ (scores * share)
        moved -= scores
        moved -= moved.sum() * restart
        return moved

    scores = restart
    residual = change(scores)
    while (error := _size(residual)) > tolerance:
        with np.errstate(all="ignore"):
            trial = _bicgstab(change, scores, residual, tolerance)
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
    scores = np.maximum(scores + residual, 0)
    return even_ties(scores / (scores.sum() or 1)), products


def _bicgstab(
    change: Callable[[Array], Array], scores: Array, residual: Array, tolerance: float
) -> Array:
    """One round towards change(scores) = 0. After a breakdown the result is not finite."""
    shadow = residual
    scores, residual, direction = scores.copy(), residual.copy(), residual.copy()
    rho = np.float64(dot(shadow, residual))
    for _ in range(_ROUND):
        along = change(direction)
        alpha = -rho / dot(shadow, along)
        scores += alpha * direction
        residual += alpha * along
        if not _size(residual) > tolerance:
            break
        turn = change(residual)
        omega = -np.float64(dot(turn, residual)) / dot(turn, turn)
        scores += omega * residual
        turn *= omega
        residual += turn
        if not _size(residual) > tolerance:
            break
        rho, previous = np.float64(dot(shadow, residual)), rho
        along *= omega
        direction += along
        direction *= rho / previous * alpha / omega
        direction += residual
    return scores


def _size(vector: Array) -> float:
    return float(np.abs(vector).sum())
