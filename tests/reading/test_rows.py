"""Which rows are used, with what weight and time, and how the others are accounted for."""

from datetime import datetime

import pytest

from sna_tui.errors import DataError, UsageError
from sna_tui.reading.errors import NeedsAnswer
from tests.reading.helpers import edges_of, read, said

CALLS = """Subscriber_A;Subsciber_B;Label;Real_Event_Flag
a;b;Low;1
a;b;HIGH;1
b;a; medium ;1.0
c;d;High;0
e;e;Low;1
NULL;f;Low;1
NA;a;\\N;1
NA;b;3;1
g;a;0;1
"""


def test_every_row_is_used_or_dropped_for_a_reason():
    dataset = read(CALLS)
    assert edges_of(dataset) == {("a", "b"): 1.25, ("b", "a"): 0.5, ("NA", "b"): 3}
    assert edges_of(dataset, "rows")["a", "b"] == 2
    assert dataset.network.ids.to_list() == ["NA", "a", "b", "e"]
    assert dataset.dropped_rows().select("line", "reason", "Subscriber_A").rows() == [
        (5, "not a real event", "c"),
        (6, "self-loop", "e"),
        (7, "missing end", "NULL"),
        (8, "missing weight", "NA"),
        (10, "zero weight", "g"),
    ]
    assert (dataset.receipt.read, dataset.receipt.used) == (9, 4)
    assert "9 rows read = 4 used + 5 dropped" in said(dataset)
    assert dataset.receipt.facts()["inputs"][0]["columns"]["weight"] == "Label"


def test_options_keep_more_rows():
    edges = edges_of(read(CALLS, all_rows=True, keep_loops=True, directed=False))
    assert edges == {("a", "b"): 1.75, ("c", "d"): 1, ("e", "e"): 0.25, ("NA", "b"): 3}
    assert set(edges_of(read(CALLS, unweighted=True)).values()) == {1}


def test_the_rows_behind_a_link_are_fetched_again():
    dataset = read(CALLS)
    assert dataset.source_rows("b", "a").select("file", "line").rows() == [
        ("links.csv", line) for line in (2, 3, 4)
    ]
    assert dataset.source_rows("a", "absent").is_empty()
    assert dataset.network.records().rows()[:2] == [("a", "b", 0.25), ("a", "b", 1)]
    assert dataset.has_words
    assert dataset.word_counts().to_dict(as_series=False) == {
        "Low": [0, 1, 0],
        "Medium": [0, 0, 1],
        "High": [0, 1, 0],
    }


def test_headers_that_polars_would_take_for_patterns_stay_columns():
    dropped = read("from,to,*,^^a.*$,line\na,a,1,2,3\n").dropped_rows()
    assert dropped.columns[5:] == ["star", "a.*$", "line_5"]
    assert dropped.row(0)[5:] == ("1", "2", "3")


def test_a_changed_file_is_not_passed_off_as_the_source(tmp_path):
    (path := tmp_path / "calls.csv").write_text(CALLS)
    dataset = read(path)
    path.write_text(CALLS + "x;y;Low;1\n")
    with pytest.raises(DataError, match="has changed"):
        dataset.dropped_rows()


def test_merges_come_before_loops_and_exclusions():
    text = "from,to\nAnn,bob\nann,bob\nANN,ann\ntaxi,cy\nTaxi,ann\n"
    merged = (("ANN", "Ann"), ("Ann", "ann"), ("Taxi", "taxi"))
    dataset = read(text, merged=merged, excluded=("taxi", "absent"))
    assert edges_of(dataset) == {("ann", "bob"): 2}
    assert dataset.network.ids.to_list() == ["ann", "bob", "cy"]
    assert dataset.receipt.dropped == {"excluded node": 2, "self-loop": 1}
    assert "1 of 2 excluded IDs matched no node: absent" in said(dataset)


def test_a_ring_of_aliases_is_one_node():
    dataset = read("from,to\na,x\nb,x\nc,x\n", merged=(("c", "b"), ("b", "a"), ("a", "c")))
    assert edges_of(dataset) == {("a", "x"): 3}


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("-1", "negative weight -1"),
        ("inf", "not finite"),
        ("NaN", "not finite"),
        ("Hgih", 'unknown strength "Hgih".*--weight-map'),
        ('"2,5"', "--decimal"),
    ],
)
def test_a_bad_weight_is_named_with_its_line(cell, message):
    text = f"from,to,weight\na,b,0.5\na,c,1.5\nb,c,{cell}\n"
    with pytest.raises(NeedsAnswer, match=f"line 4 .*{message}"):
        read(text)
    assert read(text, skip_bad_rows=True).receipt.used == 2


def test_a_weight_map_names_other_words():
    weight_map = (("weak", 1.0), ("strong", 5.0))
    assert edges_of(read("from,to,tie\na,b,STRONG\n", weight_map=weight_map)) == {("a", "b"): 5}


