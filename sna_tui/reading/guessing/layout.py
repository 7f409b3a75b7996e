"""Where a table starts among the first rows of a file, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from sna_tui.reading.cells.numbers import MISSING, looks_numeric
from sna_tui.reading.cells.times import CLOCK, looks_like_date
from sna_tui.reading.names import COUNT_WORDS, TIME_WORDS, WEIGHT_WORDS, end_pairs, is_heading, key
from sna_tui.reading.options import DEFAULT_WEIGHT_MAP, Input

Row = Sequence[str]
"""Trimmed cells, with "" for an empty one."""

SURVEY_ROWS = 150
MOST_TITLE_ROWS = 50
_MEASURE_NAMES = WEIGHT_WORDS | COUNT_WORDS | TIME_WORDS
_THREE_NUMBERS = re.compile(r"(0|[1-9]\d*) (0|[1-9]\d*) \d+([.,]\d+)?")
_STRENGTHS = {word.lower() for word, _ in DEFAULT_WEIGHT_MAP}


@dataclass(frozen=True)
class Layout:
    start: int
    """The place of the first row of data."""
    width: int
    names: Row | None
    fit: float
    """How well the rows make the wanted table, to choose among separators or sheets."""
    titles: int = 0
    """The rows with text above the table, which are not read."""
    sure: bool = True

    @property
    def header(self) -> bool | None:
        return self.names is not None if self.sure else None


class Surveyor(Protocol):
    """Finds one kind of table."""

    one_column: bool
    """Whether a single column can be such a table."""

    def layout(self, rows: Sequence[Row], separator: str | None) -> Layout: ...

    def recognises(self, names: Row) -> bool:
        """Whether these are surely the names of its columns."""


class EdgeSurveyor:
    """Finds a table of links."""

    one_column = False

    def __init__(self, options: Input) -> None:
        self._header, self._matrix = options.header, options.matrix
        given = (options.source, options.target, options.group, options.member, options.weight)
        self._asked = {
            name.strip().casefold()
            for name in (*given, options.time)
            if name and not re.fullmatch(r"(column_)?\d+|none", name, re.IGNORECASE)
        }

    def recognises(self, names: Row) -> bool:
        asked_for = self._asked and self._asked <= {name.casefold() for name in names}
        return bool(asked_for or end_pairs(names))

    def layout(self, rows: Sequence[Row], separator: str | None) -> Layout:
        width, evenness = shape_of(rows)
        # Spaces also stand inside names and times, so they must make the better table.
        fit = evenness * (0.6 if separator == " " else 1) if width > 1 else 0.0
        if (
            separator == " "
            and rows
            and all(_THREE_NUMBERS.fullmatch(" ".join(row)) for row in rows if row)
        ):
            fit = 1.1  # although a tab among the spaces, or a decimal comma, also cuts them in two
        if self._header is not False and not self._matrix:
            named = self._named_row(rows)
            if named is not None:
                names = rows[named]
                if _is_amid_data(rows, named):
                    return Layout(0, len(names), names, fit + 1)
                return Layout(named + 1, len(names), names, fit + 1, with_text(rows[:named]))
        top = table_top(rows)
        titles = with_text(rows[:top])
        header = self._header
        if header is None:
            header = top < len(rows) and self._is_header(rows[top], rows[top + 1 :])
        if header and top < len(rows):
            return Layout(top + 1, len(rows[top]), rows[top], fit, titles)
        return Layout(top, width, None, fit, titles, sure=header is not None)

    def _named_row(self, rows: Sequence[Row]) -> int | None:
        top = table_top(rows)
        for place, row in enumerate(rows[:MOST_TITLE_ROWS]):
            # "From:,2024-01-01,To:,2024-02-01" describes an export and is not its header.
            if any(map(looks_like_date, row[:50])) or not self.recognises(row):
                continue
            if place != top and any(map(looks_numeric, row)):
                continue
            ends = next(iter(end_pairs(row)), None)
            if self._header or ends is None:
                return place
            # Among full rows, "room1,room2" is a link and only "from,to" a header.
            if _fills_table(rows[:place], row) and not all(is_heading(row[end]) for end in ends):
                continue
            if not _resembles(row, [other for other in rows[top:] if other != row], ends):
                return place
        return None

    def _is_header(self, first: Row, below: Sequence[Row]) -> bool | None:
        below = [row for row in below if any(row) and row != first]
        if self._matrix:
            return not first[0] or len(first) < shape_of(below)[0] or _labels_a_matrix(first, below)
        if _heads_own_rows(first, below) or list(first[:3]) == ["", "0", "1"]:
            return True
        if self._asked & {cell.casefold() for cell in first} or _heads_values(first, below):
            return True
        seen = {cell for row in below for cell in row}
        if any(
            cell and cell in seen and (n < 2 or not is_value(cell)) for n, cell in enumerate(first)
        ):
            return False
        return looks_like_header(first, below)


def looks_like_header(first: Row, below: Sequence[Row]) -> bool | None:
    """Compare a row with the kinds of value under it. None when they do not tell."""
    unlike = like = False
    for place, cell in enumerate(first[:50]):
        column = _column(below, place)
        if cell in MISSING or not column:
            continue
        if sum(map(is_value, column)) >= 0.9 * len(column):
            like |= is_value(cell)
            unlike |= not is_value(cell)
        elif all(map(_is_coded, column)):
            like |= _is_coded(cell)
            unlike |= not _is_coded(cell)
        else:
            like |= _pattern(cell) in map(_pattern, filter(_is_coded, column))
    headings = sum(map(is_heading, first[:50]))
    if like:
        return None if unlike and headings else False
    if unlike or headings:
        return True
    return None if below and not any(map(is_value, first)) else False


def is_value(cell: str) -> bool:
    """Whether it is a number, a time or a strength, which hardly ever names a column."""
    return (
        looks_numeric(cell)
        or cell.lower() in _STRENGTHS
        or looks_like_date(cell)
        or bool(CLOCK.fullmatch(cell))
    )


def shape_of(rows: Sequence[Row]) -> tuple[int, float]:
    """The usual number of cells in a row, and the share of rows that have it."""
    lengths = Counter(len(row) for row in rows if any(row))
    if not lengths:
        return 0, 0.0
    width = max(
        lengths, key=lambda length: (length > 1 and lengths[length] > 1, lengths[length], length)
    )
    return width, lengths[width] / lengths.total()


def table_top(rows: Sequence[Row]) -> int:
    """The place of the first row below any titles."""
    filled = [sum(map(bool, row)) for row in rows]
    counts = sorted(filter(None, filled))
    if not counts:
        return len(rows)
    usual = counts[len(counts) // 2]
    top = 0
    for place, count in enumerate(filled[:MOST_TITLE_ROWS]):
        if count >= usual:
            break
        if not count:  # a gap ends a block of export details
            top = place + 1
    while filled[top] < min(2, counts[-1]):
        top += 1
    # A title with a comma, or a row of group names, may stand above a fuller or parted header.
    for place in range(top + 1, min(top + 6, len(rows) - 1)):
        if any(map(is_value, rows[place - 1][:50])):
            break
        stands_out = filled[place] > filled[top] or not filled[place - 1]
        if (
            stands_out
            and filled[place] >= max(usual - 1, 2)
            and _is_typed_header(rows[place], rows[place + 1 :])
        ):
            return place
    return top


def _is_typed_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether it has words above a column of values, and no value itself."""
    return (
        not any(map(is_value, row[:50]))
        and any(
            cell not in MISSING and (column := _column(below, place)) and all(map(is_value, column))
            for place, cell in enumerate(row[:50])
        )
        and not any(other and other[0] == row[0] for other in below if row[0])
    )


