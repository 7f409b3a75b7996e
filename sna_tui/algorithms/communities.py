"""What every partition needs: numbering, modularity and the table of its communities."""

import numpy as np
import polars as pl

from sna_tui.algorithms.arrays import at_loops, dot, even_ties, ratio, row_sums
from sna_tui.algorithms.declaration import Result
from sna_tui.network import Array, Network


def strengths(network: Network) -> Array:
    """The weight at each node on the undirected view. A loop has both its ends there."""
    return row_sums(network.undirected) + at_loops(network, network.weights)


def numbered(labels: Array) -> Array:
    """From 1 by falling size, ties by smallest member. Labels are any small whole numbers."""
    n = len(labels)
    sizes = np.bincount(labels)
    smallest = np.full(len(sizes), n)
    np.minimum.at(smallest, labels, np.arange(n))
    used = np.flatnonzero(sizes)
    numbers = np.empty(len(sizes), np.int32)
    numbers[used[np.argsort(smallest[used] - sizes[used] * n)]] = np.arange(1, len(used) + 1)
    return numbers.take(labels)


def modularity(network: Network, communities: Array) -> float:
    inside = communities.take(network.sources) == communities.take(network.targets)
    totals = np.bincount(communities, strengths(network))
    return modularity_from(float((network.weights * inside).sum()), totals)


def modularity_from(inside: float, totals: Array, resolution: float = 1.0) -> float:
    """From the weight inside communities and the strength of each."""
    whole = float(totals.sum())
    if not whole:
        return 0.0
    shares = totals / whole
    # Rounded, so that one group scores 0 and not -1e-16.
    return round(2 * inside / whole - resolution * dot(shares, shares), 15) + 0.0


def partition(column: str, network: Network, labels: Array, score: float | None = None) -> Result:
    """The result of a community method. Give the modularity where it is known already."""
    communities = numbered(labels)
    facts = {
        "communities": int(communities.max(initial=0)),
        "modularity": modularity(network, communities) if score is None else score,
    }
    return Result({column: communities}, facts)


def community_table(network: Network, communities: Array, scores: Array | None) -> pl.DataFrame:
    """One row a community, in the order of their numbers.

    Outgoing weight is that of the edges, in either direction, with one end inside. Density is the
    share of possible pairs that are linked. Conductance is the outgoing weight over the strength
    of the community or of the rest, whichever is less.
    """
    sizes = np.bincount(communities)
    count = len(sizes)
    source, target = communities.take(network.sources), communities.take(network.targets)
    crosses = source != target
    # Each community has two bins, for the edges that stay inside and for those that leave.
    bins = 2 * source.astype(np.intp) + crosses
    weight = np.bincount(bins, network.weights, 2 * count).astype(float)
    internal = weight[::2]
    outgoing = weight[1::2] + np.bincount(target, network.weights * crosses, count)
    loops = np.bincount(communities, at_loops(network, 1), count)
    links = np.bincount(bins, minlength=2 * count)[::2] - loops
    pairs = sizes * (sizes - 1) / (1 if network.directed else 2)
    volume = 2 * internal + outgoing
    used = np.flatnonzero(sizes)
    scores = even_ties(strengths(network)) if scores is None else scores
    return pl.DataFrame(
        {
            "community": used.astype(np.int32),
            "size": sizes[used],
            "internal_weight": internal[used],
            "outgoing_weight": outgoing[used],
            "density": ratio(links, pairs)[used],
            "conductance": ratio(outgoing, np.minimum(volume, volume.sum() - volume))[used].clip(
                0, 1
            ),
            "leader": network.ids.gather(_leaders(communities, scores, count)[used]),
        }
    )


def _leaders(communities: Array, scores: Array, count: int) -> Array:
    scores = np.nan_to_num(np.asarray(scores, float), nan=-np.inf)
    best = np.full(count, -np.inf)
    np.maximum.at(best, communities, scores)
    candidates = np.flatnonzero(scores == best[communities])
    leaders = np.full(count, len(communities))
    np.minimum.at(leaders, communities[candidates], candidates)
    return leaders
