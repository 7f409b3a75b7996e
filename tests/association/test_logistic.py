import json

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from sna_tui.errors import DataError
from tests.association.builders import karate, run_watchlist
from tests.support import from_networkx, network_of


@pytest.fixture(scope="module")
def diallers():
    """Nodes 0 to 29 ring many others; the first 20 are listed."""
    graph = nx.gnm_random_graph(400, 1200, seed=1, directed=True)
    rng = np.random.default_rng(1)
    for node in range(30):
        graph.add_edges_from((node, int(other)) for other in rng.integers(30, 400, 20))
    return from_networkx(graph)


def test_finds_look_alikes_and_reports_on_held_out_nodes(diallers):
    result = run_watchlist(diallers, range(20), "logistic", others=200)
    ids = diallers.ids.cast(int).to_numpy()
    assert set(ids[result.columns["flagged"]]) == set(range(30))
    coefficients = result.facts["coefficients"]
    assert max(coefficients, key=coefficients.get) == "out-degree"
    (found, missed), (false, rest) = result.facts["confusion"]["matrix"]
    assert (found + missed, false + rest) == (20, 200)
    assert result.facts["precision"] == found / (found + false)
    assert result.facts["recall"] == found / 20 == 1
    json.dumps(result.facts, allow_nan=False)


def test_coefficients_minimise_the_penalised_likelihood(diallers):
    result = run_watchlist(diallers, range(20), "logistic", threshold=0.6)
    measures, listed = result.detail.embedding.astype(float), result.columns["listed"]
    out_degree = np.diff(diallers.outgoing.indptr)
    assert measures[:, 1] == pytest.approx((out_degree - out_degree.mean()) / out_degree.std())

    def loss(terms):
        odds = measures @ terms[1:] + terms[0]
        return np.logaddexp(0, np.where(listed, -odds, odds)).sum() + terms[1:] @ terms[1:] / 2

    best = minimize(loss, np.zeros(7)).x
    assert list(result.facts["coefficients"].values()) == pytest.approx(best[1:], abs=1e-3)
    scores = result.columns["A_watchlist"]
    assert scores == pytest.approx(expit(measures @ best[1:] + best[0]), abs=1e-3)
    assert list(result.columns["flagged"]) == list(scores >= 0.6)


def test_nodes_that_no_measure_tells_apart_score_the_listed_share():
    result = run_watchlist(network_of(["ab", "bc", "cd", "da"]), "ab", "logistic")
    assert result.columns["A_watchlist"] == pytest.approx([0.5] * 4)


@pytest.mark.parametrize("listed", [[0], range(34)])
def test_too_few_on_either_side_is_refused(listed):
    with pytest.raises(DataError, match="at least two listed and two unlisted"):
        run_watchlist(karate(), listed, "logistic")