def with_text(rows: Sequence[Row]) -> int:
    return sum(map(any, rows))


def _column(rows: Sequence[Row], place: int) -> list[str]:
    return [row[place] for row in rows[:100] if place < len(row) and row[place] not in MISSING]


def _is_coded(cell: str) -> bool:
    return len(cell) == 1 or bool(re.search(r"[\d@]", cell))


def _pattern(cell: str) -> str:
    """ "P1" and "P63" have the same pattern, and so have "a" and "b"."""
    return "a" if len(cell) == 1 and cell.isalpha() else re.sub(r"\d+", "9", cell)


def _resembles(row: Row, others: Sequence[Row], ends: tuple[int, int]) -> bool:
    """Whether the two ends of this row come back in the others, or are coded like theirs."""
    ids = {other[end] for other in others for end in ends if end < len(other)}
    cells = [row[end] if end < len(row) else "" for end in ends]
    if _heads_values(row, others):
        return False
    if not any(map(any, others)):
        return not any(map(is_heading, row)) and all(map(_is_coded, cells))
    # One node may well be named "target".
    come_back = all if all(map(is_heading, cells)) else any
    if come_back(cell and cell in ids for cell in cells):
        return True
    if any(map(looks_numeric, row)):
        return any(map(_is_coded, cells)) or all(cell in ids for cell in cells)
    patterns = {_pattern(cell) for cell in ids if _is_coded(cell)}
    coded_alike = all(_pattern(cell) in patterns for cell in cells)
    # "A,B,weight" is a header even above the nodes X and Y.
    return coded_alike and not any(map(is_heading, row))


def _heads_values(row: Row, below: Sequence[Row]) -> bool:
    """Whether it has a name such as "weight" above a further column of numbers or times."""
    return any(
        place > 1
        and key(cell) in _MEASURE_NAMES
        and all(map(is_value, _column(below, place) or ["?"]))
        for place, cell in enumerate(row[:50])
    )


def _fills_table(rows: Sequence[Row], header: Row) -> bool:
    return bool(rows) and all(len(row) == len(header) and sum(map(bool, row)) > 1 for row in rows)


def _is_amid_data(rows: Sequence[Row], header: int) -> bool:
    """Sorting the lines of a file moves its header down among the data."""
    above, below = rows[:header], [row for row in rows[header + 1 :] if any(row)]
    if not _fills_table(above, rows[header]):
        return False
    ends = next(iter(end_pairs(rows[header])), (0, len(rows[header]) - 1))
    if not below:
        return True
    ids = {row[end] for row in below for end in ends if end < len(row)} - {""}
    patterns = {_pattern(cell) for cell in ids if _is_coded(cell)}
    return any(
        any(row[end] in ids for end in ends) or all(_pattern(row[end]) in patterns for end in ends)
        for row in above
    )


def _heads_own_rows(first: Row, below: Sequence[Row]) -> bool:
    """Whether the row names the columns of an adjacency matrix."""
    if len(below) < 3 or len(below) > len(first):
        return False
    labels = [row[0] for row in below]
    numeric = all(not cell or looks_numeric(cell) for row in below[:5] for cell in row[1:])
    # The first row of a symmetric matrix without labels also repeats its first column.
    bare = all(map(looks_numeric, first)) and labels != [str(n + 1) for n in range(len(labels))]
    return numeric and not bare and len(set(labels)) == len(labels) and set(labels) <= set(first)


def _labels_a_matrix(first: Row, below: Sequence[Row]) -> bool:
    corner_is_word = not looks_numeric(first[0]) and all(looks_numeric(row[0]) for row in below)
    has_words = any(len(cell) and not looks_numeric(cell) for cell in first[1:])
    return corner_is_word or has_words or _heads_own_rows(first, below)
