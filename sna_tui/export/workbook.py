"""An Excel workbook in which text is always text: no number, formula or link is made of it."""

from datetime import datetime
from io import BytesIO
from typing import BinaryIO

import polars as pl
from xlsxwriter import Workbook

from sna_tui.errors import DataError
from sna_tui.export.cells import flat_column
from sna_tui.export.handover import Handover
from sna_tui.export.method import run_facts
from sna_tui.text import visible

_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1_048_575, 16_384, 32_767
_EXACT_INTEGERS = 1e15
_FIRST_YEAR = 1901
_WIDEST = 80
_METHOD_CELL = 4_000
# The format needs a date of creation, and today's would change the bytes.
_CREATED = datetime(2000, 1, 1)


def write_xlsx(handover: Handover, stream: BinaryIO) -> list[str]:
    first = "Leaders" if handover.table_name == "nodes" else handover.table_name.capitalize()
    tables = {first: handover.table}
    if handover.communities is not None:
        tables.setdefault("Communities", handover.communities)
    tables["Method"] = _method(handover)
    sheets = {name: _fitted(name, table) for name, table in tables.items()}

    buffer = BytesIO()
    # Otherwise XlsxWriter would leave the data in temporary files.
    workbook = Workbook(buffer, {"in_memory": True, "nan_inf_to_errors": True})
    workbook.set_properties({"created": _CREATED})
    for name, table in sheets.items():
        _add_sheet(workbook, name, table)
    workbook.close()
    stream.write(buffer.getvalue())
    return []


def _method(handover: Handover) -> pl.DataFrame:
    rows = [("Command", "", handover.command)]
    rows += [("Receipt", "", line) for line in handover.receipt]
    rows += [("Note", "", note) for note in handover.notes]
    rows += [(run, *fact) for run, facts in run_facts(handover).items() for fact in facts]
    # A command that names thousands of nodes goes on in the next row.
    cut = [
        (part, item, visible(text[start : start + _METHOD_CELL]))
        for part, item, text in rows
        for start in range(0, len(text), _METHOD_CELL)
    ]
    return pl.DataFrame(cut, dict.fromkeys(("part", "item", "value"), pl.String), orient="row")


def _fitted(name: str, table: pl.DataFrame) -> pl.DataFrame:
    """The table in types that Excel holds exactly, or a refusal."""
    way_on = "write .csv or .parquet."
    if table.height > _MOST_ROWS or table.width > _MOST_COLUMNS:
        raise DataError(
            f"The {name} sheet would have {table.height:,} rows and {table.width:,} columns, and "
            f"Excel holds {_MOST_ROWS:,} by {_MOST_COLUMNS:,}. Choose rows with --top, or {way_on}"
        )
    table = pl.DataFrame([_excel_column(column) for column in table])
    for column in (column for column in table if column.dtype == pl.String):
        # Excel counts a character outside the basic plane as two.
        length = column.str.len_chars() + column.str.count_matches("[\U00010000-\U0010ffff]")
        if (too_long := length > _MOST_CHARACTERS).any():
            raise DataError(
                f"Row {too_long.arg_true()[0] + 1:,} of {column.name} is longer than the "
                f"{_MOST_CHARACTERS:,} characters that an Excel cell holds. To keep it, {way_on}"
            )
    return table


def _excel_column(column: pl.Series) -> pl.Series:
    kind = column.dtype
    if kind.is_integer() and (column.cast(pl.Float64).abs() >= _EXACT_INTEGERS).any():
        return column.cast(pl.String)
    if kind.is_float():
        return column.fill_nan(None)
    is_date = kind == pl.Date or (isinstance(kind, pl.Datetime) and not kind.time_zone)
    if is_date and (column.dt.year() >= _FIRST_YEAR).all():
        return column
    return flat_column(column)


def _add_sheet(workbook: Workbook, name: str, table: pl.DataFrame) -> None:
    sheet = workbook.add_worksheet(name)
    heading = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EDF4"})
    for place, column in enumerate(table):
        width = 12
        if column.dtype == pl.String:
            write, pattern = sheet.write_string, "@"
            width = max(column.head(1000).drop_nulls().str.len_chars(), default=0)
        elif column.dtype.is_temporal():
            write, width = sheet.write_datetime, 19
            pattern = "yyyy-mm-dd" if column.dtype == pl.Date else "yyyy-mm-dd hh:mm:ss"
        else:
            write = sheet.write_boolean if column.dtype == pl.Boolean else sheet.write_number
            pattern = "General"
        # Cells take the format of their column, so an ID stays text when it is edited, too.
        style = None if pattern == "General" else workbook.add_format({"num_format": pattern})
        sheet.set_column(place, place, min(max(width, len(column.name) + 2) + 2, _WIDEST), style)
        sheet.write_string(0, place, column.name, heading)
        for row, value in enumerate(column.to_list(), 1):
            if value is not None:
                write(row, place, value, style)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, table.height, table.width - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
