from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist

from sna_tui.errors import Cancelled
from sna_tui.job import Job
from sna_tui.pictures.layout import layout
from sna_tui.pictures.scene import MOST_COMMUNITIES, MOST_LINKS, MOST_NODES
from tests.pictures.scenes import scene_of
from tests.support import from_networkx


@pytest.mark.parametrize(
    ("graph", "least"),
    [(nx.grid_2d_graph(20, 20), 0.9), (nx.path_graph(300), 0.9), (nx.karate_club_graph(), 0.7)],
)
def test_distance_on_the_map_follows_hops(graph, least):
    scene = scene_of(graph)
    hops = nx.floyd_warshall_numpy(graph, sorted(graph, key=str), weight=None)
    above = np.triu_indices(len(graph), 1)
    assert np.corrcoef(pdist(scene.positions), hops[above])[0, 1] > least
    assert np.array_equal(scene.positions, scene_of(graph).positions)


def test_components_are_packed_apart_in_a_wide_rectangle():
    parts = [nx.star_graph(40), *[nx.cycle_graph(n) for n in (9, 8, 5, 4, 3)]]
    graph = nx.disjoint_union_all(parts + [nx.path_graph(2)] * 20 + [nx.empty_graph(15)])
    scene = scene_of(graph)
    place = dict(zip(map(int, scene.labels), scene.positions, strict=True))
    spots = [np.array([place[node] for node in part]) for part in nx.connected_components(graph)]
    for a, b in combinations(spots, 2):
        assert (a.max(axis=0) < b.min(axis=0)).any() or (b.max(axis=0) < a.min(axis=0)).any()
    width, height = np.ptp(scene.positions, axis=0)
    assert 1 < width / height < 3


def test_a_large_network_is_drawn_as_its_largest_communities():
    scene = scene_of(nx.path_graph(MOST_NODES + 500), lambda n: int(n) // 60 + 1, flagged=["61"])
    assert scene.of_communities
    assert scene.marks.tolist() == list(range(1, MOST_COMMUNITIES + 1))
    assert scene.marks[scene.flagged].tolist() == [2]
    assert sorted(scene.links.tolist()) == [[n, n + 1] for n in range(MOST_COMMUNITIES - 1)]
    assert scene.caption.startswith("The 40 largest of 50 communities")


def test_one_large_community_is_drawn_as_its_leading_and_flagged_nodes():
    count = MOST_NODES + 100
    scene = scene_of(nx.empty_graph(count), lambda _: 1, ["0"], scores=np.arange(count))
    assert scene.marks.tolist() == [0, *range(101, count)]
    assert scene.caption.startswith("The leading 2,500 of 2,600 nodes")


def test_the_first_groups_keep_their_shapes_in_a_part_of_the_network():
    scene = scene_of(nx.path_graph(6), lambda node: (500, 500, 500, 3, 3, 1)[int(node)])
    assert scene.shapes(8) == {500: 1, 3: 2, 1: 0}


def test_a_dense_network_keeps_its_count_of_links():
    scene = scene_of(nx.complete_graph(250))
    assert (len(scene.links), scene.link_count) == (MOST_LINKS, 31_125)
    assert pdist(scene.positions).min() > 0


@pytest.mark.parametrize("weight", [0, 1e-300, 1e300])
def test_extreme_weights_loops_and_missing_scores_give_finite_places(weight):
    graph = nx.cycle_graph(9)
    graph.add_weighted_edges_from([(0, 0, 1), (0, 4, weight), (8, 9, weight)])
    scene = scene_of(graph, scores=np.array([np.nan, np.inf, -1, *range(7)]))
    assert np.isfinite(scene.positions).all()
    assert (scene.sizes.min(), scene.sizes.max()) == (0, 1)


def test_the_layout_stops_when_cancelled():
    (job := Job()).cancel()
    with pytest.raises(Cancelled):
        layout(from_networkx(nx.path_graph(20)).contacts, job)
