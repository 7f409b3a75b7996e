import re

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sna_tui.pictures.colours import group_colour
from sna_tui.pictures.scene import points_scene
from sna_tui.pictures.terminal import draw, nearest
from tests.export.handovers import AWKWARD
from tests.pictures.scenes import scene_of

ARROWS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
CLUB = nx.karate_club_graph()
KARATE = scene_of(CLUB, lambda node: 1 + (CLUB.nodes[int(node)]["club"] == "Officer"), ["5"])
ODD = scene_of(nx.cycle_graph([*AWKWARD, "李" * 60, "e\u0301\u0301", "\u0301"]), len)


def plain(scene, width=80, height=19, cursor=None, ascii_only=False):
    return [line.plain for line in draw(scene, width, height, cursor=cursor, ascii_only=ascii_only)]


def points(places, groups=None):
    groups = np.ones(len(places), int) if groups is None else groups
    labels = pl.Series(range(len(places)))
    places = np.array(places, float).reshape(-1, 2)
    return points_scene(places, groups=groups, group_names=["left", "right"], labels=labels)


@pytest.mark.parametrize(("ascii_only", "shapes"), [(False, ("○●", "△▲")), (True, ("oO", "xX"))])
def test_karate_shows_every_member_label_and_side_without_colour(ascii_only, shapes):
    *rows, legend = plain(KARATE, ascii_only=ascii_only)
    picture = "\n".join(rows)
    assert sorted(map(int, re.findall(r"\d+", picture))) == list(range(34))
    assert [sum(map(picture.count, shape)) for shape in shapes] == [17, 17]
    assert picture.count("!") == 1
    assert legend == f"{shapes[0]} 1  {shapes[1]} 2  ! flagged"
    assert (picture + legend).isascii() == ascii_only


@given(st.integers(0, 100), st.integers(0, 30), st.integers(0, len(ODD.marks) - 1), st.booleans())
def test_it_fits_any_size_and_shows_the_cursor(width, height, cursor, ascii_only):
    lines = draw(ODD, width, height, cursor=cursor, ascii_only=ascii_only)
    assert len(lines) == height
    assert all(line.cell_len <= width and line.plain.isprintable() for line in lines)
    reversed_spans = [span for line in lines for span in line.spans if "reverse" in span.style]
    assert len(reversed_spans) == (width >= 8 and height > 0)


def test_the_cursor_names_its_node_and_leaves_no_trace():
    before = plain(KARATE)
    for cursor, label in enumerate(KARATE.labels):
        assert f"{label}, group {KARATE.groups[cursor]}" in "\n".join(plain(KARATE, cursor=cursor))
    assert plain(KARATE) == before


def test_a_crowded_map_labels_its_leader_and_says_that_links_are_left_out():
    graph = nx.barabasi_albert_graph(600, 5, seed=0)
    leader = max(graph, key=graph.degree)
    *rows, legend = plain(scene_of(nx.relabel_nodes(graph, {leader: "leader"})))
    assert "leader" in "".join(rows)
    assert re.fullmatch(r"strongest \d+ of 2,975 links", legend)


def test_a_cell_of_a_plot_shows_its_commonest_group():
    scene = points([(0, 0)] * 900 + [(1, 0)] * 800, np.array([2] + [1] * 900 + [2] * 799))
    *rows, legend = plain(scene)
    assert "".join(rows).split() == ["○", "△"]
    assert legend.split() == ["○", "left", "△", "right"]


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=40))
def test_the_arrows_reach_every_mark_from_every_other(places):
    scene = points(places)
    moves = [(m, nearest(scene, m, *arrow)) for m in range(len(places)) for arrow in ARROWS]
    assert nx.is_strongly_connected(nx.DiGraph(moves))


def test_the_arrows_go_the_way_they_point():
    cross = points([(0, 0), *ARROWS])
    assert [nearest(cross, 0, *arrow) for arrow in ARROWS] == [1, 2, 3, 4]
    assert nearest(cross, 1, 1, 0) == 1
    assert "3, group left" in plain(cross, cursor=3)[-2]


def test_the_first_groups_differ_in_colour():
    assert len({group_colour(group) for group in range(13)}) == 13
