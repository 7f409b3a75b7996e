import numpy as np
import polars as pl
import pytest

from benchmarks import association as scoring
from sna_tui.job import Job
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping
from tests.association.builders import run_watchlist
from tests.support import SAMPLES, shared


def gain_over_baseline(name):
    shared(f"labelled/{name}")
    network, known = scoring.labelled_graph(name)
    columns = scoring.run("blend", network, known=known).columns
    return scoring.hidden_f1(name, network, columns) - scoring.baseline(name)


def test_the_default_is_level_with_the_best_baseline_everywhere_and_ahead_on_average():
    gains = np.array([gain_over_baseline(name) for name in scoring.GRAPHS[:3]])
    assert gains.min() >= -0.005
    assert gains.mean(axis=0).min() >= 0.01


def test_blogcatalog_reaches_published_deepwalk():
    assert gain_over_baseline("blogcatalog").min() >= 0


def test_bitcoin_fraud_is_found():
    shared("labelled/bitcoin-otc")
    assert round(scoring.bitcoin_precision(), 2) >= 0.32


@pytest.mark.parametrize("unweighted", [False, True])
def test_the_demos_hidden_ring_members_come_first(unweighted):
    calls = Input(str(SAMPLES / "calls.csv"))
    network = load([calls], Shaping(unweighted=unweighted), Job()).network
    listed = (SAMPLES / "watchlist.txt").read_text().split()
    planted = pl.read_csv(SAMPLES / "planted.csv", infer_schema=False)
    hidden = set(planted.filter(role="ring")["node"]) - set(listed)
    scores = run_watchlist(network, listed).columns["A_watchlist"]
    ranked = [node for node in network.ids.gather(np.argsort(-scores)) if node not in listed]
    assert set(ranked[: len(hidden)]) == hidden
