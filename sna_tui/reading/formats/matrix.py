"""Adjacency and affiliation matrices, as one row for each cell that holds a link."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.network import Array
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.cells.numbers import looks_numeric
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.table import Declared, Roles, Table, chunks_of, frame_as_text

_NO_LINK = r"(?i)^\s*([+-]?0*([.,]0*)?(e[+-]?0+)?|NA|NULL|\\N|false)\s*$"
_TOTALS = ("total", "totals", "grand total", "sum")


def as_links(table: Table) -> Table:
    labels, lines, links = _cells(table)
    last_linked = int(links["column"].to_numpy().max(initial=0))
    rows, columns, labelled = _axes(table, labels, last_linked)
    if labelled:
        links = links.filter(pl.col("column") > 0).with_columns(pl.col("column") - 1)
    notes = list(table.notes)
    for side, names in (("row", rows), ("column", columns)):
        if names and names[-1].lower() in _TOTALS:
            names.pop()
            links = links.filter(pl.col(side) < len(names))
            notes.append(f"totals {side} left out")
    if not rows or not columns:
        raise NeedsAnswer(f"{table.name} has no matrix of values. Leave out --matrix.")
    rows, columns, two_mode = _sides(rows, columns)
    kind = "an affiliation matrix" if two_mode else "an adjacency matrix"
    frame = links.with_columns(
        pl.Series("row", rows, pl.String).gather(links["row"]),
        pl.Series("column", columns, pl.String).gather(links["column"]),
        links["value"].str.replace(r"(?i)^\s*true\s*$", "1"),
    )
    nodes = pl.DataFrame({"node": rows + columns})
    return replace(
        table,
        columns=tuple(frame.columns),
        chunks=chunks_of(frame, lines[links["row"].to_numpy()]),
        header=True,
        notes=(*notes, kind),
        declared=Declared(kind, Roles(*frame.columns), False if two_mode else None, nodes=nodes),
    )


def _cells(table: Table) -> tuple[list[str], Array, pl.DataFrame]:
    """The first cell and the line of each row, and the places and values of the filled cells."""
    labels: list[str] = []
    lines, found = [], []
    for chunk in table.chunks(None):
        table.check_readable(chunk)
        cells = frame_as_text(chunk.cells)
        values = pl.concat(cells.get_columns(), rechunk=True)
        places = (~values.str.contains(_NO_LINK)).fill_null(False).arg_true()
        height = max(cells.height, 1)
        links = {"row": places % height + len(labels), "column": places // height}
        found.append(pl.DataFrame({**links, "value": values.gather(places)}).sort("row", "column"))
        labels += cleaned(cells.to_series(0).fill_null("").to_list())
        lines.append(chunk.lines)
    if not labels:
        raise DataError(f"{table.name} has no rows of data. Give a matrix with one row a node.")
    return labels, np.concatenate(lines), pl.concat(found)


def _axes(table: Table, labels: list[str], last_linked: int) -> tuple[list[str], list[str], bool]:
    """The names of the rows and of the columns, and whether the first column holds the former."""
    numeric = all(not label or looks_numeric(label) for label in labels)
    width = len(table.columns)
    if not table.header:
        square = len(labels) + (not numeric)
        if last_linked < square <= width:  # any further columns come from a last separator
            names = _numbered(len(labels)) if numeric else labels
            return list(names), list(names), not numeric
        rows = _numbered(len(labels)) if numeric else labels
        return rows, _numbered(width - (not numeric)), not numeric
    while width - 1 > last_linked and table.columns[width - 1] == f"column_{width}":
        width -= 1
    headings = cleaned(table.columns[:width])
    could_be_ids = len(set(labels)) == len(labels) and not {"0", ""} & set(labels)
    if numeric and len(labels) == width and headings[0] != "column_1" and not could_be_ids:
        return list(headings), headings, False
    return labels, headings[1:], True


def _numbered(count: int) -> list[str]:
    return [str(number) for number in range(1, count + 1)]


def _sides(rows: list[str], columns: list[str]) -> tuple[list[str], list[str], bool]:
    """The IDs of both sides, and whether they are different kinds of node."""

    def plain(name: str) -> str:
        # R turns "Ann Lee" into Ann.Lee, and 7 into X7 or V7, above the columns only.
        return re.sub(r"^[xv](?=\d)|[\W_]", "", name.lower())

    if set(rows) == set(columns):
        return rows, columns, False
    if list(map(plain, rows)) == list(map(plain, columns)):
        return rows, rows, False
    shared = set(rows) & set(columns)
    if len(shared) > min(len(rows), len(columns)) / 2 and not all(map(str.isdigit, shared)):
        return rows, columns, False
    if shared:
        return [f"row:{n}" for n in rows], [f"column:{n}" for n in columns], True
    return rows, columns, True
