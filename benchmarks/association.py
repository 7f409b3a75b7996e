"""Quality and speed of the association methods: python -m benchmarks.association [PART...]

quality   F1 and average precision on the hidden labels of the public graphs
deepwalk  the default group method against DeepWalk in gensim
skipgram  skip-gram against gensim on the same kind of sentences, at equal F1
calls     the watchlist, explanations and groups on the synthetic call file
"""

import argparse
import json
import sys
import tempfile
from functools import partial
from itertools import pairwise

import numpy as np
import polars as pl

from benchmarks.measuring import SHARED, fastest, header, make_calls, peak_megabytes, row
from sna_tui import threads
from sna_tui.algorithms.association import ALGORITHMS, sentences, validation
from sna_tui.algorithms.association.embeddings import unit_rows
from sna_tui.algorithms.association.explain import explainer
from sna_tui.algorithms.catalogue import find
from sna_tui.algorithms.declaration import KnownGroups
from sna_tui.job import Job
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping

LABELLED = SHARED / "data" / "labelled"
GRAPHS = ("cora", "email-eu-core", "lastfm-asia", "blogcatalog")
METHODS = {method.name: method for method in ALGORITHMS}


def run(name, network, given=None, **inputs):
    return METHODS[name].run(network, Job(), **inputs, **METHODS[name].settings(given or {}))


def timed(work, *arguments, **settings):
    return fastest(partial(work, *arguments, **settings), repeats=1)


def read_groups(network, path):
    rows = pl.read_csv(path, infer_schema=False)
    names, groups = np.unique(rows["label"].to_list(), return_inverse=True)
    nodes, places = np.unique(network.numbers(rows["node"]), return_inverse=True)
    membership = np.zeros((len(nodes), len(names)), bool)
    membership[places, groups] = True
    return KnownGroups(tuple(names.tolist()), nodes, membership)


def labelled_graph(name):
    edges = Input(str(LABELLED / name / "edges.csv.gz"))
    network = load([edges], Shaping(directed=False, unweighted=True), Job()).network
    return network, read_groups(network, LABELLED / name / "known.csv")


def hidden_f1(name, network, columns):
    """By `predicted` where a node has one group; else by as many top scores as it has groups."""
    hidden = read_groups(network, LABELLED / name / "hidden.csv")
    truth = hidden.membership
    if "predicted" in columns and truth.sum(axis=1).max() == 1:
        predicted = columns["predicted"].gather(hidden.nodes).to_numpy()
        return validation.f1_scores(predicted[:, None] == np.array(hidden.names, object), truth)
    never = np.zeros(network.node_count)
    scores = np.column_stack([columns.get(f"A_{group}", never) for group in hidden.names])
    return validation.f1_scores(validation.best_groups(scores[hidden.nodes], truth), truth)


def bitcoin_precision(method="watchlist"):
    from sklearn.metrics import average_precision_score

    network, known = labelled_graph("bitcoin-otc")
    listed = known.nodes[known.membership[:, known.names.index("fraud")]]
    columns = run(method, network, listed=listed).columns
    hidden = read_groups(network, LABELLED / "bitcoin-otc" / "hidden.csv")
    fraud = np.zeros(network.node_count, bool)
    fraud[hidden.nodes] = hidden.membership[:, hidden.names.index("fraud")]
    others = ~columns["listed"]
    return average_precision_score(fraud[others], columns["A_watchlist"][others])


def baseline(name):
    """The better micro- and macro-F1 of DeepWalk and label spreading."""
    given = json.loads((LABELLED / "expected.json").read_text())[name]["baselines"]
    rivals = [f1 for method, f1 in given.items() if method.startswith(("deepwalk", "label"))]
    return np.max(rivals, axis=0)


def pair(f1):
    return f"{f1[0]:.3f} / {f1[1]:.3f}"


def quality():
    header("Micro- / macro-F1", "Best baseline", "blend", "skipgram", "spreading")
    for name in GRAPHS:
        network, known = labelled_graph(name)
        results = (run(m, network, known=known) for m in ("blend", "skipgram", "spreading"))
        row(
            name,
            pair(baseline(name)),
            *(pair(hidden_f1(name, network, r.columns)) for r in results),
        )
    header("Average precision", "watchlist", "logistic")
    row(
        "bitcoin-otc", *(f"{bitcoin_precision(method):.3f}" for method in ("watchlist", "logistic"))
    )


def written(network, kind, passes):
    """Sentences of IDs for gensim. Writing them is not counted in its time."""
    write = (sentences.walks if kind == "walks" else sentences.neighbourhoods)(network.contacts)
    linked = np.flatnonzero(np.diff(network.contacts.indptr)).astype(np.int32)
    rng, ids, text = np.random.default_rng(0), network.ids.to_numpy(), []
    for _ in range(passes):
        words, ends = write(rng.permutation(linked), rng)
        named = ids[words].tolist()
        text += [named[first:last] for first, last in pairwise(ends)]
    return text