def test_an_ambiguous_decimal_mark_is_asked_about_unless_a_later_row_proves_it():
    text = "from;to;weight\n" + "a;b;1.250\n" * 400
    with pytest.raises(NeedsAnswer, match="--decimal"):
        read(text)
    assert edges_of(read(text, decimal="."))["a", "b"] == 500
    assert edges_of(read(text + "b;c;2,5\n")) == {("a", "b"): 500_000, ("b", "c"): 2.5}
    assert edges_of(read(text.replace(";", ",")))["a", "b"] == 500


LOG = """From,To,Call Type,Duration,When
0888,b,voice,100,31/01/2024 10:00
b,c,sms,9,01/02/2024 23:59
c,d,voice,,02/02/2024 00:00
"""


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        ("duration > 60", ["0888"]),
        ("Duration IS NULL OR duration < 10", ["b", "c"]),
        ("\"call type\" = 'voice' AND from <> 'c'", ["0888"]),
        ("From LIKE '08%'", ["0888"]),
        ("Duration = '9'", ["b"]),
        ("`When` >= '2024-02-01'", ["b", "c"]),
        ('EXTRACT(month FROM "When") = 1', ["0888"]),
    ],
)
def test_where_compares_numbers_text_and_times(condition, kept):
    dataset = read(LOG, where=condition)
    assert [source for source, _ in edges_of(dataset)] == kept
    assert dataset.receipt.dropped == {"filtered by --where": 3 - len(kept)}


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("Durration > 1", "Did you mean Duration"),
        ("duration >", "Duration >.*Write a SQL condition"),
        ("Duration + 1", "true or false"),
        ("Duration > AVG(Duration)", "each row"),
        ("To IN (SELECT x FROM read_csv('other.csv'))", "subquery"),
    ],
)
def test_a_wrong_condition_is_a_usage_error(condition, message):
    with pytest.raises(UsageError, match=message):
        read(LOG, where=condition)


def test_where_does_not_hide_a_cell_that_it_cannot_compare():
    with pytest.raises(DataError, match='line 5 has "long" in Duration'):
        read(LOG + "d,e,voice,long,\ne,f,sms,1,\n", where="Duration > 1")


@pytest.mark.parametrize(
    "written",
    [
        "2024-01-31 18:30:00",
        "2024-01-31T18:30",
        "2024-01-31T20:30:00.000+02:00",
        "2024-01-31T18:30:00Z",
        "2024/01/31 18:30",
        "31.01.2024 18:30",
        "1/31/24 6:30 PM",
        "31-JAN-24 18:30:00",
        "January 31, 2024 18:30",
        "Wed, 31 Jan 2024 13:30:00 -0500",
        "Wed Jan 31 18:30:00 +0000 2024",
        "20240131183000",
        "1706725800",
        "1706725800000",
        "45322.7708333333",
    ],
)
def test_times_in_many_forms(written):
    dataset = read(f"from;to;time\na;b;{written}\n")
    assert edges_of(dataset, "first") == {("a", "b"): datetime(2024, 1, 31, 18, 30)}


def test_edges_keep_their_first_and_last_contact():
    text = "from,to,Date,Time\na,b,2024-03-01,09:15\na,b,2024-01-05,23:00\na,b,,\nb,c,,\n"
    dataset = read(text)
    assert edges_of(dataset, "first") == {("a", "b"): datetime(2024, 1, 5, 23), ("b", "c"): None}
    assert edges_of(dataset, "last")["a", "b"] == datetime(2024, 3, 1, 9, 15)


def test_a_window_covers_the_whole_of_its_last_day():
    dataset = read(LOG + "d,e,sms,1,\n", since="2024-02", until="2024-02-01")
    assert list(edges_of(dataset)) == [("b", "c")]
    assert dataset.receipt.dropped == {"missing time": 1, "outside the time window": 2}


def test_the_order_of_day_and_month_is_never_guessed():
    text = "from,to,date\n" + "a,b,01/02/2024\n" * 400
    assert not read(text).has_time
    assert "--date-order" in said(read(text))
    with pytest.raises(NeedsAnswer, match=r"01/02/2024 may have.*--date-order"):
        read(text, since="2024-01-01")
    assert edges_of(read(text, date_order="mdy"), "last")["a", "b"] == datetime(2024, 1, 2)
    assert edges_of(read(text + "b,c,13/02/2024\n"), "last")["a", "b"] == datetime(2024, 2, 1)


def test_a_bad_time_stops_only_a_reading_that_needs_times():
    text = LOG + "d,e,sms,1,soon\n"
    assert "not a date in 1 row" in said(read(text))
    with pytest.raises(NeedsAnswer, match='line 5 has "soon"'):
        read(text, until="2025")


@pytest.mark.parametrize(
    "window", [{"since": "01/02/2024"}, {"until": "soon"}, {"since": "2025", "until": "2024"}]
)
def test_a_wrong_window_is_a_usage_error(window):
    with pytest.raises(UsageError):
        read(LOG, **window)


def test_no_usable_row_is_an_error_with_the_reasons():
    with pytest.raises(DataError, match="outside the time window 3"):
        read(LOG, since="2030")


def test_a_weight_too_small_to_divide_by_counts_as_zero():
    dataset = read("source,target,weight\na,b,1e-320\nb,c,1\n")
    assert dataset.receipt.dropped == {"zero weight": 1}
