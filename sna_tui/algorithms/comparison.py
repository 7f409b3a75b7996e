"""How far two results agree."""

import math

import numpy as np
import polars as pl

from sna_tui.algorithms.arrays import dot
from sna_tui.network import Array


def overlaps(a: Array, b: Array) -> tuple[Array, Array, Array]:
    """Each group of `a` and of `b` that share nodes, and how many; the largest overlaps first."""
    width = int(b.max(initial=0)) + 1
    pairs, shared = np.unique(a.astype(np.int64) * width + b, return_counts=True)
    order = np.argsort(-shared, kind="stable")
    return pairs[order] // width, pairs[order] % width, shared[order]


def compare_partitions(a: Array, b: Array) -> tuple[float, Array]:
    """Normalised mutual information (by the mean entropy), and a mask of the nodes that moved.

    Groups are matched one to one, largest overlap first. A node moved if its groups are no match.
    """
    in_a, in_b, shared = overlaps(a, b)
    match = [-1] * (int(a.max(initial=0)) + 1)
    taken = set()
    for ours, theirs in zip(in_a.tolist(), in_b.tolist(), strict=True):
        if match[ours] < 0 and theirs not in taken:
            match[ours] = theirs
            taken.add(theirs)
    moved = np.array(match)[a] != b
    if not moved.any():
        return 1.0, moved
    apart = _entropy(np.bincount(a)) + _entropy(np.bincount(b))
    return max(0.0, 2 * (1 - _entropy(shared) / apart)), moved


def compare_rankings(a: Array, b: Array, top: int) -> tuple[int, float]:
    """How many nodes are in the top of both, with ties by node number, and Spearman's correlation.

    A ranking in which all tie has no order to agree with, so its correlation is given as 0.
    """
    rankings = [
        pl.Series(scores, dtype=pl.Float64).fill_nan(None).fill_null(-math.inf) for scores in (a, b)
    ]
    tops = [scores.rank("ordinal", descending=True) <= top for scores in rankings]
    x, y = (scores.rank().to_numpy() - (len(scores) + 1) / 2 for scores in rankings)
    spread = math.sqrt(dot(x, x) * dot(y, y))
    return int((tops[0] & tops[1]).sum()), dot(x, y) / spread if spread else 0.0


def _entropy(counts: Array) -> float:
    shares = counts[counts > 0] / counts.sum()
    return -dot(shares, np.log(shares))
