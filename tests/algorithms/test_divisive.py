"""Girvan-Newman and Smith-Pittman, against their definitions written out with NetworkX."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from pytest import approx

from sna_tui.algorithms.catalogue import find
from sna_tui.errors import UsageError
from tests.algorithms.graphs import (
    graphs,
    groups,
    numbered_network,
    random_network,
    run,
    undirected_view,
)
from tests.support import from_networkx, network_of

METHODS = ["girvan-newman", "smith-pittman"]


def states_by_definition(view, name, length):
    left = view.copy()
    left.remove_edges_from(list(nx.selfloop_edges(left)))
    while True:
        yield sorted(nx.connected_components(left), key=lambda group: (-len(group), min(group)))
        if not left.size():
            return
        flows = nx.edge_betweenness_centrality(left, normalized=False, weight=length)
        hub = max(left, key=left.degree)
        allowed = [edge for edge in flows if name == "girvan-newman" or hub in edge]
        left.remove_edge(*min(allowed, key=lambda edge: (-round(flows[edge], 8), sorted(edge))))


@pytest.mark.parametrize("path_length", ["hops", "weight"])
@pytest.mark.parametrize("name", METHODS)
@given(graph=graphs(most=13))
def test_every_cut(name, path_length, graph):
    # Sums of weights that are powers of two still tie exactly.
    network, view = from_networkx(graph), undirected_view(graph)
    states = states_by_definition(view, name, "weight" if path_length == "weight" else None)
    expected = {len(state): state for state in states}
    quality = {count: nx.community.modularity(view, state) for count, state in expected.items()}
    result = run(name, network, path_length=path_length)
    assert dict(result.detail.curve) == approx(quality)
    assert result.facts["communities"] == max(quality, key=lambda count: round(quality[count], 10))
    for count, state in expected.items():
        assert groups(network, result.detail.cut(count)) == state


@pytest.mark.parametrize("name", METHODS)
def test_a_number_of_groups_can_be_asked_for(name):
    network = network_of(["ab", "bc", "ca", "cd", "xy"])
    assert run(name, network, groups=4).facts["communities"] == 4
    for impossible in (1, 7):
        with pytest.raises(UsageError, match="2 to 6 groups"):
            run(name, network, groups=impossible)


@pytest.mark.parametrize("name", METHODS)
def test_a_hopeless_run_is_refused_but_many_small_parts_are_not(name):
    algorithm = find(name)
    refusal = algorithm.cost(random_network(20_000, 100_000), **algorithm.settings({})).refusal
    assert "would take about" in refusal and "--focus" in refusal
    pairs = numbered_network(np.arange(0, 60_000, 2), np.arange(1, 60_000, 2))
    assert algorithm.cost(pairs, **algorithm.settings({})).refusal is None


def test_as_published_keeps_to_the_part_in_focus():
    rows = ["ab", "ab", "bc", "ca", "cd", "de", "ef", "fd"]
    whole = network_of([*rows, "az", "zz"])
    part = whole.part((whole.ids != "z").to_numpy())
    found, expected = (run("smith-pittman", n, as_published=True) for n in (part, network_of(rows)))
    assert found.detail.curve == expected.detail.curve


def test_as_published_does_not_score_the_uncut_network():
    assert run("smith-pittman", network_of(["ab"])).facts["communities"] == 1
    assert run("smith-pittman", network_of(["ab"]), as_published=True).facts["communities"] == 2
    assert (
        run("smith-pittman", network_of([], nodes="a"), as_published=True).facts["communities"] == 1
    )
