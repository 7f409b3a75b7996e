"""Time each algorithm side by side with igraph and NetworKit: `python -m benchmarks.peers`.

A cell is the fastest peer's time over ours, both warm and with the graph already built. Every
result is checked against ours, and a peer that does not reach the same accuracy does not count.
"""

import argparse
import math
import random
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

import networkit as nk
import numpy as np
from ig_degree_betweenness import community_degree_betweenness

from benchmarks import peer_graphs
from benchmarks.measuring import fastest, header, make_calls, row
from sna_tui.algorithms.catalogue import find
from sna_tui.algorithms.communities import modularity
from sna_tui.algorithms.comparison import compare_rankings
from sna_tui.job import Job

MODULARITY_MARGIN = 0.003


def scores(measure):
    return measure.run().scores()


def pagerank(views):
    graph = views.given
    held, theirs = graph.igraph, graph.networkit

    def networkit():
        sinks = nk.centrality.SinkHandling.DistributeSinks
        measure = nk.centrality.PageRank(theirs, 0.85, 1.5e-8, distributeSinks=sinks)
        measure.norm = nk.centrality.Norm.L1_NORM
        return scores(measure)

    return {"igraph": partial(held.pagerank, weights=graph.weights), "NetworKit": networkit}


def hits(views):
    """igraph is asked for the hubs alone."""
    return {"igraph": partial(views.given.igraph.hub_score, weights=views.given.weights)}


def eigenvector(views):
    graph = views.undirected
    peers = {"igraph": partial(graph.igraph.eigenvector_centrality, weights=graph.weights)}
    if not graph.igraph.is_bipartite():  # where power iteration need not end
        theirs = graph.networkit
        peers["NetworKit"] = lambda: scores(nk.centrality.EigenvectorCentrality(theirs, 1e-9))
    return peers


def communities(method, *arguments):
    return method(*arguments).run().getPartition().getVector()


def louvain(views):
    graph = views.undirected
    held = graph.igraph
    return {
        "igraph": lambda: held.community_multilevel(weights=graph.weights).membership,
        "NetworKit": partial(communities, nk.community.PLM, graph.networkit),
        "NetworKit refined": partial(communities, nk.community.PLM, graph.networkit, True),
    }


def leiden(views):
    graph = views.undirected
    held = graph.igraph
    return {
        "igraph": lambda: held.community_leiden("modularity", weights=graph.weights).membership,
        "NetworKit": partial(communities, nk.community.ParallelLeiden, graph.networkit),
    }


def inward(views):
    """NetworKit measures distances outward, so it is given the reversed graph."""
    return peer_graphs.Graph(views.network.incoming, views.network.directed).networkit_plain


def closeness(views, weights=None):
    graph, reverse = views.given.igraph, inward(views)
    share = np.array(graph.neighborhood_size(order=graph.vcount(), mode="in")) - 1
    peers = {"igraph": lambda: np.nan_to_num(graph.closeness(mode="in", weights=weights)) * share}
    if not weights:
        variant = nk.centrality.ClosenessVariant.GENERALIZED
        peers["NetworKit"] = lambda: scores(nk.centrality.Closeness(reverse, True, variant))
    return peers


def harmonic(views, weights=None):
    peers = {"igraph": partial(views.given.igraph.harmonic_centrality, mode="in", weights=weights)}
    if not weights:
        reverse = inward(views)
        peers["NetworKit"] = lambda: scores(nk.centrality.HarmonicCloseness(reverse))
    return peers


def betweenness(views, weights=None):
    peers = {"igraph": partial(views.given.igraph.betweenness, weights=weights)}
    if not weights:
        theirs = views.given.networkit_plain
        peers["NetworKit"] = lambda: scores(nk.centrality.Betweenness(theirs))
    return peers


def triangles(views):
    graph, theirs = views.undirected.igraph, views.undirected.networkit_plain
    return {
        "igraph": partial(graph.transitivity_local_undirected, mode="zero"),
        "NetworKit": lambda: scores(nk.centrality.LocalClusteringCoefficient(theirs, True)),
    }


def coreness(views):
    """All three columns on a directed network, which NetworKit does not offer."""
    graph, either = views.given.igraph, views.undirected.igraph
    if graph.is_directed():
        return {"igraph": lambda: (either.coreness(), *map(graph.coreness, ("in", "out")))[0]}
    theirs = views.given.networkit_plain
    return {
        "igraph": either.coreness,
        "NetworKit": lambda: scores(nk.centrality.CoreDecomposition(theirs)),
    }


def cliques(views):
    theirs = views.undirected.networkit_plain
    return {
        "igraph": partial(views.undirected.igraph.maximal_cliques, min=3),
        "NetworKit": lambda: nk.clique.MaximalCliques(theirs).run().getCliques(),
    }


def girvan_newman(views):
    return {"igraph": views.undirected.igraph.community_edge_betweenness}


def smith_pittman(views):
    return {"ig-degree-betweenness": partial(community_degree_betweenness, views.undirected.igraph)}


def same_scores(result, theirs, column=0):
    ours, theirs = list(result.columns.values())[column], np.array(theirs)
    return (
        np.abs(ours / ours.sum() - theirs / theirs.sum()).sum() < 1e-6
        if ours.any()
        else not theirs.any()
    )


def same_cliques(result, theirs):
    return result.facts["cliques"] == sum(len(clique) >= 3 for clique in theirs)


