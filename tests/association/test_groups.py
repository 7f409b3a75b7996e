import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, f1_score

from sna_tui import threads
from sna_tui.algorithms.association import blend, validation
from sna_tui.errors import Cancelled, DataError
from sna_tui.job import Job
from tests.association.builders import (
    GROUP_METHODS,
    first_members,
    karate,
    networks,
    numbers,
    planted,
    run_groups,
    some_nodes,
)
from tests.support import from_networkx, network_of

pytestmark = pytest.mark.filterwarnings("error")
every_method = pytest.mark.parametrize("method", GROUP_METHODS)


def predicted(result):
    return result.columns["predicted"].cast(int).fill_null(-1).to_numpy()


@every_method
def test_labels_from_every_group_give_every_node_its_group(method):
    network, truth = planted(6, 40)
    result = run_groups(network, first_members(6, 40, 6), method)
    assert list(result.columns) == [*(f"A_{g}" for g in range(6)), "predicted", "label"]
    assert result.columns["predicted"].null_count() == 0
    assert np.mean(predicted(result) == truth) > 0.97
    assert result.facts["micro_f1"] > 0.9
    assert np.sum(result.facts["confusion"]["matrix"], axis=1).tolist() == [6] * 6


@pytest.mark.parametrize("method", ["blend", "spreading"])
@pytest.mark.parametrize(("groups", "labelled"), [(1, 1), (1, 6), (3, 1), (3, 2), (3, 8), (14, 6)])
def test_nodes_outside_the_labelled_groups_are_close_to_none(method, groups, labelled):
    """With one label a group, about one network in twelve does poorly; so it takes the mean."""

    def shares(seed):
        network, truth = planted(20, 40, between=0.002, seed=seed)
        result = run_groups(network, first_members(groups, 40, labelled), method)
        return (
            np.mean((predicted(result) == truth)[truth < groups]),
            np.mean(predicted(result)[truth >= groups] == -1),
            np.mean(truth[np.argsort(-result.columns["A_0"])[:40]] == 0),
        )

    members_found, outsiders_left, top_is_right = np.mean(list(map(shares, range(4, 8))), axis=0)
    assert members_found > 0.85
    assert outsiders_left > 0.93
    assert top_is_right > 0.85


def test_the_self_check_does_not_flatter_meaningless_labels():
    network, _ = planted(6, 60)
    drawn = np.random.default_rng(0).permutation(360)[:200]
    result = run_groups(network, dict(zip("abcd", drawn.reshape(4, -1), strict=True)))
    assert result.facts["micro_f1"] < 0.35


def test_spreading_matches_the_closed_form():
    network = karate()
    result = run_groups(network, {"hi": [0], "officer": [33]}, "spreading", damping=0.5)
    ties = network.undirected.toarray()
    root = np.sqrt(ties.sum(axis=1))
    spread = np.linalg.inv(np.eye(34) - 0.5 * ties / np.outer(root, root))
    hi, officer = spread[numbers(network, [0, 33])]
    assert result.columns["A_hi"] == pytest.approx(hi / (hi + officer), abs=1e-4)


def test_one_label_a_side_splits_the_karate_club():
    network, clubs = karate(), dict(nx.karate_club_graph().nodes(data="club"))
    result = run_groups(network, {"Mr. Hi": [0], "Officer": [33]})
    pairs = zip(network.ids, result.columns["predicted"], strict=True)
    assert sum(clubs[int(node)] == group for node, group in pairs) >= 33
    assert result.facts["micro_f1"] is None


def test_a_node_may_be_in_several_groups():
    network, _ = planted(2, 30)
    result = run_groups(network, {"left": range(5), "right": [0, *range(30, 35)]})
    assert result.columns["label"].gather(numbers(network, [0, 1, 9])).to_list() == [
        "left|right",
        "left",
        None,
    ]


