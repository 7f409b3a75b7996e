"""A page of text, some of whose lines lead on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.text import Text

from sna_tui.analysis.study import Study
from sna_tui.job import Job
from sna_tui.screens.views.base import View
from sna_tui.widgets import look
from sna_tui.widgets.dialog import Then

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace


@dataclass(frozen=True)
class Link:
    text: str
    aside: str
    then: Then


Page = Callable[["Workspace", Study, int, Job], Iterable[Text | Link]]
"""Yields the lines of a page for a width."""


def heading(text: str) -> list[Text]:
    return [Text(), Text(look.safe(text), look.HEADING)]


class PageView(View):
    """The cursor stops on the links, and elsewhere only where that is needed to scroll."""

    has_detail = False

    def __init__(self, space: Workspace, title: str, page: Page) -> None:
        super().__init__(space, title)
        self._page, self._width = page, 0
        self._lines: list[Text | Link] = []

    def prepare(self, study: Study, job: Job) -> Callable[[], None]:
        self._width = self.space.size.width
        width = min(self._width - 4, 110)
        lines = list(self._page(self.space, study, width, job))
        lines = lines[1:] if lines[:1] == [Text()] else lines

        def show() -> None:
            if not self._lines:
                near = lines[: self.space.size.height - 4]
                self.cursor = next((n for n, x in enumerate(near) if isinstance(x, Link)), 0)
            self._lines = lines

        return show

    def on_resize(self) -> None:
        if self.loaded and self._width != self.space.size.width:
            self.space.jobs.spawn(self.load())

    @property
    def count(self) -> int:
        return len(self._lines)

    @property
    def link(self) -> Link | None:
        line = self._lines[self.cursor] if self.loaded and self._lines else None
        return line if isinstance(line, Link) else None

    @property
    def position(self) -> str:
        return "↓ more" if self._top + self.page_height < self.count else ""

    def body(self, places: range) -> list[Text]:
        lines = []
        for place in places:
            line = self._lines[place]
            if isinstance(line, Link):
                text = f"› {look.safe(line.text):<28} "
                line = Text.assemble(text, (look.safe(line.aside), look.MUTED), " ")
                line = Text(line.plain, look.CURSOR) if place == self.cursor else line
            lines.append(Text.assemble("  ", line))
        return lines

    def action_move(self, step: int) -> None:
        if abs(step) == 1:
            links = [n for n, line in enumerate(self._lines) if isinstance(line, Link)]
            edge = self._top + self.page_height if step > 0 else self._top - 1
            stops = [
                n for n in [*links, edge] if (n - self.cursor) * step > 0 and 0 <= n < self.count
            ]
            step = min((n - self.cursor for n in stops), key=abs, default=0)
        super().action_move(step)
