"""The logistic score: its log-odds are a sum with one term for each measure."""

import numpy as np

from sna_tui.algorithms.association.logistic import MEASURES
from sna_tui.algorithms.association.reasons.explanation import Explanation, other_shares
from sna_tui.algorithms.declaration import Result
from sna_tui.job import Job
from sna_tui.network import Array


class FeatureExplainer:
    def __init__(self, result: Result) -> None:
        self._measures: Array = result.detail.embedding
        self._coefficients = np.array([result.facts["coefficients"][name] for name in MEASURES])
        self._intercept: float = result.facts["intercept"]

    def explain(self, node: int) -> Explanation:
        terms = dict(zip(MEASURES, self._measures[node] * self._coefficients, strict=True))
        terms["intercept"] = self._intercept
        shares = other_shares({f"{name} (log-odds)": term for name, term in terms.items()})
        return Explanation(self.sentences(np.array([node]), Job())[0], shares)

    def sentences(self, nodes: Array, job: Job) -> list[str]:
        job.step()
        terms = self._measures[nodes] * self._coefficients
        largest = np.abs(terms).argmax(axis=1)
        term = terms[np.arange(len(nodes)), largest]
        high = self._measures[nodes, largest] > 0
        return [
            f"Its {'high' if above else 'low'} {MEASURES[measure]} does most to make it look "
            f"{'like' if pull > 0 else 'unlike'} the listed nodes ({pull:+.2f} in log-odds)."
            if pull
            else "No measure sets it apart from other nodes."
            for measure, pull, above in zip(largest, term.tolist(), high, strict=True)
        ]
