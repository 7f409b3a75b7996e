"""Let values flow along the ties of the undirected view, many columns at a time."""

import math

import numpy as np
from scipy.sparse import csr_array

from sna_tui.algorithms.arrays import row_sums
from sna_tui.job import Job
from sna_tui.network import Array, Network


def inverse(values: Array) -> Array:
    """One over each value, and 0 for 0: a node without ties passes nothing on."""
    return np.divide(1, values, out=np.zeros_like(values), where=values > 0)


def row_shares(values: Array) -> Array:
    """Each row scaled to add up to 1. A row of zeros stays so."""
    totals = values.sum(axis=1, keepdims=True)
    return np.divide(values, totals, out=np.zeros_like(values), where=totals > 0)


class Diffusion:
    """The symmetric matrix weight(u, v) / sqrt(strength(u) * strength(v)), in single precision.

    `slack` adds that share of the mean strength to every node's, which keeps tiny components and
    loose chains from filling the leading eigenvectors (Qin and Rohe 2013).
    """

    def __init__(self, network: Network, slack: float = 0.0) -> None:
        ties, strength = network.undirected, row_sums(network.undirected)
        self.root = np.sqrt(strength + slack * strength.mean())
        self.inverse_root = inverse(self.root)
        scaled = np.repeat(self.inverse_root, np.diff(ties.indptr))
        scaled *= ties.data
        scaled *= self.inverse_root[ties.indices]
        self.matrix = csr_array((scaled.astype(np.float32), ties.indices, ties.indptr), ties.shape)

    def spread(self, sources: Array, damping: float, steps: int, job: Job) -> Array:
        """The sum of (damping * matrix)^t @ sources for t up to `steps`.

        Every term is positive, so the faintest value is as accurate as the largest. Solvers that
        converge faster leave noise of either sign far from the sources.
        """
        total = sources
        for _ in range(steps):
            job.step()
            total = self.matrix @ total
            total *= damping
            total += sources
        return total

    def averaged(self, values: Array) -> Array:
        """The weighted mean of the rows of each node's contacts."""
        mixed = self.matrix @ (values * self.root[:, None].astype(np.float32))
        return mixed * self.inverse_root[:, None].astype(np.float32)


def steps_until(left_over: float, damping: float) -> int:
    """The steps after which only this share of a walk is still on its way."""
    return math.ceil(math.log(left_over) / math.log(max(damping, left_over)))
