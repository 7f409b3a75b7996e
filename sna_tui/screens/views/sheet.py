"""Drawing the selected rows of a table."""

from collections.abc import Container
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from rich.text import Text

from sna_tui.algorithms.declaration import Kind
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
_ONE_LINE_TITLE = 10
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
        self.node = lru_cache(1)(self._node)  # every command asks, at every key
        self._of_file = selection.table in ("dropped", "rows")
        """Its columns are the input's own, whatever they are called."""
        self.sort, ascending = table.order(selection)
        self.columns = [self._column(name, ascending) for name in table.shown(selection)]
        self.of_nodes = selection.table in ("nodes", "moved", "similar", "services", "embeddings")
        ranked = (
            self.sort if table.frame is study.nodes and self.sort in study.score_columns else None
        )
        self._ranked = ranked
        self._before = before if before and ranked in before.score_columns else None
        self._rank_width = max(len(f"{table.frame.height:,}") + 1, 5) if ranked else 0
        self._margin = self._rank_width + _MOVE_WIDTH * (self._before is not None) + 4
        self._standings(rows[:1])  # the first call sorts the scores
        self._bar = _BARS.get(selection.table, ranked)
        ends = rows if self._bar != self.sort else np.concatenate([rows[:1], rows[-1:]])
        self._longest: Any = table.frame[self._bar].gather(ends).max() if self._bar else None
        self._remark = " ".join(filter(None, [hint, table.remark, *self._notes(ranked)]))

    def _column(self, name: str, ascending: bool) -> Column:
        owner = self.study.owner(name)
        estimate = "≈" if owner and not owner.result.exact else ""
        arrow = (" ▲" if ascending else " ▼") if name == self.sort else ""
        numeric = self.table.schema[name].is_numeric()
        upper, title = "", look.safe(name)
        is_ours = not self._of_file and name not in self.study.scope.attributes.columns
        is_plain = "_" in title[2:-1] and name[:2] not in ("R_", "C_", "A_")
        if is_ours and is_plain and len(title) > _ONE_LINE_TITLE:
            cut = title.rindex("_", 0, -1) + 1
            upper, title = title[:cut], title[cut:]
        return Column(name, estimate + title + arrow, numeric, upper)

    def _notes(self, ranked: str | None) -> list[str]:
        study = self.study
        owner = study.partition if self.selection.table == "communities" else study.owner(ranked)
        found = owner and study.lists.get(owner.run.kind.value)
        filters = [f"Filter: {text}." for text in self.selection.filters]
        return [*filters, *([found.note] if found else []), *(owner.result.notes if owner else ())]

    @property
    def subject(self) -> object:
        """When this changes, the cursor's old place means nothing."""
        return self.selection.filters, len(self.study.recipe.focus), self.table.remark

    @property
    def first_lead(self) -> int:
        """Listed nodes top their own ranking, and the analyst knows them already."""
        owner, listed = self.study.owner(self._ranked), self.table.uncounted
        if (
            listed is None
            or not owner
            or owner.run.kind is not Kind.WATCHLIST
            or not len(self.rows)
        ):
            return 0
        return int(listed[self.rows[: int(listed.sum()) + 1]].argmin())

    def cells(self, place: int) -> dict[str, Any]:
        return self.table.take(self.rows[place : place + 1]).row(0, named=True)

    def _node(self, place: int, column: str) -> str | None:
        """The ID in the current column, or else the row's first."""
        cells = self.cells(place)
        if self._of_file:
            return None
        ids = [
            cells[name] for name in (column, *_ID_COLUMNS) if name in _ID_COLUMNS and name in cells
        ]
        node = next(filter(None, ids), None)
        return (
            node if isinstance(node, str) and self.study.network.numbers([node])[0] >= 0 else None
        )

    def place_of(self, old: "Sheet", place: int) -> int:
        """Where the node that stood at a place of the old sheet stands now."""
        if not (self.of_nodes and place < len(old.rows)):
            return place
        node = old.cells(place)["node"]
        if place < len(self.rows) and self.cells(place)["node"] == node:
            return place
        same = (self.table.frame["node"] == node).to_numpy()[self.rows]
        return int(same.argmax()) if same.any() else place

    def head(self, grid: Grid, width: int) -> list[Text]:
        remark = look.wrapped(self._remark, width - 2, look.MUTED) if self._remark else []
        if len(remark) > _REMARK_LINES:
            remark[_REMARK_LINES - 1 :] = [Text("… The Results page (5) has the rest.", look.MUTED)]
        title = "rank" * (self._ranked is not None) + f"{'moved':>{_MOVE_WIDTH}}" * (
            self._before is not None
        )
        *upper, lower = grid.header()
        margin = Text(f"{title}    ".rjust(self._margin), look.MUTED)
        return [
            *(Text(" ") + line for line in remark),
            *(Text(" " * self._margin) + line for line in upper),
            Text.assemble(margin, lower),
        ]

    def body(
        self, grid: Grid, places: range, cursor: int, marked: Container[object], width: int
    ) -> list[Text]:
        rows = self.rows[places.start : places.stop]
        page = self.table.take(rows)
        columns = [self._cells(page[column.name]) for column in self.columns]
        cells = list(zip(*columns, strict=True))
        spare = min(grid.place(cells, width - self._margin) - 1, 24)
        has_ids = "node" in page.columns and not self._of_file
        nodes = self.study.network.numbers(page["node"]) if has_ids else np.full(len(rows), -1)
        standings, lines = self._standings(rows), []
        for at, (place, row) in enumerate(zip(places, rows.tolist(), strict=True)):
            is_marked = (page["node"][at] if self.of_nodes else row) in marked
            line = Text.assemble(
                standings[at],
                markers.gutter(self.study, int(nodes[at]), is_marked),
                " ",
                grid.row(cells[at]),
            )
            if self._bar and self._longest and spare >= 6:
                line.append(look.bar((page[self._bar][at] or 0) / self._longest, spare), look.MUTED)
            lines.append(
                Text(look.fitted(line.plain.rstrip(), width), look.CURSOR)
                if place == cursor
                else line
            )
        return lines or [Text("  No rows.", look.MUTED)]

    def _cells(self, values: pl.Series) -> list[Cell]:
        name = values.name
        if name in _ID_COLUMNS and not self._of_file and values.dtype == pl.String:
            numbers = self.study.network.numbers(values).tolist()
            marks = [markers.listing(self.study, number) for number in numbers]
            # The gutter has the marker of the `node` column; other IDs carry their own.
            signs = ["" if name == "node" else sign.strip() for sign, _ in marks]
            return [(s + look.safe(v), m[1]) for s, v, m in zip(signs, values, marks, strict=True)]
        if values.dtype.is_float():
            return [(text, "") for text in _on_the_point(list(map(look.safe, values.to_list())))]
        is_label = values.dtype.is_integer() and (name in _PLAIN_NUMBERS or name.startswith("C_"))
        return [
            (
                str(v) if is_label and v is not None else look.safe(v),
                markers.cell_style(self.study, name, v),
            )
            for v in values.to_list()
        ]

    def _standings(self, rows: Array) -> list[Text]:
        """Each row's rank, and how far it has moved."""
        if self._ranked is None:
            return [Text() for _ in rows]
        ranks = self.study.ranks(self._ranked, rows).tolist()
        texts = [Text.assemble((f"{rank:>{self._rank_width},}", look.MUTED)) for rank in ranks]
        if self._before:
            gains = places_gained(self.study, self._before, self._ranked, rows)
            for text, gain in zip(texts, gains, strict=True):
                fell = gain is not None and gain < 0
                move = "new" if gain is None else f"{'▲▼'[fell]}{abs(gain)}" * bool(gain)
                text.append(f"{move:>{_MOVE_WIDTH}}", look.ALERT if fell else look.GOOD)
        return texts


def _on_the_point(numbers: list[str]) -> list[str]:
    """Pad at the right so that the decimal points line up."""
    tails = [len(text) - text.index(".") if "." in text else 0 for text in numbers]
    longest = max(tails, default=0)
    return [text + " " * (longest - tail) for text, tail in zip(numbers, tails, strict=True)]
