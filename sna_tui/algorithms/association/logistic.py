"""The Telenor model: logistic regression on six measures of a node's place in the network."""

from typing import Any

import numpy as np

from sna_tui.algorithms import coreness, degree, eigenvector, pagerank, strong_components
from sna_tui.algorithms.association.embeddings import Embedded
from sna_tui.algorithms.association.listing import listed_mask, self_check, watchlist_columns
from sna_tui.algorithms.association.validation import confusion, deal_folds, places_among
from sna_tui.algorithms.declaration import Algorithm, Result
from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array, Network

MEASURES = (
    "in-degree",
    "out-degree",
    "eigenvector centrality",
    "in-coreness",
    "PageRank",
    "strong-component size",
)


def run(
    network: Network, job: Job, *, listed: Array, threshold: float, others: int, seed: int
) -> Result:
    unlisted = np.flatnonzero(~listed_mask(network, listed))
    if len(listed) < 2 or len(unlisted) < 2:
        raise DataError(
            "The logistic model needs at least two listed and two unlisted nodes; there are "
            f"{len(listed):,} and {len(unlisted):,}. Leave --method out to score by closeness."
        )
    measures = _standardised(_measures(network, job))
    sample = np.random.default_rng(seed).permutation(unlisted)[:others]
    examples = np.concatenate([listed, sample])
    truth = np.arange(len(examples)) < len(listed)

    job.begin("Fitting the model")
    from scipy.special import expit
    from sklearn.linear_model import LogisticRegression

    def fitted(rows: Array) -> tuple[Any, Array]:
        job.step()
        model = LogisticRegression(solver="newton-cholesky", tol=1e-8)
        model.fit(measures[examples[rows]].astype(np.float64), truth[rows])
        return model, np.einsum("ij,j->i", measures, model.coef_[0]) + model.intercept_[0]

    folds = deal_folds(truth, seed)
    held_out, places = np.empty(len(examples)), []
    for fold in np.unique(folds):
        hidden, odds = folds == fold, fitted(folds != fold)[1]
        held_out[hidden] = expit(odds[examples[hidden]])
        places += list(places_among(odds[examples[hidden & truth]], odds[unlisted]))
    model, odds = fitted(np.arange(len(examples)))
    scores = expit(odds)

    check, note = self_check(np.array(places), len(unlisted))
    facts = {
        "listed": len(listed),
        "coefficients": dict(zip(MEASURES, model.coef_[0].tolist(), strict=True)),
        "intercept": float(model.intercept_[0]),
        **_quality(held_out >= threshold, truth),
        "self_check": check,
    }
    quality = (
        f"At threshold {threshold:g}, held-out precision is {facts['precision']:.2f} and recall "
        f"{facts['recall']:.2f} on {len(listed):,} listed and {len(sample):,} other nodes."
    )
    if len(sample) < len(unlisted):
        quality += f" Among all {len(unlisted):,} others, precision is lower."
    columns = {**watchlist_columns(network, listed, scores), "flagged": scores >= threshold}
    return Result(columns, facts, notes=(note, quality), detail=Embedded(measures))


def _measures(network: Network, job: Job) -> Array:
    def column(algorithm: Algorithm, *names: str) -> list[Array]:
        job.begin(algorithm.title)
        columns = algorithm.run(network, job, **algorithm.settings({})).columns
        return [np.asarray(columns[name]) for name in names]

    (components,) = column(strong_components.ALGORITHM, "C_strong_components")
    return np.column_stack(
        [
            *column(degree.ALGORITHM, "R_degree_in", "R_degree_out"),
            *column(eigenvector.ALGORITHM, "R_eigenvector"),
            *column(coreness.ALGORITHM, "R_coreness_in"),
            *column(pagerank.ALGORITHM, "R_pagerank"),
            np.bincount(components)[components],
        ]
    )


def _standardised(measures: Array) -> Array:
    """In standard deviations from the mean. A measure that only rounding varies becomes 0."""
    mean, spread = measures.mean(axis=0), measures.std(axis=0)
    return ((measures - mean) / np.where(spread > 1e-6 * mean, spread, np.inf)).astype(np.float32)


def _quality(flagged: Array, truth: Array) -> dict[str, Any]:
    chosen, actual = (np.column_stack([side, ~side]) for side in (flagged, truth))
    right = np.count_nonzero(flagged & truth)
    return {
        "precision": float(right / max(flagged.sum(), 1)),
        "recall": float(right / truth.sum()),
        "confusion": confusion(chosen, actual, ("listed", "other")),
    }
