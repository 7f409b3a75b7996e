from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from sklearn.decomposition import PCA

from sna_tui.algorithms.association import sentences
from sna_tui.algorithms.association.diffusion import Diffusion
from sna_tui.algorithms.association.embeddings import most_similar, projection, unit_rows
from sna_tui.algorithms.association.skipgram import skipgram_embedding
from sna_tui.algorithms.association.spectral import spectral_embedding
from sna_tui.job import Job
from tests.association.builders import planted
from tests.support import network_of


def test_spectral_embedding_matches_a_dense_solver():
    network, _ = planted(8, 40)
    values, vectors = np.linalg.eigh(Diffusion(network, 0.25).matrix.toarray())
    expected = unit_rows((vectors * values)[:, -8:])
    found = spectral_embedding(network, Job(), 8, seed=0)
    assert found.dtype == np.float32
    assert np.abs(found @ found.T - expected @ expected.T).max() < 0.01


@pytest.mark.parametrize("kind", ["neighbours", "walks"])
def test_skipgram_puts_a_group_together_and_follows_its_seed(kind):
    network, truth = planted(4, 30)
    first, again, other = (skipgram_embedding(network, Job(), kind, None, 33, s) for s in (0, 0, 1))
    assert first.shape == (120, 33)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    alike = [truth[most_similar(first, node, 5)[0]] == truth[node] for node in range(120)]
    assert np.mean(alike) > 0.97


def test_a_long_neighbourhood_is_reshuffled_and_cut_with_its_node_leading():
    network = network_of([("a", f"n{leaf:02}") for leaf in range(20)])
    write, rng = sentences.neighbourhoods(network.contacts), np.random.default_rng(0)
    words, ends = write(np.array([0, 3], np.int32), rng)
    *of_hub, of_leaf = (words[a:b].tolist() for a, b in pairwise(ends))
    assert [(part[0], len(part)) for part in of_hub] == [(0, 10), (0, 10), (0, 3)]
    assert sorted(word for part in of_hub for word in part[1:]) == list(range(1, 21))
    assert of_leaf == [3, 0]
    assert not np.array_equal(words, write(np.array([0, 3], np.int32), rng)[0])


def test_walks_follow_ties_by_weight():
    network = network_of([("a", "b", 1), ("a", "c", 3), ("a", "d", 6)])
    words, _ = sentences.walks(network.contacts)(np.zeros(500, np.int32), np.random.default_rng(0))
    assert not words[::2].any()
    visits = Counter(words[1::2].tolist())
    assert [visits[leaf] / 10_000 for leaf in (1, 2, 3)] == pytest.approx([0.1, 0.3, 0.6], abs=0.02)


def test_most_similar_leaves_out_the_node_and_those_without_ties():
    embedding = np.array([[1, 0], [0, 0], [0, 2], [3, 3], [5, 0]], np.float32)
    nodes, cosines = most_similar(embedding, 0, 10)
    assert nodes.tolist() == [4, 3, 2]
    assert cosines == pytest.approx([1, 0.5**0.5, 0])
    assert not len(most_similar(embedding, 1, 10)[0])


def test_projection_is_the_principal_components():
    embedding = (np.random.default_rng(0).normal(size=(50, 4)) * [1, 9, 3, 1]).astype(np.float32)
    expected = PCA(2).fit_transform(embedding)
    assert np.abs(projection(embedding)) == pytest.approx(np.abs(expected), abs=1e-3)
    assert projection(np.ones((1, 1), np.float32)).tolist() == [[0, 0]]
