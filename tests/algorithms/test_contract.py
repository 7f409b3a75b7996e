"""What every ranking, partition and clique method of the catalogue must do."""

import json
import random
import subprocess
import sys
from itertools import product

import networkx as nx
import numpy as np
import pytest

from sna_tui import threads
from sna_tui.algorithms.catalogue import ALGORITHMS, find
from sna_tui.algorithms.declaration import Kind
from sna_tui.errors import Cancelled, UsageError
from sna_tui.job import Job
from tests.algorithms.graphs import groups, random_network, run, undirected_view
from tests.support import network_of

COVERED = [a for a in ALGORITHMS if a.kind in (Kind.RANKING, Kind.PARTITION, Kind.CLIQUES)]
each = pytest.mark.parametrize("algorithm", COVERED, ids=lambda algorithm: algorithm.name)

SHAPES = {
    "empty": ([], []),
    "one node": ([], ["a"]),
    "no edges": ([], ["a", "b", "c"]),
    "one loop": (["aa"], []),
    "one edge": (["ab"], []),
    "disconnected": (["ab", "bc", "ca", "de", "fg"], ["h"]),
    "acyclic": (["ab", "ac", "bd", "cd", "de"], []),
    "cycle": (["ab", "bc", "cd", "da"], []),
    "two-sided": (list(product("abc", "wxyz")), []),
    "loops": (["aa", "ab", "ba", "bc", "cc", "dd"], []),
    "huge weights": ([("a", "b", 1e200), ("b", "c", 3e200), ("c", "d", 1e200)], []),
    "tiny weights": ([("a", "b", 1e-200), ("b", "c", 3e-200), ("c", "d", 1e-200)], []),
}


def random_rows():
    draw = random.Random(3)
    return [(draw.randrange(40), draw.randrange(40), draw.uniform(0.1, 3)) for _ in range(120)]


def as_bytes(result):
    return [column.tobytes() for column in result.columns.values()], result.facts


@each
@pytest.mark.filterwarnings("error")
def test_awkward_shapes_give_the_declared_columns(algorithm):
    for (shape, (edges, nodes)), directed in product(SHAPES.items(), (True, False)):
        network = network_of(edges, directed, nodes)
        cost = algorithm.cost(network, **algorithm.settings({}))
        assert 0 <= cost.seconds < 1 and not cost.sampled and not cost.refusal
        result = run(algorithm.name, network)
        assert tuple(result.columns) == algorithm.columns and result.exact, shape
        for column in result.columns.values():
            assert len(column) == network.node_count, shape
            assert np.isfinite(column).all() and (column >= 0).all(), shape
        json.dumps(result.facts, allow_nan=False)


@pytest.mark.parametrize("name", [a.name for a in COVERED if a.kind is Kind.PARTITION])
def test_communities_are_connected_numbered_and_scored(name):
    for rows in (random_rows(), SHAPES["loops"][0], SHAPES["disconnected"][0]):
        network = network_of(rows)
        graph = nx.DiGraph()
        graph.add_weighted_edges_from(
            zip(
                network.ids[network.sources],
                network.ids[network.targets],
                network.weights,
                strict=True,
            )
        )
        graph = undirected_view(graph)
        result = run(name, network)
        found = groups(network, result)
        assert all(nx.is_connected(graph.subgraph(group)) for group in found)
        assert found == sorted(found, key=lambda group: (-len(group), min(group)))
        assert result.facts["communities"] == len(found)
        assert result.facts["modularity"] == pytest.approx(nx.community.modularity(graph, found))


@each
def test_row_order_cannot_be_seen(algorithm):
    rows = random_rows()
    first, second = (run(algorithm.name, network_of(order)) for order in (rows, rows[::-1]))
    assert as_bytes(first) == as_bytes(second)


@each
def test_direction_and_weights_matter_only_where_declared(algorithm):
    rows = random_rows()
    expected = pytest.approx(run(algorithm.name, network_of(rows)).columns[algorithm.columns[0]])
    if not algorithm.uses_direction:
        turned = network_of([(b, a, weight) for a, b, weight in rows])
        assert run(algorithm.name, turned).columns[algorithm.columns[0]] == expected
    if not algorithm.uses_weights:
        plain = network_of([row[:2] for row in rows])
        assert run(algorithm.name, plain).columns[algorithm.columns[0]] == expected


def busy_network(algorithm):
    """The largest of a few networks that it finishes quickly, so that threads share the work."""
    for nodes, edges in ((30_000, 200_000), (2_000, 12_000), (300, 900), (100, 300)):
        network = random_network(nodes, edges, directed=True)
        if algorithm.cost(network, **algorithm.settings({})).seconds < 0.3:
            break
    return network


@each
def test_thread_count_cannot_be_seen_and_the_network_is_left_alone(algorithm, monkeypatch):
    network = busy_network(algorithm)
    views = (network.outgoing, network.incoming, network.undirected, network.contacts)
    arrays = [array for view in views for array in (view.data, view.indices, view.indptr)]
    before = [array.copy() for array in arrays]
    results = []
    for count in (1, 3):
        monkeypatch.setattr(threads, "count", lambda count=count: count)
        results.append(as_bytes(run(algorithm.name, network)))
    assert results[0] == results[1]
    assert all(map(np.array_equal, arrays, before))


class CancelledAt(Job):
    """Cancels itself at a given check."""

    def __init__(self, check):
        super().__init__()
        self.checks_left = check

    def step(self, fraction=None):
        self.checks_left -= 1
        self.cancelled = self.checks_left <= 0
        super().step(fraction)


@each
def test_cancelling_stops_the_run(algorithm):
    network = busy_network(algorithm)
    # A run of a few passes over the edges is over before a second check would come.
    slow = algorithm.cost(network, **algorithm.settings({})).seconds > 0.012
    for check in (1, 3) if slow else (1,):
        with pytest.raises(Cancelled):
            run(algorithm.name, network, CancelledAt(check))


def test_declarations_are_fit_for_menus_and_flags():
    flags = {}
    for algorithm in ALGORITHMS:
        assert find(algorithm.name) is algorithm
        assert len(algorithm.question) <= 70 and algorithm.method and algorithm.citation
        for parameter in algorithm.parameters:
            assert flags.setdefault(parameter.flag, parameter) is parameter
    assert not flags.keys() & {
        "--method",
        "--top",
        "--sort",
        "--community",
        "--group",
        "--partition",
    }


def test_an_unknown_name_gets_a_suggestion():
    assert find("Core_Leaders").name == "core-leaders"
    with pytest.raises(UsageError, match="Did you mean pagerank"):
        find("pagernk")


def test_the_catalogue_imports_nothing_heavy():
    program = (
        "import sys, sna_tui.algorithms.warm, sna_tui.algorithms.kernels.announce;"
        "print(*{'numpy', 'scipy', 'polars', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
