"""Excel and OpenDocument workbooks, NodeXL's among them."""

import io
import re
import zipfile
from dataclasses import replace
from typing import NamedTuple

import fastexcel
import numpy as np
import polars as pl

from sna_tui.errors import DataError, UsageError
from sna_tui.reading import limits
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.guessing.layout import SURVEY_ROWS, Layout, Surveyor
from sna_tui.reading.source import Source
from sna_tui.reading.table import Chunk, Declared, Table, chunks_of, unique_names
from sna_tui.text import counted, suggestion

_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:[A-Z]+\d+:)?([A-Z]{1,3})(\d{1,9})"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,7})(\d{1,10})"[^>]*(?<!/)>')
_NODEXL_SHEETS = {"Edges", "Vertices"}


class _Sheet(NamedTuple):
    name: str
    cells: pl.DataFrame
    layout: Layout


def open_workbook(source: Source, wanted: str | None, surveyor: Surveyor) -> Table:
    data = source.whole()
    try:
        if data.startswith(b"PK"):
            _check_size(source.name, data)
        return _read(source.name, fastexcel.read_excel(data), wanted, surveyor)
    except (DataError, UsageError, KeyboardInterrupt):
        raise
    except BaseException as error:  # the parser's panics are not Exceptions
        raise DataError(
            f"{source.name} cannot be read as a workbook: it is damaged, cut off, locked with a "
            "password, or a zip archive of other files. Save it again as .xlsx, or unpack it."
        ) from error


def _read(name: str, book: fastexcel.ExcelReader, wanted: str | None, surveyor: Surveyor) -> Table:
    titles = book.sheet_names
    is_nodexl = set(titles) >= _NODEXL_SHEETS
    if wanted is not None:
        titles = [_find_sheet(name, titles, wanted)]
    elif is_nodexl:
        titles = ["Vertices" if surveyor.one_column else "Edges"]
    sheets = [_survey(book, title, surveyor) for title in titles]
    sheet = _chosen(name, sheets, surveyor)
    layout = sheet.layout
    limits.check_columns(name, sheet.cells.width)
    cells = _with_all_digits(book, sheet)[layout.start :]
    cells = cells.with_columns(map(_without_midnight, cells))
    if not cells.width:
        cells = pl.DataFrame(schema={"empty": pl.String})
    names = [*(layout.names or ()), *[""] * cells.width][: cells.width]
    cells.columns = list(unique_names(names))
    rows = Chunk(cells, np.arange(cells.height) + layout.start + 1, 1.0).without_blank_rows()
    notes = [f"sheet {sheet.name}"] if len(book.sheet_names) > 1 else []
    notes += [f"{counted(layout.titles, 'row')} of titles skipped"] if layout.titles else []
    table = Table(
        name,
        tuple(cells.columns),
        chunks_of(rows.cells, rows.lines),
        layout.header,
        "",
        "row",
        tuple(notes),
    )
    return (
        replace(table, declared=_nodexl(book, table))
        if is_nodexl and sheet.name == "Edges"
        else table
    )


def _find_sheet(name: str, titles: list[str], wanted: str) -> str:
    for title in titles:
        if title.strip().casefold() == wanted.strip().casefold():
            return title
    if wanted in map(str, range(1, len(titles) + 1)):
        return titles[int(wanted) - 1]
    raise UsageError(f"--sheet {wanted}: {name} has no such sheet. {suggestion(wanted, titles)}")


def _cells(
    book: fastexcel.ExcelReader, title: str, kind: fastexcel.DType = "string"
) -> pl.DataFrame:
    # With skip_rows=0 the empty rows at the top stay, and so row numbers are the sheet's own.
    return book.load_sheet(title, header_row=None, skip_rows=0, dtypes=kind).to_polars()


def _survey(book: fastexcel.ExcelReader, title: str, surveyor: Surveyor) -> _Sheet:
    cells = _cells(book, title)
    rows = [[(cell or "").strip() for cell in row] for row in cells.head(SURVEY_ROWS).iter_rows()]
    return _Sheet(title, cells, surveyor.layout(rows, None))


