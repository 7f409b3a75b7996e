import json

import numpy as np
import polars as pl
import pytest

from sna_tui.algorithms.association.fit_weights import fit_weights
from sna_tui.errors import DataError, UsageError
from sna_tui.job import Job
from tests.association.builders import numbers
from tests.support import network_of

DEFAULT = {"Low": 0.25, "Medium": 0.5, "High": 1.0}


def calls(telling_word, telling_pairs):
    """Random calls under the other words, and some pairs under the telling one."""
    rng = np.random.default_rng(2)
    others = [word for word in DEFAULT if word != telling_word]
    words = {(a, b): others[rng.integers(2)] for a, b in rng.integers(0, 300, (3000, 2)).tolist()}
    words |= dict.fromkeys(telling_pairs, telling_word)
    network = network_of([(a, b, DEFAULT[word]) for (a, b), word in words.items() if a != b])
    ids = network.ids.cast(int).to_numpy()
    of_edge = [words[pair] for pair in zip(ids[network.sources], ids[network.targets], strict=True)]
    return network, pl.DataFrame({word: [int(w == word) for w in of_edge] for word in DEFAULT})


def fit(network, counts, listed=None, golden=None):
    listed, golden = (ids and np.sort(numbers(network, ids)) for ids in (listed, golden))
    return fit_weights(network, counts, DEFAULT, Job(), listed=listed, golden=golden, seed=0)


RING = [(node, (node + step) % 40) for node in range(40) for step in (1, 3, 7)]


def test_finds_the_word_that_ties_the_ring():
    found = fit(*calls("Low", RING), listed=range(25))
    assert found.weight_map["Low"] > max(found.weight_map["Medium"], found.weight_map["High"])
    assert found.facts["typical_rank_fitted"] < found.facts["typical_rank_default"] / 2
    assert found.note.startswith("Fitted weights Low=1,")
    json.dumps(found.facts, allow_nan=False)


def test_finds_the_word_that_points_at_the_leaders():
    found = fit(*calls("Low", [(node, node % 20) for node in range(20, 120)]), golden=range(20))
    assert found.facts["against"] == "golden"
    assert found.weight_map["Low"] > found.weight_map["High"]


@pytest.mark.parametrize("against", ["listed", "golden"])
def test_keeps_the_default_when_words_tell_nothing(against):
    found = fit(*calls("Low", []), **{against: range(100, 130)})
    assert found.weight_map == DEFAULT
    assert found.note.startswith("No held-out gain")


def test_refuses_what_cannot_be_fitted():
    network, counts = calls("Low", RING)
    with pytest.raises(UsageError, match="--watchlist or --golden"):
        fit(network, counts)
    with pytest.raises(DataError, match="at least 5 known"):
        fit(network, counts, listed=range(3))
    with pytest.raises(DataError, match="two strength words"):
        fit(network, counts.select("Low"), listed=range(9))
