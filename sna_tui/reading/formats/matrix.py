"""Adjacency and affiliation matrices, as one row for each cell that holds a link."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.cells.numbers import looks_numeric
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.table import Declared, Roles, Table, chunks_of, frame_as_text

_NO_LINK = r"(?i)^\s*([+-]?0*([.,]0*)?(e[+-]?0+)?|NA|NULL|\\N|false)\s*$"


def as_links(table: Table) -> Table:
    labels, lines, links = _cells(table)
    headings = cleaned(table.columns)
    filled = max(links["column"].max() or 0, len(labels) - 1)  # type: ignore[type-var]
    while len(headings) - 1 > filled and re.fullmatch(r"column_\d+", headings[-1]):  # type: ignore[operator]
        headings.pop()
    # A first column of numbers in a square table is part of the matrix.
    unlabelled = all(looks_numeric(label) for label in labels) and (
        not table.header or (len(labels) == len(headings) and not _is_corner(headings[0], labels))
    )
    if unlabelled:
        rows = headings if table.header else _numbered(len(labels))
        columns = headings if table.header else _numbered(len(headings))
    else:
        rows = labels
        square = len(headings) - 1 == len(labels)
        columns = (
            headings[1:] if table.header else labels if square else _numbered(len(headings) - 1)
        )
        links = links.filter(pl.col("column") > 0).with_columns(pl.col("column") - 1)
    notes = list(table.notes)
    for side, names in (("row", rows), ("column", columns)):
        if names and names[-1].lower() in ("total", "totals", "grand total", "sum"):
            links = links.filter(pl.col(side) < len(names) - 1)
            notes.append(f"totals {side} left out")
    rows, columns = (
        n[:-1] if f"totals {side} left out" in notes else n
        for side, n in (("row", rows), ("column", columns))
    )
    if not rows or not columns:
        raise NeedsAnswer(f"{table.name} has no matrix of values. Leave out --matrix.")
    rows, columns, two_mode = _sides(rows, columns)
    notes.append(
        "an affiliation matrix" if two_mode else "an adjacency matrix, from rows to columns"
    )
    frame = pl.DataFrame(
        {
            "row": pl.Series(rows, dtype=pl.String).gather(links["row"]),
            "column": pl.Series(columns, dtype=pl.String).gather(links["column"]),
            "value": links["value"].str.replace(r"(?i)^\s*true\s*$", "1"),
        }
    )
    declared = Declared(
        "an affiliation matrix",
        Roles("row", "column", "value"),
        directed=False if two_mode else None,
        nodes=pl.DataFrame({"node": rows + columns}),
    )
    chunks = chunks_of(frame, lines[links["row"].to_numpy()])
    return Table(
        table.name,
        tuple(frame.columns),
        chunks,
        True,
        table.separator,
        table.unit,
        tuple(notes),
        declared,
    )


def _cells(table: Table) -> tuple[list[str], np.ndarray, pl.DataFrame]:
    """The first cell and the line of each row, and the places and values of the filled cells."""
    labels: list[str] = []
    lines, found = [], []
    for chunk in table.chunks(None):
        table.check_readable(chunk)
        cells = frame_as_text(chunk.cells)
        values = pl.concat(cells.get_columns(), rechunk=True)
        places = (~values.str.contains(_NO_LINK)).fill_null(False).arg_true()
        height = max(cells.height, 1)
        links = {
            "row": places % height + len(labels),
            "column": places // height,
            "value": values.gather(places),
        }
        found.append(pl.DataFrame(links).sort("row", "column"))
        labels += cleaned(cells.to_series(0).fill_null("").to_list())
        lines.append(chunk.lines)
    if not labels:
        raise DataError(f"{table.name} has no rows of data. Give a matrix with one row a node.")
    return labels, np.concatenate(lines), pl.concat(found)


def _is_corner(heading: str, labels: Sequence[str]) -> bool:
    return heading == "column_1" or (len(set(labels)) == len(labels) and "0" not in labels)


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
