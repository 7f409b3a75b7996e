"""Tables with an ID in their first column: lists, labels, aliases and node attributes."""

import re
from collections.abc import Sequence

import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import names
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.formats import open_table
from sna_tui.reading.ids import clean_ids, cleaned
from sna_tui.reading.layout import (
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
from sna_tui.reading.records import SPACES, WHOLE_LINE
from sna_tui.reading.table import Table

_GUARDED = r"^'[=+\-@\t\r]"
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
            fit = float(header is not None)
        elif separator == WHOLE_LINE:
            fit = 0.5
        elif width < 2:
            fit = 0.0
        elif separator == SPACES:  # names hold spaces, so these must earn their place
            fit = evenness * (0.45 if self._least_width > 1 else 0.1)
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
        """For each row, whether a known ID leads it. An unnamed row number may come first."""
        if self._known is None or not rows:
            return [False] * len(rows)
        numbered = len(rows[0]) > 1 and not rows[0][0]
        firsts = [row[numbered] if len(row) > numbered else "" for row in rows]
        ids = unguarded(pl.Series(cleaned(firsts), dtype=pl.String), self._known)
        return ids.is_in(self._known.implode()).to_list()

    def _header_row(self, rows: Sequence[Row], matches: list[bool]) -> int | None:
        """Rows above the header are not read, so it must lie above every known ID."""
        limit = min(matches.index(True) if any(matches) else len(rows), MOST_TITLE_ROWS)
        top = table_top(rows)
        for place in range(limit):
            row = rows[place]
            is_top = place <= top or not any(rows[place - 1])
            if any(map(_is_key_heading, row[:2])) and is_top and not any(map(is_value, row[:2])):
                wide_enough = sum(map(bool, row)) > 1 or place >= top
                if wide_enough and (_is_key_heading(row[0]) or not row[0] or self._expects_header):
                    return place
        if top >= limit:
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
    named = [name for name in rows.columns if by_name and name.lower() == "node"]
    filled = [c.name for c in rows if c.null_count() < len(c) or rows.is_empty()] or rows.columns
    row_numbers = (
        table.header and len(filled) > 1 and re.fullmatch(r"column_1|Unnamed: 0", filled[0])
    )
    if not filled:
        return table, pl.DataFrame(schema={"node": pl.String})
    skip = bool(row_numbers and _is_key_heading(filled[1]))
    key = named[0] if named else filled[skip]
    others = [name for name in filled[skip:] if name != key]
    return table, pl.DataFrame(
        [unguarded(clean_ids(rows[key]), known), *(rows[name] for name in others)]
    )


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


def _is_key_heading(cell: str) -> bool:
    parts = names.words(cell)
    return (
        names.is_heading(cell)
        and parts[-1] in _HEADINGS
        or (len(parts) == 1 and cell.lower() in _HEADINGS)
    )
