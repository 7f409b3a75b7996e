"""Widgets that draw only the visible lines, and send only what has changed."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Lines(Widget):
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: list[Text] = []
        self._drawn: dict[int, Strip] = {}

    def show(self, lines: list[Text]) -> None:
        old, self.lines = self.lines, lines
        for y in range(max(len(old), len(lines))):
            kept = y < min(len(old), len(lines)) and old[y] == lines[y]
            if y in self._drawn and not (kept and old[y].style == lines[y].style):
                before = self._drawn.pop(y)
                if width := _changed_width(before, self.render_line(y)):
                    self.refresh(Region(0, y, width, 1))

    def render_line(self, y: int) -> Strip:
        base, width = self.rich_style, self.size.width
        if y not in self._drawn or self._drawn[y].cell_length != width:
            line = Text.assemble(self.lines[y]) if y < len(self.lines) else Text()
            strip = Strip(line.render(self.app.console)).apply_style(base)
            self._drawn[y] = strip.adjust_cell_length(width, base).simplify()
        return self._drawn[y]


def _changed_width(before: Strip, after: Strip) -> int:
    """Up to the last cell that differs. Textual always sends a line from its widget's left edge."""
    old, new = ([(c, hash(s.style)) for s in strip for c in s.text] for strip in (before, after))
    if not len(old) == len(new) == before.cell_length == after.cell_length:  # wide characters
        return max(before.cell_length, after.cell_length)
    return next((x + 1 for x in reversed(range(len(new))) if old[x] != new[x]), 0)


class CursorList(Lines, can_focus=True):
    """A list of any length under some fixed head lines."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", tooltip="Down"),
        Binding("up,k", "move(-1)", tooltip="Up"),
        Binding("pagedown", "page(1)", tooltip="A page down"),
        Binding("pageup", "page(-1)", tooltip="A page up"),
        Binding("g,home", "go(0)", tooltip="To the top"),
        Binding("G,end", "go(-1)", tooltip="To the end"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cursor = 0
        self._top = 0
        self._head_height = 0

    @property
    def count(self) -> int:
        raise NotImplementedError

    def head(self) -> list[Text]:
        return []

    def body(self, places: range) -> list[Text]:
        raise NotImplementedError

    def painted(self) -> None:
        """Called after every repaint."""

    @property
    def page_height(self) -> int:
        return max(self.size.height - self._head_height, 1)

    def row_at(self, y: int) -> int:
        return y - self._head_height

    def repaint(self) -> None:
        self.cursor = max(min(self.cursor, self.count - 1), 0)
        if not self.size:
            return
        self._head_height = len(self.head())
        page = self.page_height
        if not self._top <= self.cursor < self._top + page:
            # Scrolling resends every line, so it goes by half a page and not by one line.
            self._top = self.cursor - page // 2
        self._top = max(min(self._top, self.count - page), 0)
        body = self.body(range(self._top, min(self._top + page, self.count)))
        self.show(self.head() + body)
        self.painted()

    def action_move(self, step: int) -> None:
        self.cursor += step
        self.repaint()

    def action_page(self, direction: int) -> None:
        self._top += direction * self.page_height
        self.action_move(direction * self.page_height)

    def action_go(self, place: int) -> None:
        self.action_move(place % max(self.count, 1) - self.cursor)

    def on_resize(self) -> None:
        self.repaint()

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)

    async def on_click(self, event: events.Click) -> None:
        place = self._top + self.row_at(event.y)
        if self._top <= place < self.count:
            self.action_go(place)
            if event.chain == 2:
                self.app.simulate_key("enter")
