"""Choose the values of the strength words by how well they find hidden known nodes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from sna_tui.algorithms import pagerank
from sna_tui.algorithms.association.validation import deal_folds, places_among
from sna_tui.algorithms.association.watchlist import walks_by_fold
from sna_tui.algorithms.parameters import DAMPING
from sna_tui.errors import DataError, UsageError
from sna_tui.job import Job
from sna_tui.network import Array, Network

_LEVELS = (0.05, 0.25, 1.0)
_MOST_CANDIDATES = 24
_FEWEST_KNOWN = 5


@dataclass(frozen=True)
class Fit:
    weight_map: dict[str, float]
    facts: dict[str, Any]
    note: str


def fit_weights(
    network: Network,
    word_counts: pl.DataFrame,
    default: Mapping[str, float],
    job: Job,
    *,
    listed: Array | None,
    golden: Array | None,
    seed: int,
) -> Fit:
    """Nested cross-validation: each fold judges the values that the other folds chose.

    The measure is the typical (geometric mean) rank of the known nodes. `golden` is ranked by
    PageRank, and without it `listed` by the watchlist score.
    """
    known = golden if golden is not None else listed
    if known is None:
        raise UsageError("--fit-weights needs --watchlist or --golden to fit against.")
    if len(known) < _FEWEST_KNOWN or len(known) == network.node_count:
        raise DataError(
            f"--fit-weights needs at least {_FEWEST_KNOWN} known nodes and some unknown ones; "
            f"{len(known):,} of {network.node_count:,} are known. Give values with --weight-map."
        )
    words = [word for word in word_counts.columns if word_counts[word].sum()]
    if len(words) < 2:
        raise DataError("--fit-weights needs at least two strength words, such as Low and High.")

    folds = deal_folds(np.zeros(len(known)), seed)
    candidates = _candidates(words, default, seed)
    counts = word_counts.select(words).to_numpy().astype(np.float64)

    def worth(values: Mapping[str, float]) -> Array:
        return np.einsum("ij,j->i", counts, [values[word] for word in words])

    # What other layers add in plain numbers stays as it is.
    from_numbers = np.maximum(network.weights - worth(default), 0)
    inner, outer = [], []
    for tried, values in enumerate(candidates):
        job.begin(f"Fitting weights ({tried + 1} of {len(candidates)})")
        weights = from_numbers + worth(values)
        weighted = replace(network, edges=network.edges.with_columns(weight=weights))
        ranks = _log_ranks(weighted, job, known, folds, by_pagerank=golden is not None)
        outer.append(ranks[folds, np.arange(len(known))])
        inner.append([row[folds != fold].mean() for fold, row in enumerate(ranks)])

    by_candidate = np.array(outer)
    held_out = by_candidate[np.argmin(inner, axis=0)[folds], np.arange(len(known))]
    best = candidates[by_candidate.mean(axis=1).argmin()]
    against = "golden" if golden is not None else "watchlist"
    return _verdict(by_candidate[0], held_out, candidates[0], best, against)


def _candidates(
    words: list[str], default: Mapping[str, float], seed: int
) -> list[dict[str, float]]:
    """The default first, so that it wins a tie. Only ratios matter, so the largest value is 1."""
    if len(_LEVELS) ** len(words) <= 4 * _MOST_CANDIDATES:
        grid = np.array(list(product(_LEVELS, repeat=len(words))))
    else:
        grid = np.random.default_rng(seed).choice(_LEVELS, (4 * _MOST_CANDIDATES, len(words)))
    grid = np.random.default_rng(seed).permutation(grid[grid.max(axis=1) == 1])[:_MOST_CANDIDATES]
    others = [{**default, **dict(zip(words, row, strict=True))} for row in grid.tolist()]
    return [dict(default), *others]


def _log_ranks(network: Network, job: Job, known: Array, folds: Array, by_pagerank: bool) -> Array:
    """Row f holds each known node's log rank while its own fold and fold f are hidden."""
    unknown = np.setdiff1d(np.arange(network.node_count), known)
    count, damping = folds.max() + 1, float(DAMPING.default or 0)
    ranks = np.empty((count, len(known)))
    if by_pagerank:
        scores = pagerank.run(network, job, damping).columns["R_pagerank"]
        ranks[:] = places_among(scores[known], scores[unknown])
    else:
        walks = walks_by_fold(network, job, known, folds, damping)
        for aside in range(count):
            for fold in range(aside + 1):
                job.step()
                scores = np.delete(walks, [aside, fold], axis=0).sum(axis=0)
                places = places_among(scores[known], scores[unknown])
                ranks[aside, folds == fold] = places[folds == fold]
                ranks[fold, folds == aside] = places[folds == aside]
    return np.log(ranks)


def _verdict(
    before: Array, after: Array, default: dict[str, float], best: dict[str, float], against: str
) -> Fit:
    gains = before - after
    # A chance tie between two listed nodes helps both, which doubles the variance of the mean.
    variance = gains.var(ddof=1) / len(gains) * (2 if against == "watchlist" else 1)
    adopted = bool(best != default and gains.mean() > 2 * variance**0.5)
    chosen = best if adopted else default
    usual, fitted = float(np.exp(before.mean())), float(np.exp(after.mean()))
    facts = {
        "against": against,
        "weight_map": chosen,
        "adopted": adopted,
        "typical_rank_default": usual,
        "typical_rank_fitted": fitted,
        "gain": 1 - fitted / usual,
    }
    figures = (
        f"held-out nodes typically rank {fitted:,.1f} with fitted values and {usual:,.1f} with "
        f"the default, a gain of {facts['gain']:.0%}"
    )
    values = ",".join(f"{word}={value:g}" for word, value in chosen.items())
    if adopted:
        return Fit(chosen, facts, f"Fitted weights {values}: {figures}.")
    return Fit(chosen, facts, f"No held-out gain beyond chance, so {values} stays: {figures}.")
