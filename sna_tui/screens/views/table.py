"""Any table: the keys that sort, search, filter, mark and hide."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from rich.text import Text
from textual.binding import Binding, BindingType

from sna_tui.analysis import tables
from sna_tui.analysis.rows import Table, holding, meeting, selected
from sna_tui.analysis.study import Study
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.recipe.model import Recipe, assigned
from sna_tui.recipe.selection import Selection
from sna_tui.screens.views.base import View
from sna_tui.screens.views.sheet import Sheet
from sna_tui.widgets.form import Field, Form, Values
from sna_tui.widgets.grid import Grid

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace


class TableView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "column(1)", tooltip="Next column"),
        Binding("left,h", "column(-1)", tooltip="Previous column"),
        Binding("left_square_bracket", "sort(True)", tooltip="Sort by this column, rising"),
        Binding(
            "right_square_bracket",
            "sort(False)",
            "Sort",
            key_display="[ ]",
            tooltip="Sort by this column, falling",
        ),
        Binding("slash", "search", "Search", tooltip="Search the text columns"),
        Binding("n", "next(1)", tooltip="Next match"),
        Binding("N", "next(-1)", tooltip="Previous match"),
        Binding("f", "filter", "Filter", tooltip="Filter by a text or a SQL condition"),
        Binding("space", "mark", "Mark", tooltip="Mark this row, or unmark it"),
        Binding("minus", "hide", tooltip="Hide this column"),
        Binding("plus,equals_sign", "unhide", tooltip="Show all columns"),
    ]

    sheet: Sheet

    def __init__(self, space: Workspace, title: str, selection: Selection, hint: str = "") -> None:
        super().__init__(space, title)
        self.base, self.hint = selection, hint
        self.follows_network = not (selection.communities or selection.clique)
        self.grid = Grid()
        self._marks: set[int] = set()
        """Row numbers, where rows are not nodes: marks on nodes belong to the workspace."""
        self._sought = ""
        self._resorted = True

    def _filter(self, recipe: Recipe) -> str:
        return dict(recipe.view_filters).get(self.title, "")

    def prepare(self, study: Study, job: Job) -> Callable[[], None]:
        table = tables.table(study, self.base, job)
        base, typed = self.base, self._filter(study.recipe)
        if self.loaded:  # columns may have gone with their run
            gone = set(self.sheet.table.frame.columns) - set(table.frame.columns)
            base = replace(base, hidden=tuple(name for name in base.hidden if name not in gone))
            base = replace(base, sort=None, ascending=None) if base.sort in gone else base
        selection, trouble = replace(base, filters=(*base.filters, *filter(None, [typed]))), ""
        try:
            rows = selected(table, selection)
        except UsageError as error:
            if not typed:
                raise
            selection, rows, trouble = base, selected(table, base), f"The filter is off. {error}"
        sheet = Sheet(study, table, selection, rows, self.space.before, trouble or self.hint)
        return lambda: self._show(sheet, base)

    def _show(self, sheet: Sheet, base: Selection) -> None:
        old: Sheet | None = getattr(self, "sheet", None)
        self.sheet, self.base = sheet, base
        self.grid.show(sheet.columns)
        if self._resorted or old is None:
            names = [column.name for column in sheet.columns]
            self.cursor, self._resorted = sheet.first_lead, False
            self.grid.current = names.index(sheet.sort) if sheet.sort in names else 0
        elif old.subject != sheet.subject:
            self.cursor = 0
        else:
            self.cursor = sheet.place_of(old, self.cursor)
        if old and self._marks and not old.table.frame.equals(sheet.table.frame):
            self._marks.clear()

    def sort_by(self, column: str, ascending: bool | None = None) -> None:
        """Takes effect at the next load."""
        self.base = replace(self.base, sort=column, ascending=ascending)
        self._resorted = True

    @property
    def count(self) -> int:
        return len(self.sheet.rows) if self.loaded else 0

    def head(self) -> list[Text]:
        return self.sheet.head(self.grid, self.size.width)

    def body(self, places: range) -> list[Text]:
        marked = self.space.marks if self.sheet.of_nodes else self._marks
        return self.sheet.body(self.grid, places, self.cursor, marked, self.size.width)

    @property
    def position(self) -> str:
        if not self.loaded:
            return ""
        left, right = self.grid.more
        marks = len(self.space.marked_nodes if self.sheet.of_nodes else self._marks)
        parts = [
            f"{marks:,} marked" * bool(marks),
            f"{self.cursor + bool(self.count):,} of {self.count:,}",
            f"{'‹' * left} more {'›' * right}".strip() * (left or right),
        ]
        return " · ".join(filter(None, parts))

    def cells(self) -> dict[str, Any]:
        return self.sheet.cells(self.cursor) if self.count else {}

    @property
    def column(self) -> str:
        return self.sheet.columns[self.grid.current].name

    @property
    def node(self) -> str | None:
        return self.sheet.node(self.cursor, self.column) if self.count else None

    @property
    def community(self) -> int | None:
        return self.cells().get("community") if self.base.table == "communities" else None

    @property
    def communities(self) -> tuple[int, ...]:
        """Those that are marked, or else the one under the cursor."""
        if self.community is None:
            return ()
        marked = self.sheet.table.frame["community"].gather(sorted(self._marks))
        return tuple(marked) or (self.community,)

    @property
    def score(self) -> str | None:
        own = self.base.sort if self.base.table == "nodes" else None
        return self.study.score(own, self.base.score, self.space.nodes_view.base.sort)

    def subject(self) -> tuple[str, Array]:
        if self.loaded and self.base.table in ("nodes", "moved"):
            return "Map", self.sheet.rows
        if self.communities and self.study.communities is not None:
            title = f"Map of community {', '.join(map(str, self.communities))}"
            return title, np.flatnonzero(np.isin(self.study.communities, self.communities))
        return super().subject()

    def ordered(self, **changes: Any) -> Selection:
        """A selection with this view's order and columns."""
        base = self.base
        kept = Selection(base.table, sort=base.sort, ascending=base.ascending, hidden=base.hidden)
        return replace(kept, **changes)

    def exports(self) -> dict[str, Selection]:
        if not self.loaded:
            return {"this table": self.base}
        shown = self.sheet.selection
        offers: dict[str, Selection] = {}
        if self.sheet.of_nodes:
            offers |= self.marked_exports()
        elif self._marks and self.community is None:
            places = np.flatnonzero(np.isin(self.sheet.rows, list(self._marks))) + 1
            rows = tuple(shown.rows[p - 1] if shown.rows else p for p in places.tolist())
            offers |= {f"the {len(rows):,} marked rows": replace(shown, rows=rows)} if rows else {}
        of_communities = {}
        if chosen := self.communities or shown.communities:
            which = f"{len(chosen)} marked communities" if chosen[1:] else f"community {chosen[0]}"
            if self.communities:
                members = self.space.nodes_view.ordered(communities=chosen)
                of_communities[f"the members of {which}"] = members
            of_communities[f"the edges inside {which}"] = Selection("edges", communities=chosen)
            if self.communities and self._marks:
                of_communities[f"the rows of {which}"] = self.ordered(communities=chosen)
        everything = {f"the {self.count:,} rows shown": shown}
        first, second = (
            (of_communities, everything) if self._marks else (everything, of_communities)
        )
        return offers | first | second

    def action_column(self, step: int) -> None:
        self.grid.current += step
        self.repaint()

    async def action_sort(self, ascending: bool) -> None:
        self.sort_by(self.column, ascending)
        await self.load()

    def action_mark(self) -> None:
        if self.count and self.sheet.of_nodes:
            self.space.toggle_mark(self.cells()["node"])
        elif self.count:
            self._marks ^= {int(self.sheet.rows[self.cursor])}
        self.action_move(1)

    def clear_marks(self) -> None:
        self._marks.clear()

    async def action_hide(self) -> None:
        if self.grid.current:
            self.space.say(f"Hid {self.column}. + shows it again.")
            self.base = replace(self.base, hidden=(*self.base.hidden, self.column))
            await self.load()

    async def action_unhide(self) -> None:
        self.base = replace(self.base, hidden=())
        await self.load()

    async def action_search(self) -> None:
        async def search(text: str) -> None:
            self._sought = text
            self.action_next(1, skip=0)

        field = Field(
            "text", "Find", self._sought, "Any part of an ID or other text. n and N go on."
        )
        await Form("Search", [field], lambda values: values["text"], search, verb="find").open(
            self.app
        )

    def action_next(self, direction: int, skip: int = 1) -> None:
        if not self._sought:
            return
        names = [column.name for column in self.sheet.columns]
        places = np.flatnonzero(holding(self.sheet.table, self._sought, names)[self.sheet.rows])
        if not len(places):
            self.space.say(f"Nothing here holds {self._sought}")
            return
        following = np.searchsorted(places, self.cursor + skip * (direction > 0)) - (direction < 0)
        match = int(following) % len(places)
        self.space.say(f"Match {match + 1:,} of {len(places):,} for {self._sought}")
        self.action_go(int(places[match]))

    async def action_filter(self) -> None:
        def read(values: Values) -> str:
            if text := values["text"].strip():
                meeting(Table(self.sheet.table.take(slice(50))), text)
            return text

        async def apply(text: str) -> None:
            def edit(recipe: Recipe) -> Recipe:
                return replace(
                    recipe, view_filters=assigned(recipe.view_filters, [self.title], text)
                )

            await self.space.decide(f"filter {text}" if text else "no filter", edit, lasting=False)

        about = "A text to look for, or a condition such as R_pagerank > 0.001 and verdict is null."
        field = Field("text", "Keep", self._filter(self.study.recipe), about, blank="every row")
        await Form("Filter", [field], read, apply).open(self.app)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.loaded
