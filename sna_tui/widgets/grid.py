"""Laying out the visible rows of a table of any length."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.text import Text

from sna_tui.widgets import look

_WIDEST, _NARROWEST = 40, 20
_GAP = "  "

Cell = tuple[str, str]
"""Its text and its style."""


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    numeric: bool
    upper_title: str = ""
    """The first part of a long title, on a line of its own."""


@dataclass
class Grid:
    """The first column stays in view; the others scroll with the column cursor."""

    columns: Sequence[Column] = ()
    current: int = 0
    _first: int = 1
    _widths: dict[str, int] = field(default_factory=dict)
    _placed: list[tuple[int, int]] = field(default_factory=list)

    def show(self, columns: Sequence[Column]) -> None:
        self.columns, self._placed = columns, []
        self.current = max(min(self.current, len(columns) - 1), 0)

    def place(self, rows: Sequence[Sequence[Cell]], room: int) -> int:
        """Choose the columns and their widths for these rows. Returns the room left over."""
        for index, column in enumerate(self.columns):
            needs = (cell_len(row[index][0]) for row in rows)
            # Columns only ever widen, so the table does not jitter while it scrolls.
            known = self._widths.get(column.name, 0)
            self._widths[column.name] = max(
                known, *map(cell_len, (column.title, column.upper_title)), *needs
            )
        self.current = max(min(self.current, len(self.columns) - 1), 0)
        self._first = max(min(self._first, self.current), 1)
        widths = self._fitting(room)
        while True:
            spare = self._fill(widths, room)
            if (
                self._first >= self.current
                or dict(self._placed).get(self.current) == widths[self.current]
            ):
                return spare
            self._first += 1

    def _fitting(self, room: int) -> list[int]:
        """Several long texts give way together, if that brings every column into view."""
        whole = [self._widths[column.name] for column in self.columns]
        for most in range(_WIDEST, _NARROWEST - 1, -1):
            widths = [min(width, most) for width in whole]
            if sum(widths) + len(_GAP) * (len(widths) - 1) <= room:
                if most < _WIDEST and widths[1:] != whole[1:] and widths[:-1] != whole[:-1]:
                    self._first = 1
                    return widths
                break
        return [min(width, _WIDEST, max(room // 2 + 2, 8)) for width in whole[:-1]] + whole[-1:]

    def _fill(self, widths: list[int], room: int) -> int:
        self._placed = []
        for index in (0, *range(self._first, len(widths)))[: len(widths)]:
            if widths[index] > room and (self.columns[index].numeric or room < 8) and index:
                return 0  # a number cut short would read as another number
            self._placed.append((index, min(widths[index], room)))
            room -= min(widths[index], room) + len(_GAP)
        return max(room, 0)

    @property
    def more(self) -> tuple[bool, bool]:
        """Whether columns lie out of view to the left, and to the right."""
        last = self._placed[-1][0] if self._placed else len(self.columns)
        return self._first > 1, last < len(self.columns) - 1

    def header(self) -> list[Text]:
        styles = [look.HEADING if n == self.current else "bold" for n in range(len(self.columns))]
        titled = list(zip(self.columns, styles, strict=True))
        upper = [self.row([(column.upper_title, style) for column, style in titled])]
        lower = self.row([(c.title, f"{s} underline" if s != "bold" else s) for c, s in titled])
        return [*upper * any(column.upper_title for column in self.columns), lower]

    def row(self, cells: Sequence[Cell]) -> Text:
        line = Text()
        for index, width in self._placed:
            text, style = cells[index]
            line.append(look.fitted(text, width, right=self.columns[index].numeric), style or None)
            line.append(_GAP)
        return line
