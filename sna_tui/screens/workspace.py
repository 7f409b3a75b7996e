"""The main screen: tabs, a trail of views, and the way by which every change is made."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import compress, takewhile
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.timer import Timer

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.session import Session
from sna_tui.analysis.study import Study
from sna_tui.errors import Cancelled, SnaError
from sna_tui.job import Job
from sna_tui.recipe.edits import Edit
from sna_tui.recipe.runs import Run
from sna_tui.recipe.selection import Selection
from sna_tui.screens import pages, status
from sna_tui.screens.commands import COMMANDS, cases
from sna_tui.screens.detail import detail
from sna_tui.screens.jobs import Jobs
from sna_tui.screens.opening import Opening
from sna_tui.screens.views.base import View
from sna_tui.screens.views.page import PageView
from sna_tui.screens.views.table import TableView
from sna_tui.widgets import keys, look
from sna_tui.widgets.dialog import Then
from sna_tui.widgets.lines import Lines

_WIDE = 120
_DETAIL_WIDTH = 42
_DETAIL_DELAY = 0.1
"""While a key is held, the pane is not sent for every row that is passed."""


class Workspace(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = f"""
    Workspace > Lines, #above, #above > Lines {{ height: 1; }}
    Workspace > #tabs, Workspace > #status {{ background: $panel; }}
    Workspace > #keys, #above {{ background: $surface; }}
    Workspace #trail {{ width: 1fr; }}
    Workspace #views, Workspace View {{ width: 1fr; height: 1fr; }}
    Workspace #detail {{ width: {_DETAIL_WIDTH}; height: 1fr; background: $surface; }}
    """
    BINDINGS: ClassVar[list[BindingType]] = [each.binding for each in COMMANDS.values()]

    def __init__(self, session: Session, jobs: Jobs, opening: Opening, out: Path | None) -> None:
        super().__init__()
        self.session, self.jobs, self.opening, self.out = session, jobs, opening, out
        self.study: Study = session.study
        self.before: Study | None = None
        """The study last seen before the network changed, to show who rose and fell."""
        self.marks: dict[str, None] = {}
        self.case_offered = False
        self.keys_pressed = 0
        self.tab = "Nodes"
        self.nodes_view = TableView(self, "Nodes", Selection())
        self._roots: dict[str, View] = {
            "Overview": PageView(self, "Overview", pages.overview),
            "Nodes": self.nodes_view,
            "Communities": TableView(self, "Communities", Selection("communities")),
            "Links": TableView(self, "Links", Selection("edges")),
            "Results": PageView(self, "Results", pages.results),
            "Review": PageView(self, "Review", pages.review),
        }
        self.trail: list[View] = [self.nodes_view]
        self._bars = {
            name: Lines(id=name)
            for name in ("tabs", "trail", "position", "status", "keys", "detail")
        }
        self._views = Container(id="views")
        self._message = ""
        self._bars_due = False
        self._detail_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        bars = self._bars
        yield bars["tabs"]
        yield Horizontal(bars["trail"], bars["position"], id="above")
        yield Horizontal(self._views, bars["detail"])
        yield from (bars["status"], bars["keys"])

    async def begin(self, asked: Selection | None, *, repointed: bool) -> None:
        """Show what the command line asked for."""
        self.jobs.on_change = self.draw_bars
        await self._enter()
        threading.Thread(target=self._get_ready, daemon=True).start()
        if asked and (asked := replace(asked, explain=False, raw=False)) != Selection():
            await self.open_table(f"{asked.table.capitalize()}, as asked", asked)
        if repointed:
            await self.open_table("Changes since the earlier input", Selection("changes"))
        if warnings := self.study.scope.dataset.receipt.warnings:
            self.say(f"The receipt (1) has a warning: {warnings[0]}")

    def _get_ready(self) -> None:
        """Do what the first search, tree, explanation and map would otherwise wait for."""
        network = self.study.network
        _ = self.study.scope.lowered_ids, network.incoming, network.contacts
        for module in ("algorithms.association.explain", "screens.views.picture"):
            import_module(f"sna_tui.{module}")

    @property
    def view(self) -> View:
        return self.trail[-1]

    @property
    def score(self) -> str | None:
        return self.study.score(self.nodes_view.base.sort)

    @property
    def marked_nodes(self) -> tuple[str, ...]:
        marks = list(self.marks)
        return tuple(compress(marks, self.study.network.numbers(marks) >= 0)) if marks else ()

    def toggle_mark(self, node: str) -> None:
        if self.marks.pop(node, True):
            self.marks[node] = None

    async def go(self, tab: str) -> None:
        self.tab = tab
        await self._set_trail([self._roots[tab]])

    async def open(self, view: View) -> None:
        await self._set_trail([*self.trail, view])

    async def open_table(self, title: str, selection: Selection, hint: str = "") -> None:
        await self.open(TableView(self, title, selection, hint))

    async def open_embedding(self) -> None:
        from sna_tui.analysis.scenes import embedding_map
        from sna_tui.screens.views.picture import MapView

        await self.open(MapView(self, "Embedding", embedding_map))

    async def back(self) -> None:
        await self._set_trail(self.trail[:-1] or self.trail)

    async def show_result(self, run: Run, *, cuts: bool = False) -> None:
        outcome = next(each for each in self.study.outcomes if each.run == run)
        if run.kind is Kind.PARTITION:
            if outcome != self.study.partition:
                use = partial(replace, partition=outcome.column)
                await self.decide(f"using {outcome.name}", use, lasting=False)
            await self.go("Communities")
            if cuts:
                hint = "Enter takes this cut, with no rerun."
                await self.open_table("Cuts", Selection("cuts"), hint)
            return
        self.nodes_view.sort_by(outcome.column)
        await self.go("Nodes")
        if run.kind is Kind.CLIQUES:
            hint = "Enter lists the members; Q lists the cliques that share members with this one."
            await self.open_table("Cliques", Selection("clique-list"), hint)

    async def _set_trail(self, trail: list[View]) -> None:
        left = [view for view in self.trail if view not in trail]
        self.trail = trail
        await self._enter()
        for view in left:
            if view not in self._roots.values():
                view.remove()

    async def _enter(self) -> None:
        view = self.view
        if not view.is_attached:
            view.display = False
            await self._views.mount(view)
        await view.load()
        for each in self._views.children:
            each.display = each is self.view
        self.set_focus(self.view)
        self.draw_bars()

    async def work(
        self, title: str, work: Callable[[Job], object], then: Then | None = None
    ) -> None:
        """Change the session in a thread, then show it."""

        async def done(_: object) -> None:
            await self.catch_up()
            if then:
                await then()

        async def failed(error: BaseException) -> None:
            if isinstance(error, Cancelled):
                self.say("Cancelled. Nothing has changed.")
            await self.catch_up()
            await self.jobs.report(error)

        await self.jobs.run(title.capitalize(), work, done, failed)

    async def change(self, title: str, edit: Edit, then: Then | None = None) -> None:
        await self.work(title, partial(self.session.change, title, edit), then)

    async def decide(self, title: str, edit: Edit, *, lasting: bool = True) -> bool:
        """Make a change that needs no computing, at once, even while a run goes on."""
        try:
            self.session.change(title, edit, Job())
        except SnaError as error:
            await self.jobs.report(error)
            return False
        await self.catch_up()
        if lasting:
            await cases.decided(self, title)
        return True

    async def catch_up(self) -> None:
        old, new = self.study, self.session.study
        if new is old:
            return
        self.study, trail = new, self.trail
        if new.scope is not old.scope:
            seen = self.nodes_view.study
            self.before = seen if len(seen.recipe.focus) == len(new.recipe.focus) else None
        partitions = [each.partition and each.partition.computed for each in (old, new)]
        if new.scope is not old.scope or (partitions[0] and partitions[0] != partitions[1]):
            trail = list(takewhile(lambda view: view.follows_network, trail))
        await self._set_trail(trail)

    def say(self, message: str) -> None:
        """It stays until the next key."""
        self._message = message
        self.draw_bars()

    def before_key(self) -> None:
        self.keys_pressed += 1
        if self._message:
            self.say("")

    def draw_bars(self) -> None:
        """Once, however often one key asks for it."""
        if not self._bars_due:
            self._bars_due = self.call_later(self._draw_bars)

    def _draw_bars(self) -> None:
        self._bars_due = False
        width, bars, view = self.app.size.width, self._bars, self.view
        titles = [each.title for each in self.trail]
        bars["tabs"].show([status.tab_line(self.tab)])
        # The position changes at every key, so it has a widget to itself, whose width seldom does.
        room = min(-(-(cell_len(view.position) + 2) // 8) * 8, width * 2 // 3)
        bars["position"].styles.width = room
        bars["position"].show(
            [Text(look.fitted(f"{view.position} ", room, right=True), look.MUTED)]
        )
        bars["trail"].show([status.trail_line(self.session, titles, width - room)])
        bars["status"].show([status.status_line(self.session, width)])
        said = Text(look.fitted(f" {look.safe(self._message)}", width), "bold")
        line = self.jobs.progress(width) or (said if self._message else None)
        bars["keys"].show([line or keys.key_line(self._hinted_keys(), width)])
        bars["detail"].display = width >= _WIDE and view.has_detail
        if self._detail_timer:
            self._detail_timer.stop()
        if bars["detail"].display:
            self._detail_timer = self.set_timer(_DETAIL_DELAY, self._draw_detail)

    def _hinted_keys(self) -> list[keys.Key]:
        """Those that matter most here come first."""
        order = {each.binding.action: each.prominence(self) for each in COMMANDS.values()}
        own = self.view.prominence
        return sorted(keys.active_keys(self), key=lambda key: -order.get(key.binding.action, own))

    def _draw_detail(self) -> None:
        lines = detail(self.view, _DETAIL_WIDTH - 2)
        self._bars["detail"].show([Text(" ", line.style) + line for line in lines])

    def on_resize(self) -> None:
        self.draw_bars()

    async def on_click(self, event: events.Click) -> None:
        if event.screen_y == 0 and (tab := status.tab_at(event.screen_x)):
            await self.action_do(f"show_{tab.lower()}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "do" or bool(COMMANDS[str(parameters[0])].applies(self))

    async def action_do(self, name: str) -> None:
        try:
            await COMMANDS[name].act(self)
        except SnaError as error:
            await self.jobs.report(error)

    async def leave_app(self) -> None:
        await cases.leave(self, self.app.action_quit)