def gensim_embedding(network, text, window):
    from gensim.models import Word2Vec

    settings = {"vector_size": 128, "sg": 1, "min_count": 1, "epochs": 1, "sample": 0}
    seconds, model = timed(Word2Vec, text, window=window, workers=threads.count(), **settings)
    embedding = np.zeros((network.node_count, 128), np.float32)
    embedding[network.numbers(model.wv.index_to_key)] = model.wv.vectors - model.wv.vectors.mean(0)
    return seconds, unit_rows(embedding)


def embedding_f1(name, network, known, embedding):
    from sna_tui.algorithms.association.skipgram import softmax_shares

    shares = softmax_shares(embedding, known, Job())
    return hidden_f1(name, network, {f"A_{g}": shares[:, i] for i, g in enumerate(known.names)})


def deepwalk():
    """10 walks of 40 and a window of 10, in a single epoch where gensim's default is five."""
    header("Graph", "DeepWalk s", "F1", "blend s", "F1", "Times as fast")
    network, known = labelled_graph("cora")
    run("blend", network, known=known)  # loads the libraries, which gensim is not timed for either
    for name in GRAPHS[2:]:
        network, known = labelled_graph(name)
        ours, result = timed(run, "blend", network, known=known)
        theirs, embedding = gensim_embedding(network, written(network, "walks", 10), 10)
        rival, own = (
            embedding_f1(name, network, known, embedding),
            hidden_f1(name, network, result.columns),
        )
        row(name, f"{theirs:.1f}", pair(rival), f"{ours:.2f}", pair(own), f"{theirs / ours:.1f}")


def skipgram():
    """gensim reads more and more until its micro-F1 is within 0.005 of ours."""
    from sna_tui.algorithms.association.skipgram import skipgram_embedding

    header("Graph", "Sentences", "Ours s", "F1", "gensim s", "F1", "Times as fast")
    for name in ("cora", "lastfm-asia"):
        network, known = labelled_graph(name)
        for kind in ("neighbours", "walks"):
            skipgram_embedding(network, Job(), kind, 1, 128, 0)
            ours, embedding = timed(skipgram_embedding, network, Job(), kind, None, 128, 0)
            own = embedding_f1(name, network, known, embedding)
            usual = sentences.passes_and_words(kind, None, network.node_count, network.contacts.nnz)
            for share in (0.125, 0.25, 0.5, 1):
                text = written(network, kind, max(1, round(share * usual[0])))
                theirs, embedding = gensim_embedding(network, text, 5)
                rival = embedding_f1(name, network, known, embedding)
                if reached := rival[0] >= own[0] - 0.005:
                    break
            ratio = f"{'' if reached else 'over '}{theirs / ours:.1f}"
            row(name, kind, f"{ours:.2f}", pair(own), f"{theirs:.1f}", pair(rival), ratio)


def calls():
    with tempfile.TemporaryDirectory() as folder:
        network = load([Input(str(make_calls(folder)))], Shaping(), Job()).network
    louvain = find("louvain")
    community = np.asarray(louvain.run(network, Job(), **louvain.settings({})).columns["C_louvain"])
    rng = np.random.default_rng(0)

    header("On the call file", "Seconds")
    listed = np.sort(rng.choice(np.flatnonzero(community == 10), 140, replace=False))
    seconds, result = timed(run, "watchlist", network, listed=listed)
    row("140-node watchlist with its self-check", f"{seconds:.2f}")
    top = np.argsort(np.where(result.columns["listed"], 0, -result.columns["A_watchlist"]))[:2000]
    seconds = timed(lambda: explainer("watchlist", network, result, {}).explain(top[0]))[0]
    row("First explanation", f"{seconds:.3f}")
    why = explainer("watchlist", network, result, {})
    for nodes in (top, np.arange(network.node_count)):
        row(f"{len(nodes):,} sentences", f"{timed(why.sentences, nodes, Job())[0]:.2f}")
    for groups, count in ((5, 140), (40, 20_000)):
        nodes = np.sort(rng.choice(np.flatnonzero(community <= groups), count, replace=False))
        names = np.arange(1, groups + 1)
        known = KnownGroups(tuple(map(str, names)), nodes, community[nodes, None] == names)
        seconds = timed(run, "blend", network, known=known)[0]
        row(f"{groups} groups from {count:,} labels", f"{seconds:.1f}")
    row("Peak memory of the process, GB", f"{peak_megabytes() / 1024:.2f}")


def main():
    # The call file comes first, so that the peak memory is its own.
    parts = {part.__name__: part for part in (calls, quality, deepwalk, skipgram)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if not LABELLED.exists():
        sys.exit(f"The public data is not in {LABELLED}.")
    for name, part in parts.items():
        if name in chosen:
            part()


if __name__ == "__main__":
    main()
