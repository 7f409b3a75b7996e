"""Drawing the selected rows of a table."""

from collections.abc import Container
from typing import Any

import numpy as np
import polars as pl
from rich.text import Text

from sna_tui.analysis.neighbourhood import places_gained
from sna_tui.analysis.rows import Table
from sna_tui.analysis.study import Study
from sna_tui.network import Array
from sna_tui.recipe.selection import Selection
from sna_tui.screens.views import markers
from sna_tui.widgets import look
from sna_tui.widgets.grid import Cell, Column, Grid

_ID_COLUMNS = ("node", "source", "target", "leader", "from", "same_as", "near_match", "of")
_PLAIN_NUMBERS = ("community", "clique", "line", "groups")
_BARS = {"communities": "size", "cuts": "modularity", "shares": "share", "clique-list": "size"}
_MOVE_WIDTH = 8
_REMARK_LINES = 4


class Sheet:
    """Everything slow is worked out on creation, which happens in a thread."""

    def __init__(
        self,
        study: Study,
        table: Table,
        selection: Selection,
        rows: Array,
        before: Study | None,
        hint: str,
    ) -> None:
        self.study, self.table, self.selection, self.rows = study, table, selection, rows
        self.sort, ascending = table.order(selection)
        self.columns = [self._column(name, ascending) for name in table.shown(selection)]
        self.of_nodes = selection.table in ("nodes", "moved", "similar", "services", "embeddings")
        ranked = (
            self.sort if table.frame is study.nodes and self.sort in study.score_columns else None
        )
        self._ranks = study.ranks(ranked) if ranked else None
        self._gained = None
        if ranked and before and ranked in before.score_columns:
            self._gained = places_gained(study, before, ranked)
        self._number_width = len(f"{table.frame.height:,}") + 1
        self._bar = _BARS.get(selection.table, ranked)
        self._longest: Any = table.frame[self._bar].gather(rows).max() if self._bar else None
        self._remark = " ".join(filter(None, [hint, table.remark, *self._notes(ranked)]))

    def _column(self, name: str, ascending: bool) -> Column:
        owner = self.study.owner(name)
        estimate = "≈" if owner and not owner.result.exact else ""
        arrow = (" ▲" if ascending else " ▼") if name == self.sort else ""
        numeric = self.table.frame.schema[name].is_numeric()
        return Column(name, estimate + look.safe(name) + arrow, numeric)

    def _notes(self, ranked: str | None) -> list[str]:
        study = self.study
        owner = study.partition if self.selection.table == "communities" else study.owner(ranked)
        found = owner and study.lists.get(owner.run.kind.value)
        filters = [f"Filter: {text}" for text in self.selection.filters]
        return [*filters, *([found.note] if found else []), *(owner.result.notes if owner else ())]

    def cells(self, place: int) -> dict[str, Any]:
        return self.table.frame.row(int(self.rows[place]), named=True)

    def node(self, cells: dict[str, Any], column: str) -> str | None:
        """The ID in the current column, or else the row's first."""
        if self.selection.table in ("dropped", "rows"):  # their columns are the file's own
            return None
        ids = [
            cells[name] for name in (column, *_ID_COLUMNS) if name in _ID_COLUMNS and name in cells
        ]
        node = next(filter(None, ids), None)
        return node if isinstance(node, str) and self.study.scope.numbers([node])[0] >= 0 else None

    def place_of(self, old: "Sheet", place: int) -> int:
        """Where the node that stood at a place of the old sheet stands now."""
        if self.of_nodes and place < len(old.rows):
            same = (self.table.frame["node"] == old.cells(place)["node"]).to_numpy()[self.rows]
            return int(same.argmax()) if same.any() else place
        return place

    def head(self, grid: Grid, width: int) -> list[Text]:
        remark = look.wrapped(self._remark, width - 2, look.MUTED) if self._remark else []
        if len(remark) > _REMARK_LINES:
            remark[_REMARK_LINES - 1 :] = [Text("… The Results page (5) has the rest.", look.MUTED)]
        title = "rank" if self._ranks is not None and self._number_width > 4 else "#"
        moved = f"{'moved':>{_MOVE_WIDTH}}" * (self._gained is not None)
        margin = Text(f"{title:>{self._number_width}}{moved}    ", look.MUTED)
        return [*(Text(" ") + line for line in remark), Text.assemble(margin, grid.header())]

    def body(
        self, grid: Grid, places: range, cursor: int, marked: Container[object], width: int
    ) -> list[Text]:
        rows = self.rows[places.start : places.stop]
        page = self.table.frame[rows]
        columns = [self._cells(page[column.name]) for column in self.columns]
        cells = list(zip(*columns, strict=True))
        margin = self._number_width + _MOVE_WIDTH * (self._gained is not None) + 4
        spare = min(grid.place(cells, width - margin) - 1, 24)
        has_ids = "node" in page.columns and self.selection.table not in ("dropped", "rows")
        nodes = self.study.network.numbers(page["node"]) if has_ids else np.full(len(rows), -1)
        lines = []
        for at, (place, row) in enumerate(zip(places, rows.tolist(), strict=True)):
            is_marked = (page["node"][at] if self.of_nodes else row) in marked
            number = place + 1 if self._ranks is None else self._ranks[row]
            line = Text.assemble(
                (f"{number:>{self._number_width},}", look.MUTED),
                self._move(row),
                markers.gutter(self.study, int(nodes[at]), is_marked),
                " ",
                grid.row(cells[at]),
            )
            if self._bar and self._longest and spare >= 6:
                line.append(look.bar((page[self._bar][at] or 0) / self._longest, spare), look.MUTED)
            lines.append(
                Text(look.fitted(line.plain, width), look.CURSOR) if place == cursor else line
            )
        return lines or [Text("  No rows.", look.MUTED)]

    def _cells(self, values: pl.Series) -> list[Cell]:
        name = values.name
        if name in _ID_COLUMNS and values.dtype == pl.String:
            numbers = self.study.network.numbers(values).tolist()
            marks = [markers.listing(self.study, number) for number in numbers]
            # The gutter has the marker of the `node` column; other IDs carry their own.
            signs = ["" if name == "node" else sign.strip() for sign, _ in marks]
            return [(s + look.safe(v), m[1]) for s, v, m in zip(signs, values, marks, strict=True)]
        is_label = values.dtype.is_integer() and (name in _PLAIN_NUMBERS or name.startswith("C_"))
        return [
            (
                str(v) if is_label and v is not None else look.safe(v),
                markers.cell_style(self.study, name, v),
            )
            for v in values.to_list()
        ]

    def _move(self, row: int) -> Cell:
        if self._gained is None:
            return "", ""
        gained = self._gained[row]
        text = (
            "new" if gained is None else f"{'▲' if gained > 0 else '▼'}{abs(gained)}" * bool(gained)
        )
        return f"{text:>{_MOVE_WIDTH}}", look.ALERT if gained and gained < 0 else look.GOOD
