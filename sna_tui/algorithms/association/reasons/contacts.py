"""PageRank and LeaderRank: a score is what the linking contacts pass on, and a base for all."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sna_tui.algorithms.arrays import ratio, row_sums
from sna_tui.algorithms.association.reasons.explanation import (
    Explanation,
    largest_first,
    node_shares,
    other_shares,
    percent,
)
from sna_tui.job import Job
from sna_tui.network import Array, Network, row_numbers
from sna_tui.text import counted


class ContactExplainer:
    def __init__(
        self, network: Network, scores: Array, passed_on: Array, weighted: bool, base: str
    ) -> None:
        """`passed_on` is what each node hands over for one unit of weight, or for one link."""
        self._network, self._scores, self._passed_on = network, scores, passed_on
        self._weighted, self._base = weighted, base

    def explain(self, node: int) -> Explanation:
        nodes = np.array([node])
        received = self._received(nodes)
        paths = [[node, contact] for contact in received.indices.tolist()]
        contacts = node_shares(self._network, ["contact"] * len(paths), received.data, paths)
        base = other_shares({self._base: max(self._scores[node] - received.data.sum(), 0)})
        shares = largest_first(pl.concat([contacts, base]))
        return Explanation(self.sentences(nodes, Job())[0], shares)

    def sentences(self, nodes: Array, job: Job) -> list[str]:
        job.step()
        received, scores = self._received(nodes), self._scores[nodes]
        contacts, largest = largest_in_rows(received)
        facts = zip(
            np.diff(received.indptr).tolist(),
            (received.sum(axis=1) / scores).tolist(),
            self._network.ids.gather(contacts).to_list(),
            (largest / scores).tolist(),
            strict=True,
        )
        return [self._sentence(*row) for row in facts]

    def _received(self, nodes: Array) -> csr_array:
        links = self._network.incoming[nodes]
        amounts = self._passed_on[links.indices] * (links.data if self._weighted else 1)
        return csr_array((amounts, links.indices, links.indptr), links.shape)

    def _sentence(self, count: int, together: float, contact: str, share: float) -> str:
        if not count:
            return f"Nobody links to it, so its whole score is the {self._base} that all nodes get."
        if count == 1:
            return f"Only {contact} links to it, and gives {percent(share)} of its score."
        return (
            f"The {counted(count, 'contact')} that link to it give {percent(together)} of its "
            f"score, {contact} the most ({percent(share)})."
        )


def pagerank_explainer(network: Network, scores: Array, damping: float) -> ContactExplainer:
    passed_on = ratio(damping * scores, row_sums(network.outgoing))
    return ContactExplainer(network, scores, passed_on, True, "random jump")


def leaderrank_explainer(network: Network, scores: Array) -> ContactExplainer:
    # A score is the node's own plus its cut of the ground node's, and only its own is passed on.
    # The ground's is in turn the sum of one portion from every node, which fixes the cut.
    portion = 1 / (np.diff(network.outgoing.indptr) + 1)
    cut = (scores * portion).sum() / max(network.node_count + portion.sum(), 1)
    return ContactExplainer(network, scores, (scores - cut) * portion, False, "ground node's share")


def largest_in_rows(matrix: csr_array) -> tuple[Array, Array]:
    """The column and value of each row's first largest entry; 0 and 0 for an empty row."""
    columns, values = np.zeros(matrix.shape[0], np.int64), np.zeros(matrix.shape[0])
    rows = row_numbers(matrix)
    np.maximum.at(values, rows, matrix.data)
    winners = np.flatnonzero(matrix.data == values[rows])
    won, first = np.unique(rows[winners], return_index=True)
    columns[won] = matrix.indices[winners[first]]
    return columns, values
