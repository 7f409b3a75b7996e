import csv
import io
import json
from datetime import UTC, date, datetime

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from sna_tui.errors import DataError
from sna_tui.export import formats
from tests.export.handovers import awkward, written, written_with_notes


def rows_of(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode(), newline=""), delimiter=separator))


def workbook_of(handover):
    return openpyxl.load_workbook(io.BytesIO(written(handover, ".xlsx")))


@pytest.mark.parametrize(("extension", "separator"), [(".csv", ","), (".tsv", "\t")])
@given(st.lists(st.tuples(st.text(min_size=1), st.floats(allow_nan=False)), min_size=1))
def test_raw_text_and_scores_come_back_exactly(extension, separator, rows):
    table = pl.DataFrame(rows, {"node": pl.String, "R": pl.Float64}, orient="row")
    header, *read = rows_of(written(awkward(table=table, raw=True), extension), separator)
    assert header == ["node", "R"]
    assert [(node, float(score)) for node, score in read] == rows


def test_the_guard_covers_formulas_and_headers_but_not_numbers():
    risky = ["=1+2", "+1+2", "-x", "@a", "\tb", "\rc", "-", "+1\n=2"]
    safe = ["+359888123456", "-1.5", "007", "a=b"]
    cells = pl.Series(risky + safe)
    table = pl.DataFrame({"=head": cells, "kind": cells.cast(pl.Categorical), "R": -0.5})
    data, notes = written_with_notes(awkward(table=table), ".csv")
    expected = [f"'{cell}" for cell in risky] + safe
    assert rows_of(data) == [["'=head", "kind", "R"], *([c, c, "-0.5"] for c in expected)]
    assert "17 cells" in notes[0] and "--raw" in notes[0]
    assert written_with_notes(awkward(table=table, raw=True), ".csv")[1] == []


def test_times_lists_and_gaps_in_csv():
    moment = datetime(2024, 3, 1, 12, 30)
    table = pl.DataFrame(
        {
            "first": [moment, None],
            "zoned": [moment.replace(tzinfo=UTC), None],
            "day": [date(2024, 3, 1), None],
            "layers": [["chat", "trade"], None],
            "listed": [True, None],
            "nothing": [None, None],
        }
    )
    assert rows_of(written(awkward(table=table), ".csv"))[1:] == [
        [
            "2024-03-01T12:30:00",
            "2024-03-01T12:30:00+00:00",
            "2024-03-01",
            "chat, trade",
            "true",
            "",
        ],
        [""] * 6,
    ]


def test_escape_sequences_never_reach_a_terminal():
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    formats.write(awkward(), terminal := Terminal(), "")
    assert b"\x1b" not in terminal.getvalue()
    assert len(rows_of(terminal.getvalue())) == 17


@pytest.mark.parametrize("height", [0, 1, 16])
def test_json_holds_the_rows(height):
    table = awkward().table.head(height)
    expected = [row | {"seen": row["seen"] and row["seen"].isoformat()} for row in table.to_dicts()]
    assert json.loads(written(awkward(table=table), ".json")) == expected
    lines = written(awkward(table=table), ".jsonl").splitlines()
    assert [json.loads(line) for line in lines] == expected


def test_parquet_keeps_types_and_ignores_how_the_table_was_chunked():
    table = awkward().table
    data = written(awkward(), ".parquet")
    assert pl.read_parquet(data).rows() == table.rows()
    pieces = pl.concat([table.head(5), table.tail(-5)], rechunk=False)
    assert written(awkward(table=pieces), ".parquet") == data


def test_the_workbook_keeps_ids_as_text():
    handover = awkward()
    workbook = workbook_of(handover)
    assert workbook.sheetnames == ["Leaders", "Communities", "Method"]
    ids = workbook["Leaders"]["A"][1:]
    assert [unescape(cell.value) for cell in ids] == handover.network.ids.to_list()
    assert {(cell.data_type, cell.number_format, cell.hyperlink) for cell in ids} == {
        ("s", "@", None)
    }
    _, score, *others = handover.table.row(1)
    read = [cell.value for cell in workbook["Leaders"][3]]
    assert read[1:] == [pytest.approx(score, rel=1e-15, abs=0), *others]
    method = list(workbook["Method"].values)
    assert method[1][2] == handover.command
    assert ("leiden", "resolution", "1.00005") in method


def test_what_excel_would_round_or_misdate_becomes_text():
    table = pl.DataFrame({"imsi": [2**60 + 1], "born": [date(1735, 1, 1)], "R": [float("nan")]})
    sheet = workbook_of(awkward(table=table, table_name="edges"))["Edges"]
    assert [cell.value for cell in sheet[2]] == [str(2**60 + 1), "1735-01-01", None]


def test_a_long_command_goes_on_in_further_rows():
    command = "sna-tui " + "0123456789," * 5000
    rows = workbook_of(awkward(command=command))["Method"].values
    assert "".join(value for part, _, value in rows if part == "Command") == command


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (pl.int_range(1_048_576, eager=True), "1,048,576 rows"),
        (pl.Series(["fits", "x" * 32_768]), "Row 2 of a"),
        (pl.Series(["😀" * 20_000]), "Row 1 of a"),
    ],
)
def test_the_workbook_refuses_rather_than_cuts(column, message):
    with pytest.raises(DataError, match=message):
        written(awkward(table=pl.DataFrame({"a": column})), ".xlsx")
