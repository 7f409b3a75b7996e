import re
from datetime import date, datetime, timedelta

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sna_tui.pictures.charts import heat_map, histogram
from sna_tui.pictures.flows import flows
from tests.support import network_of

COLUMNS = st.one_of(
    st.lists(st.none() | values, min_size=1).map(
        lambda items, kind=kind: pl.Series(items, dtype=kind)
    )
    for values, kind in [
        (st.floats(), pl.Float64),
        (st.integers(-(2**63), 2**63 - 1), pl.Int64),
        (st.integers(0, 255), pl.UInt8),
        (st.booleans(), pl.Boolean),
        (st.dates(), pl.Date),
        (st.datetimes(), pl.Datetime),
        (st.text("ab\x1b李"), pl.String),
        (st.text("ab"), pl.Categorical),
        (st.lists(st.text("ab")), pl.List(pl.String)),
    ]
)
EDGES = [("a", "b", 9), ("a", "c", 4), ("c", "b", 1), ("c", "d", 8), ("d", "e", 2)]
COMMUNITIES = np.array([1, 1, 2, 2, 3])


def bars(values, height=8):
    lines = histogram(pl.Series(values), 200, height, ascii_only=True)
    found = [re.fullmatch(r"\s*(.*?) +([\d,]+) #*", line.plain) for line in lines]
    return [(match[1], int(match[2].replace(",", ""))) for match in found]


@given(COLUMNS, st.integers(2, 30), st.integers(0, 60))
def test_every_value_is_counted_once_and_the_chart_fits(column, height, width):
    assert sum(count for _, count in bars(column, height)) == len(column)
    lines = histogram(column, width, height, ascii_only=False)
    assert len(lines) <= height
    assert all(line.cell_len <= width and line.plain.isprintable() for line in lines)


@pytest.mark.parametrize(
    ("values", "height", "expected"),
    [
        ([1, 3, 3], 8, [("1", 1), ("2", 0), ("3", 2)]),
        (range(10), 2, [("0 to 4", 5), ("5 to 9", 5)]),
        ([1, 1, 2, 9, 10, 999], 3, [("1 to 9", 4), ("10 to 99", 1), ("100 to 999", 1)]),
        ([0, 0, 0, 1, 99], 3, [("0", 3), ("1 to 9", 1), ("10 to 99", 1)]),
        ([0.5, 0.5, None, float("nan")], 8, [("0.5", 2), ("(missing)", 2)]),
        ([1.001, 1.003], 2, [("1.001 to 1.002", 1), ("1.002 to 1.003", 1)]),
        (list("bbaacde"), 3, [("a", 2), ("b", 2), ("(3 others)", 3)]),
        ([True, False, True], 8, [("yes", 2), ("no", 1)]),
        ([date(2024, 3, 1), date(2024, 3, 4)], 2, [("from 2024-03-01", 1), ("from 2024-03-03", 1)]),
    ],
)
def test_bins(values, height, expected):
    assert bars(values, height) == expected


def test_hours_show_when_days_do_not_tell_bins_apart():
    moments = [datetime(2024, 3, 1) + timedelta(hours=hours) for hours in (0, 4)]
    assert bars(moments, 2) == [("from 2024-03-01 00:00", 1), ("from 2024-03-01 02:00", 1)]


def test_an_empty_column_says_so():
    assert histogram(pl.Series([]), 40, 5, ascii_only=True)[0].plain == "No values"


def test_flows_add_the_weights_between_the_largest_communities():
    assert flows(network_of(EDGES), COMMUNITIES, 2).weights.tolist() == [[9, 4], [1, 8]]
    assert flows(network_of(EDGES, False), COMMUNITIES, 2).weights.tolist() == [[9, 5], [5, 8]]


def test_the_heat_map_reads_without_colour():
    lines = heat_map(network_of(EDGES), COMMUNITIES, 60, 10, ascii_only=True)
    assert [line.plain.rstrip() for line in lines] == [
        "    1     2     3",
        "1 ##### #####",
        "2 ..... ##### +++++",
        "3",
        ".. 1+  :: 1.3+  ++ 1.7+  ** 2.3+  ## 3+",
        "Weight from row to column",
    ]


@given(
    st.integers(0, 40), st.integers(0, 12), st.sampled_from([[1] * 5, [0] * 5, [1, 2, 3, 4, 500]])
)
def test_the_heat_map_fits(width, height, communities):
    lines = heat_map(network_of(EDGES), np.array(communities), width, height, ascii_only=False)
    assert len(lines) <= height and all(line.cell_len <= width for line in lines)
