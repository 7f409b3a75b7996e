"""CSV and TSV, with the guard that keeps a spreadsheet from running a cell as a formula."""

from io import BytesIO
from typing import BinaryIO

import polars as pl

from sna_tui.export.cells import flat, pour
from sna_tui.export.handover import Handover
from sna_tui.text import counted, visible

_FORMULA_START = r"^[=+\-@\t\r]"
_SIGNED_NUMBER = r"^[+-]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?$"


def write_csv(handover: Handover, stream: BinaryIO) -> list[str]:
    return _write(handover, stream, ",")


def write_tsv(handover: Handover, stream: BinaryIO) -> list[str]:
    return _write(handover, stream, "\t")


def _write(handover: Handover, stream: BinaryIO, separator: str) -> list[str]:
    def encode(rows: pl.DataFrame, buffer: BytesIO) -> None:
        rows.write_csv(buffer, separator=separator, include_header=False)

    # The header goes out as a row of text, so that it is guarded like any other.
    header = pl.DataFrame({name: [name] for name in handover.table.columns})
    guarded = 0
    for table in (header, flat(handover.table)):
        for place, cells in enumerate(table.get_columns()):
            if cells.dtype != pl.String:
                continue
            if not handover.raw and (risky := _formulas(cells)).any():
                guarded += int(risky.sum())
                cells = ("'" + cells).zip_with(risky, cells).alias(cells.name)
            if stream.isatty():  # an escape sequence in a name would drive the terminal
                cells = cells.map_elements(visible, pl.String)
            table.replace_column(place, cells)
        pour(table, stream, encode)
    if not guarded:
        return []
    return [
        f"{counted(guarded, 'cell')} that a spreadsheet would run as a formula got a leading "
        "apostrophe. --raw leaves it off, and .xlsx needs none."
    ]


def _formulas(cells: pl.Series) -> pl.Series:
    risky = cells.str.contains(_FORMULA_START) & ~cells.str.contains(_SIGNED_NUMBER)
    return risky.fill_null(False)
