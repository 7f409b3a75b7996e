"""Tables with an ID in their first column: lists, labels, aliases and node attributes."""

import re
from collections.abc import Sequence

import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import names
from sna_tui.reading.cells.ids import clean_ids, cleaned
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.formats.detect import open_table
from sna_tui.reading.formats.records import SPACES, WHOLE_LINE
from sna_tui.reading.guessing.layout import (
    MOST_TITLE_ROWS,
    Layout,
    Row,
    is_value,
    looks_like_header,
    shape_of,
    table_top,
    with_text,
)
from sna_tui.reading.options import Input
from sna_tui.reading.table import Table
from sna_tui.reading.verdicts import totals_rows

_GUARDED = r"^'[=+\-@\t\r]"
_ROW_NUMBERS = ("column_1", "Unnamed: 0")
_QUALIFIERS = {"a", "b", "bad", "known", "mobile", "full", "old", "excluded", "e", "mail"}
_HEADINGS = names.ID_WORDS | names.NAME_WORDS | {"alias", "watchlist", "suspect", "suspects"}


class KeySurveyor:
    """Finds such a table. The known IDs show what is an ID, and so what is a header."""

    one_column = True

    def __init__(self, known: pl.Series | None, least_width: int, expects_header: bool) -> None:
        self._known, self._least_width, self._expects_header = known, least_width, expects_header

    def recognises(self, names: Row) -> bool:
        return bool(names) and _is_key_heading(names[0])

    def layout(self, rows: Sequence[Row], separator: str | None) -> Layout:
        width, evenness = shape_of(rows)
        matches = self._matches(rows)
        header = self._header_row(rows, matches)
        share = sum(matches) / max(with_text(rows), 1)
        if separator is None:  # among sheets
            fit = 0.0 if header is None else 1.0 + self.recognises(rows[header])
        elif separator == WHOLE_LINE:
            fit = 0.5
        elif width < 2:
            fit = 0.0
        elif separator == SPACES:  # names hold spaces, so these must earn their place
            fit = 0.45 if evenness > 0.9 else -5 * (self._least_width > 1)
        else:
            fit = evenness if header is not None or evenness > 0.9 else evenness / 2.1
        fit += 4 * share - (5 if width < self._least_width else 0)
        longest = max(map(len, rows), default=0)
        if header is None:
            return Layout(0, longest, None, fit)
        titles = list(rows[header])
        names = titles if self._expects_header else titles + [""] * (longest - len(titles))
        return Layout(header + 1, len(names), names, fit, with_text(rows[:header]))

    def _matches(self, rows: Sequence[Row]) -> list[bool]:
        """For each row, whether a known ID leads it."""
        if self._known is None or not rows:
            return [False] * len(rows)
        numbered = _is_numbered(rows[0])
        firsts = [row[numbered] if len(row) > numbered else "" for row in rows]
        ids = unguarded(pl.Series(cleaned(firsts), dtype=pl.String), self._known)
        return ids.is_in(self._known.implode()).to_list()

    def _header_row(self, rows: Sequence[Row], matches: list[bool]) -> int | None:
        """Rows above the header are not read, so it must lie above every known ID."""
        limit = min(matches.index(True) if any(matches) else len(rows), MOST_TITLE_ROWS)
        top = table_top(rows)
        for place, row in enumerate(rows[:limit]):
            if _looks_like_entry(row):
                break
            starts_table = place == top or (
                place > top and sum(map(bool, row)) > sum(map(bool, rows[place - 1]))
            )
            first_named = next(filter(None, row[:2]), "")
            if (
                (starts_table or _is_numbered(row))
                and _is_key_heading(first_named)
                and not any(map(is_value, row[:2]))
            ):
                return place
        # Only a header makes the rows above it titles, so those must not be entries.
        if top >= limit or any(_looks_like_entry(row) for row in rows[:top]):
            return None
        below = [row for row in rows[top + 1 :] if any(row)]
        if self._expects_header:
            return None if looks_like_header(rows[top], below) is False else top
        # An unknown first entry stays an entry, unless another column shows it to be a heading.
        rest = looks_like_header(rows[top][1:], [row[1:] for row in below])
        comes_back = {*rows[top][1:]} & {cell for row in below for cell in row[1:]} - {""}
        return top if rest and not comes_back and not is_value(rows[top][0]) else None


def read_keyed(
    path: str,
    known: pl.Series | None,
    encoding: str | None,
    *,
    least_width: int = 1,
    expects_header: bool = False,
    by_name: bool = True,
) -> tuple[Table, pl.DataFrame]:
    """The table, and its rows as text with the cleaned IDs first.

    With `by_name`, a column named "node" holds the IDs wherever it stands, as in every export.
    """
    try:
        surveyor = KeySurveyor(known, least_width, expects_header)
        table = open_table(Input(path, encoding=encoding), surveyor)
        rows = table.whole()
    except NeedsAnswer as question:  # the mapping form is not about this file
        raise DataError(str(question)) from question
    filled = [c.name for c in rows if c.null_count() < len(c) or rows.is_empty()] or rows.columns
    key = _key_column(rows[filled], known, by_name) if table.header else filled[0]
    ids = unguarded(clean_ids(rows[key]), known)
    others = [rows[name] for name in filled if name != key and name not in _ROW_NUMBERS]
    is_total = pl.Series(totals_rows(rows, [key]) & bool(others))
    if known is not None:
        is_total &= ~ids.is_in(known.implode()).fill_null(False)
    return table, pl.DataFrame([ids, *others]).filter(~is_total)


def _key_column(rows: pl.DataFrame, known: pl.Series | None, by_name: bool) -> str:
    """The first column, unless that has no IDs and the heading of another says that it has."""
    first = rows.columns[0]
    keys = [name for name in rows.columns if _is_key_heading(name) and name.lower() != "label"]
    if by_name and (exported := [name for name in keys if name.lower() == "node"]):
        return exported[0]
    if not keys or first in keys:
        return first
    keys.sort(key=lambda name: names.ID_WORDS.isdisjoint(names.words(name)))
    if first in _ROW_NUMBERS or names.COUNT_WORDS.union({"rank"}) & set(names.words(first)):
        return keys[0]
    if known is None:
        return first
    matching = (n for n in (first, *keys) if clean_ids(rows[n]).is_in(known.implode()).any())
    return next(matching, first)


def unguarded(ids: pl.Series, known: pl.Series | None) -> pl.Series:
    """Take off the apostrophe that guards a cell in a spreadsheet, unless it belongs to the ID."""
    if not ids.str.starts_with("'").any():
        return ids
    bare = ids.str.slice(1)
    guarded = ids.str.contains(_GUARDED)
    if known is not None:
        guarded = ids.str.starts_with("'") & (guarded | bare.is_in(known.implode()))
        guarded &= ~ids.is_in(known.implode())
    return bare.zip_with(guarded.fill_null(False), ids)


def _is_numbered(header: Row) -> bool:
    """pandas and R put a row number first, and no heading above it."""
    return len(header) > 1 and not header[0] and bool(header[1])


def _looks_like_entry(row: Row) -> bool:
    return bool(row and re.fullmatch(r"\S*[\d@]\S*", row[0]))


def _is_key_heading(cell: str) -> bool:
    """ "Phone number" is one. "Test User" may be an entry, and so must not be lost."""
    parts = set(names.words(cell))
    described = {word for word in parts if word in _QUALIFIERS or names.leans(word)}
    return bool(parts & _HEADINGS) and parts <= _HEADINGS | described and "@" not in cell
