"""The verdict on each row of a chunk: the links that it gives, or why it is dropped."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.network import Array
from sna_tui.reading.cells.numbers import looks_numeric
from sna_tui.reading.table import Chunk, Table, as_text, frame_as_text

USED = ""
UNREADABLE = "unreadable row"
HEADER = "repeated header"
TOTALS = "totals row"
NOT_REAL = "not a real event"
HIDDEN = "skipped in the workbook"
FILTERED = "filtered by --where"
MISSING_END = "missing end"
MISSING_TIME = "missing time"
OUT_OF_WINDOW = "outside the time window"
MISSING_WEIGHT = "missing weight"
NEGATIVE = "negative weight"
ZERO = "zero weight"
EXCLUDED = "excluded node"
LARGE_GROUP = "group too large"
LOOP = "self-loop"
REASONS = (
    *(USED, UNREADABLE, HEADER, TOTALS, NOT_REAL, HIDDEN, FILTERED, MISSING_END, MISSING_TIME),
    *(OUT_OF_WINDOW, MISSING_WEIGHT, NEGATIVE, ZERO, EXCLUDED, LARGE_GROUP, LOOP),
)

_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|gesamt|итого|общо)( \(?\w+\)?)?:?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Links:
    """What a chunk adds to the network. A row with several recipients gives several links."""

    chunk: Chunk
    reasons: Array
    """For each row, its place in REASONS."""
    rows: Array
    """For each link, its row in the chunk."""
    sources: Array
    targets: Array
    weights: Array | None
    words: Array | None
    times: Array | None
    mutual: Array | bool
    """Whether a link is declared to have no direction."""
    bystanders: Array
    """Nodes that stay although their row is dropped."""


class Verdicts:
    """The first reason that a row is given is the one that stands."""

    def __init__(self, table: Table, chunk: Chunk, skip_bad_rows: bool) -> None:
        self.reasons = np.zeros(chunk.cells.height, np.uint8)
        self._table, self._chunk, self._skip_bad_rows = table, chunk, skip_bad_rows
        self._first_bad: tuple[int, DataError] | None = None

    def drop(self, rows: Array, reason: str) -> None:
        give_reason(self.reasons, rows, reason)

    def refuse(
        self,
        rows: Array,
        complaint: Callable[[int], str],
        failure: type[DataError] = DataError,
        reason: str = UNREADABLE,
    ) -> None:
        """Drop bad rows. A row that is dropped anyway is not held against the file."""
        bad = rows & (self.reasons == 0)
        if not bad.any():
            return
        self.drop(bad, reason)
        row = int(bad.argmax())
        if not self._skip_bad_rows and (self._first_bad is None or row < self._first_bad[0]):
            message = (
                f"{self._table.place(self._chunk.lines[row])} {complaint(row)}, or drop and count "
                "such rows with --skip-bad-rows."
            )
            self._first_bad = row, failure(message)

    def stop_at_bad_row(self) -> None:
        if self._first_bad:
            raise self._first_bad[1]


def give_reason(reasons: Array, rows: Array, reason: str) -> None:
    if rows.any():
        reasons += (rows & (reasons == 0)) * np.uint8(REASONS.index(reason))


def header_rows(table: pl.DataFrame, same_ends: Array) -> Array:
    """Of the rows whose ends repeat their headings, those with no number, as a link would have."""
    if not same_ends.any():
        return same_ends
    found = same_ends.copy()
    headings = set(table.columns)
    found[same_ends] = [
        not any(
            looks_numeric(text := (cell or "").strip()) and text not in headings for cell in row
        )
        for row in frame_as_text(table.filter(same_ends)).iter_rows()
    ]
    return found


def totals_rows(table: pl.DataFrame, id_columns: Sequence[str]) -> Array:
    """The rows at the foot of a table that add it up: "Total", and otherwise only numbers."""
    found = np.zeros(table.height, bool)
    foot = frame_as_text(table.tail(4))
    for row, cells in enumerate(foot.iter_rows(named=True), len(found) - foot.height):
        filled = [text for cell in cells.values() if (text := (cell or "").strip())]
        labels = [text for text in filled if not looks_numeric(text)]
        if len(labels) == 1 and _TOTAL.fullmatch(labels[0]):
            # A firm named Total has other rows too.
            found[row] = sum((as_text(table[name]) == labels[0]).sum() for name in id_columns) <= 1
    return found
