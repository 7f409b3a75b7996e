"""Cross-validation: folds, the ranks of hidden nodes, F1 and the confusion matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sna_tui.network import Array

FOLDS = 5
NO_GROUP = "(none)"


def deal_folds(classes: Array, seed: int) -> Array:
    """A fold for each item, dealt like cards so that every class is spread evenly."""
    order = np.lexsort((np.random.default_rng(seed).random(len(classes)), classes))
    folds = np.empty(len(classes), np.int64)
    folds[order] = np.arange(len(classes)) % FOLDS
    return folds


def places_among(scores: Array, rivals: Array) -> Array:
    """The place that each score would take among the rivals, from 1. Ties take the middle."""
    ordered = np.sort(rivals)
    below, not_above = np.searchsorted(ordered, scores), np.searchsorted(ordered, scores, "right")
    return 1 + len(ordered) - (below + not_above) / 2


def best_groups(scores: Array, truth: Array) -> Array:
    """Each node's top groups, as many as it truly has, and none that scores 0."""
    places = np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1)
    return (places < truth.sum(axis=1, keepdims=True)) & (scores > 0)


def f1_scores(chosen: Array, truth: Array) -> tuple[float, float]:
    """Micro- and macro-F1. A node that was given no group counts as a wrong choice."""
    right = (chosen & truth).sum(axis=0)
    sizes = chosen.sum(axis=0) + truth.sum(axis=0)
    by_group = 2 * right[sizes > 0] / sizes[sizes > 0]
    return float(right.sum() / truth.sum()), float(by_group.mean())


def confusion(chosen: Array, truth: Array, names: Sequence[str]) -> dict[str, Any]:
    """Rows are true groups and columns chosen ones; each true membership counts once.

    A node's missed groups are paired with its wrongly chosen ones in order, then with no group.
    """
    matrix = np.diag(np.append((chosen & truth).sum(axis=0), 0))
    missed, wrong = truth & ~chosen, chosen & ~truth
    for row in np.flatnonzero(missed.any(axis=1)):
        instead = iter(np.flatnonzero(wrong[row]))
        for group in np.flatnonzero(missed[row]):
            matrix[group, next(instead, -1)] += 1
    if matrix[:, -1].any():
        return {"labels": [*names, NO_GROUP], "matrix": matrix.tolist()}
    return {"labels": list(names), "matrix": matrix[:-1, :-1].tolist()}
