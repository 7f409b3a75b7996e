"""Skip-gram embeddings of the nodes, then a softmax classifier on the labelled ones."""

import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression

from sna_tui.algorithms.association import sentences as writers
from sna_tui.algorithms.association.embeddings import Embedded, unit_rows
from sna_tui.algorithms.association.groups import GroupScorer
from sna_tui.algorithms.declaration import KnownGroups, Result
from sna_tui.job import Job
from sna_tui.network import Array, Network

_WINDOW = 5
_RATE = 0.05
_WORDS_IN_A_SLICE = 50_000
_NOISE_FOR_EACH_NODE = 16
_FREEDOM = 10.0


def run(
    network: Network,
    job: Job,
    *,
    known: KnownGroups,
    sentences: str,
    epochs: int | None,
    dimensions: int,
    damping: float,
    seed: int,
) -> Result:
    scorer = GroupScorer(network, job, known, damping, seed)
    embedding = skipgram_embedding(network, job, sentences, epochs, dimensions, seed)
    with warnings.catch_warnings():
        # scikit-learn takes many small groups for a regression target passed by mistake.
        warnings.filterwarnings("ignore", "The number of unique classes")
        return scorer.result(
            lambda lesson, _: [softmax_shares(embedding, scorer.taught(lesson), job)],
            {"skipgram": 1.0},
            Embedded(embedding),
        )


def skipgram_embedding(
    network: Network, job: Job, sentences: str, epochs: int | None, dimensions: int, seed: int
) -> Array:
    """Two models of half the width, side by side, in rows of unit length.

    Threads that share one model, as word2vec's do, give another result on every run.
    """
    from sna_tui.algorithms.kernels.skipgram import train

    job.begin("Training skip-gram")
    contacts = network.contacts
    degrees = np.diff(contacts.indptr)
    linked = np.flatnonzero(degrees).astype(np.int32)
    if not len(linked):
        return np.zeros((network.node_count, dimensions), np.float32)
    write = (writers.walks if sentences == "walks" else writers.neighbourhoods)(contacts)
    passes, words = writers.passes_and_words(sentences, epochs, len(linked), contacts.nnz)
    slices = min(len(linked), -(-words // _WORDS_IN_A_SLICE))
    often = degrees**0.75
    copies = np.ceil(often * (_NOISE_FOR_EACH_NODE / often[linked].mean())).astype(np.int64)
    noise = np.repeat(np.arange(network.node_count, dtype=np.int32), copies)

    def model(half: int) -> Array:
        rng = np.random.default_rng([seed, half])
        width = (dimensions + half) // 2
        vectors = (rng.random((network.node_count, width), np.float32) - 0.5) / width**0.5
        contexts = np.zeros_like(vectors)
        for epoch in range(passes):
            for part, nodes in enumerate(np.array_split(rng.permutation(linked), slices)):
                done = (epoch + part / slices) / passes
                job.step(done)
                rate, draw = _RATE * (1 - done), int(rng.integers(2**62))
                train(*write(nodes, rng), vectors, contexts, noise, _WINDOW, rate, draw)
        return vectors

    embedding = np.hstack(list(job.map(model, (0, 1))))
    # Negative sampling drives all vectors one way, which would make every pair look alike.
    embedding -= embedding[linked].mean(axis=0)
    embedding[degrees == 0] = 0
    return unit_rows(embedding)


def softmax_shares(embedding: Array, taught: KnownGroups, job: Job) -> Array:
    """A node in several groups is an example of each, with its weight shared among them."""
    rows, groups = np.nonzero(taught.membership)
    shares = np.zeros((len(embedding), len(taught.names)), np.float32)
    if groups.min() == groups.max():
        shares[:, groups[0]] = 1
        return shares
    job.step()
    # Heavier examples loosen the penalty, whose own parameter differs between library versions.
    weights = _FREEDOM / taught.membership.sum(axis=1)[rows]
    model = LogisticRegression(max_iter=1000).fit(embedding[taught.nodes[rows]], groups, weights)
    shares[:, model.classes_] = model.predict_proba(embedding)
    return shares
