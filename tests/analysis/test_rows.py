import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from sna_tui.analysis.rows import stable_order

near_ties = st.integers(-3, 3).map(lambda steps: 1 + steps * np.finfo(float).eps)
scores = st.lists(near_ties | st.sampled_from([0.0, -0.0]) | st.floats(allow_nan=False))
counts = st.lists(st.integers(-(2**31), 2**31 - 1) | st.integers(0, 2))


@given(
    scores.map(lambda v: pl.Series(v, dtype=float))
    | counts.map(lambda v: pl.Series(v, dtype=pl.Int32)),
    st.booleans(),
)
def test_the_order_is_that_of_a_plain_stable_sort(key, ascending):
    expected = sorted(range(len(key)), key=key.__getitem__, reverse=not ascending)
    assert stable_order(key, ascending).tolist() == expected


def test_empty_cells_come_last_either_way():
    key = pl.Series([None, 2.0, 1.0])
    assert [stable_order(key, way).tolist() for way in (True, False)] == [[2, 1, 0], [1, 2, 0]]
