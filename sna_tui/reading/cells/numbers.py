"""Numbers and words as people write them in cells."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import polars as pl

from sna_tui.network import Array
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.table import Table, as_text

MISSING = ("", "NULL", "\\N")

_LOOKS_NUMERIC = re.compile(r"(?!\d+\. ?\d\d?\.)[+-]?(\d[\d.,'’\s]*|[.,]\d+)([eE][+-]?\d+)?")
_EITHER_WAY = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"


def looks_numeric(text: str) -> bool:
    return bool(_LOOKS_NUMERIC.fullmatch(text))


def mostly_numeric(values: Sequence[str]) -> bool:
    return bool(values) and sum(map(looks_numeric, values)) >= 0.75 * len(values)


def is_missing(cells: pl.Series) -> Array:
    text = as_text(cells).str.strip_chars().str.to_uppercase()
    return text.is_in(MISSING).fill_null(True).to_numpy()


def word_numbers(cells: pl.Series, words: Iterable[str]) -> Array:
    """The place of each cell's word in any letter case, and -1 for a cell that is none of them."""
    cells = as_text(cells)
    places = {word: place for place, word in enumerate(words)}
    found = np.full(len(cells), -1, np.int16)
    # Nearly all cells are spelled exactly, and comparing is far cheaper than folding.
    for word, place in list(places.items())[:4]:
        equal = cells.eq_missing(word) if cells.has_nulls() else cells == word
        found += equal.to_numpy() * np.int16(place + 1)
        if not len(found) or found.min() >= 0:
            return found
    rest = np.flatnonzero(found < 0)
    folded = cells.gather(rest).str.strip_chars().str.to_lowercase()
    lower = {word.lower(): place for word, place in places.items()}
    found[rest] = folded.replace_strict(lower, default=-1, return_dtype=pl.Int16).to_numpy()
    return found


class NumberColumn:
    """Reads one column with one decimal mark, which the user names or its values prove."""

    def __init__(self, table: Table, column: str, decimal: str | None) -> None:
        self._table, self._column, self._decimal = table, column, decimal

    def read(self, cells: pl.Series) -> pl.Series:
        """Floats, and null for a cell that is no number."""
        if cells.dtype.is_numeric() or cells.dtype == pl.Boolean:
            return cells.cast(pl.Float64)
        text = as_text(cells)
        whole = text.cast(pl.Int64, strict=False)
        if whole.null_count() == text.null_count():
            return whole.cast(pl.Float64)
        if self.mark == ",":
            return _parsed(text, ",")
        plain = text.cast(pl.Float64, strict=False)
        rest = (plain.is_null() & text.is_not_null()).arg_true()
        return plain.scatter(rest, _parsed(text.gather(rest), ".")) if len(rest) else plain

    @cached_property
    def mark(self) -> str:
        if self._decimal:
            return self._decimal
        doubtful, has_whole = None, False
        for values in self._table.values(self._column):
            text = _tidy(values).drop_nulls()
            point, comma = (_parsed(text, mark).is_not_null() for mark in ".,")
            if (point ^ comma).any():
                return "." if (point & ~comma).sum() >= (comma & ~point).sum() else ","
            either = text.filter(text.str.contains(_EITHER_WAY))
            has_whole |= point.sum() > len(either)
            doubtful = doubtful or either.first()
        # Points group thousands only where commas are decimal, and so do not separate cells.
        separator = self._table.separator
        points_may_group = separator == ";" or (separator not in (",", "", None) and has_whole)
        if doubtful is None or ("." in str(doubtful) and not points_may_group):
            return "."
        raise NeedsAnswer(
            f"In {self._table.name}, column {self._column}, {doubtful!s} can be read with a "
            "decimal mark or a thousands separator. Say which sign is the decimal mark: "
            "--decimal . or --decimal ,"
        )


def _tidy(text: pl.Series) -> pl.Series:
    """Full-width digits and no-break spaces become plain ones."""
    return text.str.normalize("NFKC").str.strip_chars().str.replace("−", "-", literal=True)


def _parsed(text: pl.Series, mark: str) -> pl.Series:
    group = "[, '’]" if mark == "." else "[. '’]"
    grouped = rf"[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}}"
    form = rf"^[+-]?(\d*|{grouped})([{mark}]\d*)?([eE][+-]?\d+)?$"
    tidy = _tidy(text)
    plain = tidy.str.replace_all(group, "").str.replace(",", ".", literal=True)
    return plain.cast(pl.Float64, strict=False).set(~tidy.str.contains(form).fill_null(False), None)