@pytest.mark.parametrize(("labelled_pairs", "guess"), [(0, None), (12, "0")])
def test_cut_off_nodes_get_a_guess_only_when_labelled_ones_are_often_cut_off(labelled_pairs, guess):
    graph = nx.planted_partition_graph(2, 200, 0.05, 0.002, seed=1)
    graph.add_edges_from((node, node + 1) for node in range(400, 440, 2))
    network = from_networkx(graph)
    members = {"0": [*range(60), *range(400, 400 + 2 * labelled_pairs, 2)], "1": range(200, 260)}
    result, last = run_groups(network, members), int(numbers(network, [439])[0])
    assert result.columns["predicted"][last] == guess
    assert result.columns["A_0"][last] == 0


def test_labels_on_a_few_of_many_small_components_reach_no_others():
    network = network_of([(node, node + 1) for node in range(0, 200, 2)])
    result = run_groups(network, {"a": range(0, 20, 2), "b": range(20, 40, 2)})
    assert result.columns["predicted"].null_count() == 160


@every_method
@settings(max_examples=25)
@given(network=networks(), groups=st.lists(some_nodes, min_size=1, max_size=3))
def test_any_small_input_gives_a_sound_result(method, network, groups):
    result = run_groups(network, {str(g): ids for g, ids in enumerate(groups)}, method)
    scores = np.column_stack([result.columns[f"A_{g}"] for g in range(len(groups))])
    assert (scores >= 0).all()
    assert (scores.sum(axis=1) <= 1 + 1e-9).all()
    for node in set().union(*groups):
        assert node in groups[predicted(result)[node]]
    json.dumps(result.facts, allow_nan=False)


@every_method
def test_many_groups_of_one(method):
    network = karate()
    result = run_groups(network, {str(node): [node] for node in range(34)}, method)
    assert result.columns["predicted"].to_list() == network.ids.to_list()


def test_a_sample_of_the_labels_still_teaches_every_group(monkeypatch):
    monkeypatch.setattr(blend, "_MOST_EXAMPLES", 30)
    network, truth = planted(4, 50)
    result = run_groups(network, {**first_members(3, 50, 40), "3": [150, 151, 152]})
    assert np.mean(predicted(result) == truth) > 0.9


def test_no_labels_and_too_many_groups_are_refused():
    with pytest.raises(DataError, match="has a label"):
        run_groups(karate(), {})
    with pytest.raises(DataError, match="1,001 groups"):
        run_groups(karate(), {str(group): [0] for group in range(1001)})


@every_method
def test_the_same_bits_on_any_number_of_threads(method, monkeypatch):
    network, _ = planted(5, 100, inside=0.08)
    results = []
    for count in (1, 3):
        monkeypatch.setattr(threads, "_limit", count)
        results.append(run_groups(network, first_members(5, 100, 10), method, seed=3))
    assert results[0].facts == results[1].facts
    assert np.array_equal(results[0].columns["A_0"], results[1].columns["A_0"])


@every_method
def test_cancelling_stops_a_run_under_way(method):
    class Impatient(Job):
        steps = 0

        def step(self, fraction=None):
            self.steps += 1
            self.cancelled = self.steps > 10
            super().step(fraction)

    job = Impatient()
    with pytest.raises(Cancelled):
        run_groups(karate(), {"a": [0, 1], "b": [32, 33]}, method, job)
    assert job.steps < 30


def test_f1_and_confusion_match_scikit_learn():
    rng = np.random.default_rng(0)
    truth, scores = rng.integers(0, 4, 200), rng.random((200, 4))
    member, guess = truth[:, None] == np.arange(4), scores.argmax(axis=1)
    chosen = validation.best_groups(scores, member)
    expected = [f1_score(truth, guess, average=average) for average in ("micro", "macro")]
    assert validation.f1_scores(chosen, member) == pytest.approx(expected)
    found = validation.confusion(chosen, member, "abcd")
    assert found == {"labels": list("abcd"), "matrix": confusion_matrix(truth, guess).tolist()}