def _chosen(name: str, sheets: list[_Sheet], surveyor: Surveyor) -> _Sheet:
    filled = [sheet for sheet in sheets if sheet.cells.height] or sheets
    best = max(filled, key=lambda sheet: sheet.layout.fit)
    rivals = [sheet.name for sheet in filled if sheet.layout.fit == best.layout.fit]
    if len(rivals) > 1 and not surveyor.one_column:
        raise NeedsAnswer(
            f"Which sheet of {name} holds the links? Give --sheet with one of: {', '.join(rivals)}."
        )
    return best


def _with_all_digits(book: fastexcel.ExcelReader, sheet: _Sheet) -> pl.DataFrame:
    """As text, a number comes with nine decimals at most."""
    cells = sheet.cells
    rounded = [column.name for column in cells if column.str.contains(r"^-?\d+\.\d{6,9}$").any()]
    rounded += [
        column.name
        for column in cells[sheet.layout.start :]
        if (column == "0").all() and column.count()
    ]
    if not rounded:
        return cells
    exact = _cells(book, sheet.name, "float")
    for name in rounded:
        lost = (exact[name] != cells[name].cast(pl.Float64, strict=False)).fill_null(False)
        cells = cells.with_columns(exact[name].cast(pl.String).zip_with(lost, cells[name]))
    return cells


def _without_midnight(column: pl.Series) -> pl.Series:
    """A column of dates comes as times."""
    is_dates = column.str.ends_with(" 00:00:00").all()
    return column.str.strip_suffix(" 00:00:00") if is_dates else column


def _nodexl(book: fastexcel.ExcelReader, edges: Table) -> Declared:
    settings = [
        row for title in {"Misc"} & set(book.sheet_names) for row in _cells(book, title).rows()
    ]
    stated = next((row for row in settings if "Graph Directedness" in row), ())
    vertices = _cells(book, "Vertices")
    nodes = None
    if vertices.width and (headings := (vertices.to_series(0) == "Vertex").arg_true()).len():
        nodes = vertices[headings[0] + 1 :]
        nodes.columns = list(unique_names(cell or "" for cell in vertices.row(headings[0])))
    return Declared(
        "the workbook",
        directed="Undirected" not in stated if stated else None,
        nodes=nodes,
        nodes_stand_alone=False,
        hidden=("Visibility", ("Skip", "0")) if "Visibility" in edges.columns else None,
    )


def _check_size(name: str, data: bytes) -> None:
    """The parser holds the whole rectangle of a sheet, so one far cell could exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check_unpacked(name, len(data), unpacked)
        limits.check_whole(name, unpacked)
        for member in archive.namelist():
            if (
                re.fullmatch(r"xl/worksheets/[^/]+\.xml", member)
                and _area(archive, member) > limits.SHEET_CELLS
            ):
                raise DataError(
                    f"A sheet of {name} spans over {limits.SHEET_CELLS:,} cells. Delete the stray "
                    "cells far from the table, or save it as CSV."
                )


def _area(archive: zipfile.ZipFile, member: str) -> int:
    def area(cells: list[tuple[bytes, bytes]]) -> int:
        column = max((letters for letters, _ in cells), key=lambda letters: (len(letters), letters))
        width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(column)))
        return width * max(int(row) for _, row in cells)

    with archive.open(member) as stream:
        piece = stream.read(1 << 20)
        # A large sheet is taken at its word, since going through it would double the reading.
        stated = _DIMENSION.findall(piece[:4096])
        if len(piece) == 1 << 20 and stated and area(stated) <= limits.SHEET_CELLS:
            return area(stated)
        corner = [(b"A", b"1")]
        while piece:
            found = corner + _FILLED_CELL.findall(piece)
            corner = [max(found, key=lambda cell: (len(cell[0]), cell[0])), found[-1]]
            piece = stream.read(1 << 20)
        return area(corner)