@dataclass
class Work:
    target: float
    peers: Callable
    agrees: Callable | None = same_scores
    """None where ties steer the result. The tests check those methods."""
    nodes: float = math.inf
    edges: float = math.inf
    settings: dict = field(default_factory=dict)


def weighted(peers):
    def with_weights(views):
        return peers(views, views.given.weights)

    return Work(1, with_weights, nodes=1500, settings={"path_length": "weight"})


WORK = {
    "pagerank": Work(2, pagerank),
    "hits": Work(2, hits),
    "eigenvector": Work(2, eigenvector),
    "louvain": Work(2, louvain),
    "leiden": Work(2, leiden),
    "closeness": Work(50, closeness, nodes=10_000, edges=60_000),
    "harmonic": Work(50, harmonic, nodes=10_000, edges=60_000),
    "betweenness": Work(6, betweenness, nodes=5000, edges=60_000),
    "triangles": Work(4, triangles, partial(same_scores, column=1)),
    "coreness": Work(1, coreness),
    "cliques": Work(2, cliques, same_cliques),
    "girvan-newman": Work(6, girvan_newman, None, edges=1300),
    "smith-pittman": Work(20, smith_pittman, None, edges=1300),
    "closeness:weighted": weighted(closeness),
    "harmonic:weighted": weighted(harmonic),
    "betweenness:weighted": weighted(betweenness),
}


def measure(name, work, views):
    """Our seconds, the fastest peer that counts, its seconds, and a remark."""
    algorithm, network = find(name.partition(":")[0]), views.network
    ours = partial(algorithm.run, network, Job(), **algorithm.settings(work.settings))
    ours()
    seconds, result = fastest(ours, budget=0.5)
    peers = {peer: fastest(call, budget=0.3) for peer, call in work.peers(views).items()}
    remark = ""
    if algorithm.name in ("louvain", "leiden"):
        reached = {peer: modularity(network, np.array(found)) for peer, (_, found) in peers.items()}
        best, own = max(reached.values()), result.facts["modularity"]
        peers = {p: peers[p] for p in peers if reached[p] >= best - MODULARITY_MARGIN}
        remark = f"modularity {own:.4f}, best peer {best:.4f}"
        remark += ", too low" * (own < best - MODULARITY_MARGIN)
    elif work.agrees:
        peers = {p: peers[p] for p in peers if work.agrees(result, peers[p][1])}
    if not peers:
        raise SystemExit(f"No peer agrees with our {name}.")
    rival = min(peers, key=lambda peer: peers[peer][0])
    return seconds, rival, peers[rival][0], remark


def compare(names, graphs, calls):
    whole = cache(partial(peer_graphs.whole, calls=calls))

    @cache
    def views(graph, nodes, edges, lengths):
        network = whole(graph)
        if min(nodes, edges) < math.inf:
            network = peer_graphs.part(graph, network, nodes, edges)
        return peer_graphs.Views(peer_graphs.with_lengths(network) if lengths else network)

    ratios = {name: [] for name in names}
    header("Work", "Graph", "Nodes", "Edges", "Ours, s", "Fastest peer", "Its s", "Ratio", "")
    for name in names:
        work = WORK[name]
        for graph in graphs:
            # On the whole grid igraph's eigensolver takes minutes.
            nodes = 10_000 if graph == "grid" and name in ("hits", "eigenvector") else work.nodes
            seen = views(graph, nodes, work.edges, bool(work.settings))
            ours, peer, theirs, remark = measure(name, work, seen)
            missed = theirs / ours < work.target or "too low" in remark
            ratios[name].append(f"{theirs / ours:.1f}x" + " (missed)" * missed)
            size = (f"{count:,}" for count in (seen.network.node_count, seen.network.edge_count))
            row(name, graph, *size, f"{ours:.3g}", peer, f"{theirs:.3g}", ratios[name][-1], remark)
    header("Work", "Target", *graphs)
    for name in names:
        row(name, f"{WORK[name].target}x", *ratios[name])


def sampling(samples=256):
    """How many of the exact top 100 a sample finds on the GitHub graph, for three seeds."""
    network = peer_graphs.whole("github", None)

    def ranking(algorithm, **given):
        result = algorithm.run(network, Job(), **algorithm.settings(given))
        return result.columns[algorithm.columns[0]]

    header(f"Top 100 found from {samples} samples", "Seed 0", "Seed 1", "Seed 2")
    for algorithm in map(find, ("closeness", "harmonic", "betweenness")):
        exact = ranking(algorithm, exact=True)
        estimates = (ranking(algorithm, samples=samples, seed=seed) for seed in range(3))
        row(algorithm.name, *(compare_rankings(exact, found, 100)[0] for found in estimates))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    everything = [*WORK, "sampling"]
    parser.add_argument("--rows", nargs="+", choices=everything, default=everything)
    parser.add_argument("--graphs", nargs="+", choices=peer_graphs.NAMES, default=peer_graphs.NAMES)
    parser.add_argument("--calls", help="A call file. By default one is made.")
    options = parser.parse_args()
    random.seed(1)  # igraph draws from this generator
    warnings.simplefilter("ignore", RuntimeWarning)  # igraph warns of every zero hub score
    if timed_rows := [name for name in options.rows if name in WORK]:
        with tempfile.TemporaryDirectory() as folder:
            compare(timed_rows, options.graphs, lambda: options.calls or make_calls(folder))
    if "sampling" in options.rows:
        sampling()


if __name__ == "__main__":
    main()
