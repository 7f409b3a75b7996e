"""The watchlist score: a sum with one term for each listed node."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sna_tui.algorithms.arrays import ratio, row_sums
from sna_tui.algorithms.association.diffusion import Diffusion, steps_until
from sna_tui.algorithms.association.reasons.contacts import largest_in_rows
from sna_tui.algorithms.association.reasons.explanation import Explanation, percent, source_shares
from sna_tui.algorithms.association.watchlist import visits_per_strength
from sna_tui.algorithms.declaration import Result
from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.text import counted

_WALKS_AT_ONCE = 16
# Walks times steps times ties: about 300 walks on a million edges.
_MOST_WORK = 2.2e10


class ListedExplainer:
    def __init__(self, network: Network, result: Result, damping: float) -> None:
        self._network, self._damping = network, damping
        self._scores = np.asarray(result.columns["A_watchlist"])
        self._is_listed = np.asarray(result.columns["listed"])
        self._listed = np.flatnonzero(self._is_listed)
        self._hops: pl.Series = result.columns["hops"]
        self._listed_contacts = np.asarray(result.columns["listed_contacts"])

    def explain(self, node: int) -> Explanation:
        nodes, score = np.array([node]), float(self._scores[node])
        # The further the node, the less of its walk arrives, and the smaller the error must be.
        arriving = score * self._network.undirected[self._listed].sum()
        error = float(np.clip(arriving / 10, 1e-12, 1e-4))
        # Visits over strength are the same in both directions, so one walk from the node stands
        # for a walk from every listed node.
        pulls = visits_per_strength(self._network, Job(), nodes, self._damping, error)[self._listed]
        shares = source_shares(self._network, node, self._listed, pulls, score, "listed node")
        share = pulls.max() / pulls.sum() if shares.height else 0.0
        source = self._listed[[pulls.argmax()]]
        return Explanation(self._worded(nodes, source, np.array([share]))[0], shares)

    def sentences(self, nodes: Array, job: Job) -> list[str]:
        job.begin("Explaining the scores")
        sources, shares = np.zeros(len(nodes), np.int64), np.zeros(len(nodes))
        asked = (self._scores[nodes] > 0) & ~self._is_listed[nodes]
        sources[asked], shares[asked] = self._main_sources(nodes[asked], job)
        return self._worded(nodes, sources, shares)

    def _main_sources(self, nodes: Array, job: Job) -> tuple[Array, Array]:
        """The listed node that gives each node most, and its share: 0 where that is not known."""
        listed, steps = self._listed, steps_until(0.005, self._damping)
        sources, largest = np.zeros(len(nodes), np.int64), np.zeros(len(nodes))
        from_nodes = len(nodes) < len(listed)
        origins, ends = (nodes, listed) if from_nodes else (listed, nodes)
        if not len(nodes) or len(origins) * steps * self._network.undirected.nnz > _MOST_WORK:
            return sources, largest
        diffusion = Diffusion(self._network)
        scale = diffusion.inverse_root

        def pulls(batch: slice) -> Array:
            starts = origins[batch]
            impulses = np.zeros((len(scale), len(starts)), np.float32)
            impulses[starts, np.arange(len(starts))] = 1
            arrived = diffusion.spread(impulses, self._damping, steps, job)[ends]
            return arrived * scale[ends, None] * scale[starts]

        total = np.zeros(len(nodes))
        batches = [slice(i, i + _WALKS_AT_ONCE) for i in range(0, len(origins), _WALKS_AT_ONCE)]
        for batch, found in zip(batches, job.map(pulls, batches), strict=True):
            rows, among = (batch, listed) if from_nodes else (slice(None), listed[batch])
            by_node = found.T if from_nodes else found
            total[rows] += by_node.sum(axis=1)
            best = by_node.max(axis=1)
            sources[rows] = np.where(best > largest[rows], among[by_node.argmax(1)], sources[rows])
            largest[rows] = np.maximum(best, largest[rows])
        per_score = (1 - self._damping) / np.count_nonzero(scale[listed]) / self._scores[nodes]
        # Far along a chain, these short walks bring too little of the score to speak for it.
        return sources, np.where(total * per_score > 0.9, ratio(largest, total), 0)

    def _worded(self, nodes: Array, sources: Array, shares: Array) -> list[str]:
        ties, ids = self._network.contacts[nodes], self._network.ids
        flows = csr_array(
            (ties.data * self._scores[ties.indices], ties.indices, ties.indptr), ties.shape
        )
        contacts, flow = largest_in_rows(flows)
        visits = self._scores[nodes] * row_sums(self._network.undirected[nodes])
        through = ratio(self._damping * flow, visits)
        facts = zip(
            self._hops.gather(nodes).to_list(),
            self._listed_contacts[nodes].tolist(),
            ids.gather(sources).to_list(),
            shares.tolist(),
            ids.gather(contacts).to_list(),
            through.tolist(),
            strict=True,
        )
        return [_sentence(*row) for row in facts]


def _sentence(
    hops: int | None, listed: int, source: str, share: float, contact: str, through: float
) -> str:
    if hops is None:
        return "No path leads from it to a listed node."
    if hops == 0:
        return f"It is on the watchlist, and has {counted(listed, 'listed contact')}."
    standing = (
        f"It has {counted(listed, 'listed contact')}"
        if listed
        else f"It is {hops} hops from the list"
    )
    if share:
        way = "" if listed else f", most strongly through {contact}"
        return f"{standing}{way}; the largest share, {percent(share)}, is from listed {source}."
    if through:
        return f"{standing}; {percent(through)} of its score comes through its contact {contact}."
    return f"{standing}, but the walk does not reach it."
