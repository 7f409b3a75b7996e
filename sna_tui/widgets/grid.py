"""Laying out the visible rows of a table of any length."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.text import Text

from sna_tui.widgets import look

_WIDEST = 40
_GAP = "  "

Cell = tuple[str, str]
"""Its text and its style."""


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    numeric: bool


@dataclass
class Grid:
    """The first column stays in view; the others scroll with the column cursor."""

    columns: Sequence[Column] = ()
    current: int = 0
    _first: int = 1
    _widths: dict[str, int] = field(default_factory=dict)
    _placed: list[tuple[int, int]] = field(default_factory=list)

    def place(self, rows: Sequence[Sequence[Cell]], room: int) -> int:
        """Choose the columns and their widths for these rows. Returns the room left over."""
        for index, column in enumerate(self.columns):
            needs = (cell_len(row[index][0]) for row in rows)
            # Columns only ever widen, so the table does not jitter while it scrolls.
            known = self._widths.get(column.name, 0)
            self._widths[column.name] = max(known, cell_len(column.title), *needs)
        self.current = max(min(self.current, len(self.columns) - 1), 0)
        self._first = max(min(self._first, self.current), 1)
        while True:
            spare = self._fill(room)
            whole = self._widths[self.columns[self.current].name] if self.columns else 0
            seen = dict(self._placed).get(self.current, 0) >= min(whole, _WIDEST)
            if seen or self._first >= self.current:
                return spare
            self._first += 1

    def _fill(self, room: int) -> int:
        self._placed = []
        for index in (0, *range(self._first, len(self.columns)))[: len(self.columns)]:
            column = self.columns[index]
            width = self._widths[column.name]
            if index < len(self.columns) - 1:
                width = min(width, _WIDEST, max(room // 2 + 2, 8) if index == 0 else _WIDEST)
            if width > room and (column.numeric or room < 8) and index:
                return 0  # a number cut short would read as another number
            self._placed.append((index, min(width, room)))
            room -= min(width, room) + len(_GAP)
        return max(room, 0)

    @property
    def more(self) -> tuple[bool, bool]:
        """Whether columns lie out of view to the left, and to the right."""
        last = self._placed[-1][0] if self._placed else len(self.columns)
        return self._first > 1, last < len(self.columns) - 1

    def header(self) -> Text:
        styles = {self.current: f"underline {look.HEADING}"}
        return self.row([(c.title, styles.get(n, "bold")) for n, c in enumerate(self.columns)])

    def row(self, cells: Sequence[Cell]) -> Text:
        line = Text()
        for index, width in self._placed:
            text, style = cells[index]
            line.append(look.fitted(text, width, right=self.columns[index].numeric), style or None)
            line.append(_GAP)
        return line
