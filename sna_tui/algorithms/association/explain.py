"""Where a node's score comes from."""

from collections.abc import Mapping

import numpy as np

from sna_tui.algorithms.association import ALGORITHMS
from sna_tui.algorithms.association.reasons import contacts
from sna_tui.algorithms.association.reasons.explanation import Explainer, Explanation
from sna_tui.algorithms.association.reasons.features import FeatureExplainer
from sna_tui.algorithms.association.reasons.labelled import LabelledExplainer
from sna_tui.algorithms.association.reasons.listed import ListedExplainer
from sna_tui.algorithms.declaration import Kind, Result, Value
from sna_tui.algorithms.parameters import DAMPING
from sna_tui.network import Network

__all__ = ["Explainer", "Explanation", "explainer"]


def explainer(
    name: str, network: Network, result: Result, settings: Mapping[str, Value]
) -> Explainer | None:
    """The explainer of an algorithm's result, or None when that algorithm has none."""
    damping = float(DAMPING.checked(settings.get(DAMPING.name)) or 0)
    if name == "watchlist":
        return ListedExplainer(network, result, damping)
    if name == "logistic":
        return FeatureExplainer(result)
    if name == "pagerank":
        scores = np.asarray(result.columns["R_pagerank"])
        return contacts.pagerank_explainer(network, scores, damping)
    if name == "leaderrank":
        return contacts.leaderrank_explainer(network, np.asarray(result.columns["R_leaderrank"]))
    if any(method.name == name and method.kind is Kind.LABELS for method in ALGORITHMS):
        return LabelledExplainer(network, result, damping)
    return None
