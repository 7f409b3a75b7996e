"""Blend several opinions on each node's group into one: a weighted geometric mean."""

from collections.abc import Iterable

import numpy as np

from sna_tui.algorithms.association.diffusion import row_shares
from sna_tui.job import Job
from sna_tui.network import Array

# Draws the weights toward their start, so that a handful of labels cannot swing them.
_CAUTION = 2.0
_MOST_CELLS = 200_000


def pooled(opinions: Iterable[Array], weights: Array, job: Job) -> Array:
    """Each opinion holds a positive value for every node and group. Rows of the result sum to 1."""
    product = None
    for opinion, weight in zip(opinions, weights, strict=True):
        job.step()
        factor = np.power(opinion, weight, dtype=np.float64)
        product = factor if product is None else np.multiply(product, factor, out=product)
    assert product is not None
    return row_shares(product)


def best_weights(opinions: Array, truth: Array, start: Array) -> Array:
    """The weights, none negative, under which the held-out labels are most likely."""
    if len(start) == 1 or not len(truth):
        return start
    from scipy.optimize import minimize

    # A few weights need no more rows than this, however many nodes are labelled.
    stride = -(-truth.size // _MOST_CELLS)
    wanted = row_shares(truth[::stride].astype(np.float64))
    logs = np.log(opinions[:, ::stride], dtype=np.float64).reshape(len(start), -1)

    def loss(weights: Array) -> tuple[float, Array]:
        merit = (weights @ logs).reshape(wanted.shape)
        merit -= merit.max(axis=1, keepdims=True)
        odds = np.exp(merit)
        totals = odds.sum(axis=1, keepdims=True)
        moved = weights - start
        misfit = np.log(totals).sum() - (wanted * merit).sum() + _CAUTION * moved @ moved
        slope = logs @ (odds / totals - wanted).ravel() + 2 * _CAUTION * moved
        return misfit / len(wanted), slope / len(wanted)

    bounds = [(0, 10)] * len(start)
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-5).x
