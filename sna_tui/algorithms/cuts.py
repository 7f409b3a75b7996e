"""The whole sequence of partitions that removing edges one by one passes through."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from sna_tui.algorithms.communities import partition
from sna_tui.algorithms.declaration import Result
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.network import Array, Network


@dataclass(frozen=True, eq=False)
class Edges:
    """Edges between a network's node numbers, in the order that settles their ties."""

    sources: Array
    targets: Array
    weights: Array
    directed: bool


@dataclass(frozen=True, eq=False)
class Cuts:
    column: str
    network: Network
    curve: list[tuple[int, float]]
    """The number of groups and the modularity of every cut, by rising number of groups."""
    _joins: Array
    """The ends of each edge whose removal split a group, from the last removed to the first."""

    def cut(self, groups: int | None) -> Result:
        """The cut with this many groups, or else the first of highest modularity."""
        scores = dict(self.curve)
        if groups is None:
            highest = max(scores.values())
            groups = next(count for count, score in self.curve if score >= highest - 1e-12)
        check_groups(groups, self.curve[0][0], self.network.node_count)
        n = self.network.node_count
        ends = self._joins[: n - groups].T
        labels = connected_components(coo_array((np.ones(n - groups), ends), (n, n)), False)[1]
        return replace(partition(self.column, self.network, labels, scores[groups]), detail=self)


def check_groups(groups: int, fewest: int, most: int) -> None:
    if not fewest <= groups <= most:
        raise UsageError(
            f"This network can be cut into {fewest:,} to {most:,} groups, not {groups:,}. "
            "Give --groups a number in that range, or leave it out for the best cut."
        )


def cuts_of(
    column: str, network: Network, edges: Edges, removed: list[int], score_uncut: bool, job: Job
) -> Cuts:
    """Score every cut by putting the edges back in reverse order, and merging their groups."""
    n = network.node_count
    shares = edges.weights / (edges.weights.sum() or 1)
    outward, inward = (np.bincount(ends, shares, n) for ends in (edges.sources, edges.targets))
    if not edges.directed:
        outward = inward = (outward + inward) / 2
    score = float(shares[edges.sources == edges.targets].sum() - (outward * inward).sum())
    leaving, arriving = outward.tolist(), inward.tolist()
    ends = np.column_stack([edges.sources, edges.targets]).tolist()
    links: list[list[tuple[int, float]]] = [[] for _ in range(n)]
    for (source, target), share in zip(ends, shares.tolist(), strict=True):
        links[source].append((target, share))
        links[target].append((source, share))

    group, members = list(range(n)), [[node] for node in range(n)]
    curve, joins = [(n, score)], []
    for edge in reversed(removed if score_uncut else removed[1:]):
        job.step()
        small, large = sorted((group[end] for end in ends[edge]), key=lambda g: len(members[g]))
        if small == large:
            continue
        between = (link for node in members[small] for link in links[node])
        score += sum(share for other, share in between if group[other] == large)
        score -= leaving[small] * arriving[large] + leaving[large] * arriving[small]
        for node in members[small]:
            group[node] = large
        members[large] += members[small]
        leaving[large] += leaving[small]
        arriving[large] += arriving[small]
        joins.append(ends[edge])
        curve.append((n - len(joins), score))
    # Rounded, so that one group scores 0 and not -1e-16.
    curve = [(groups, round(score, 14) + 0.0) for groups, score in reversed(curve)]
    return Cuts(column, network, curve, np.array(joins, np.int32).reshape(-1, 2))
