"""The frame of every dialog, and the one that only shows text."""

import os
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from sna_tui.widgets import look
from sna_tui.widgets.lines import CursorList

Then = Callable[[], Awaitable[None]]


class Dialog(ModalScreen[None]):
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog > #frame {
        width: 100%; max-width: 92; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $primary;
        border-title-style: bold; border-subtitle-color: $foreground 70%;
    }
    Dialog.-alarming > #frame { border: round $error; }
    Dialog Input, Dialog Input:focus { background: $panel; background-tint: $panel 0%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close")]

    def __init__(self, title: str, keys: str, closed: Then | None = None) -> None:
        super().__init__()
        self.heading, self._keys, self._after = title, keys, closed

    @property
    def room(self) -> int:
        """The width inside the frame."""
        return min(self.app.size.width, 92) - 4

    def contents(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.contents(), id="frame")
        frame.border_title = Content(look.safe(self.heading))
        frame.border_subtitle = Content(self._keys)
        yield frame

    async def open(self, app: App[Any]) -> None:
        """Returns once it can take keys, so that those typed ahead land in it."""
        await app.push_screen(self)
        if self.focused is None:
            self.set_focus(next((each for each in self.query("*") if each.can_focus), None))
        if isinstance(self.focused, Input):
            self.focused.select_all()

    async def leave(self) -> None:
        await self.app.pop_screen()

    async def action_close(self) -> None:
        await self.leave()
        if self._after:
            await self._after()


class _Pager(CursorList):
    def __init__(self, lines: list[Text]) -> None:
        super().__init__()
        self._all = lines

    @property
    def count(self) -> int:
        return len(self._all)

    def body(self, places: range) -> list[Text]:
        return self._all[places.start : places.stop]

    def action_move(self, step: int) -> None:
        """There is no cursor to see, so every key scrolls."""
        self.cursor = self._top = max(min(self.cursor + step, self.count - self.page_height), 0)
        self.repaint()

    def action_page(self, direction: int) -> None:
        self.action_move(direction * self.page_height)


class Notice(Dialog):
    """A message, or lines made for the width that there is."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,question_mark", "close"),
        Binding("y", "copy"),
        Binding("Y", "copy(True)"),
    ]

    def __init__(
        self,
        title: str,
        text: str | Callable[[int], list[Text]],
        *,
        alarming: bool = False,
        copies: str = "",
        closed: Then | None = None,
    ) -> None:
        copying = "y copy · Y show for copying · " if copies else ""
        scrolling = "" if isinstance(text, str) else "↑↓ scroll · "
        super().__init__(title, f"{copying}{scrolling}Esc close", closed)
        self._text, self._copies = text, copies
        self.set_class(alarming, "-alarming")

    def contents(self) -> Iterable[Widget]:
        text = self._text
        lines = look.wrapped(text, self.room) if isinstance(text, str) else text(self.room)
        pager = _Pager(lines)
        pager.styles.height = min(len(lines), self.app.size.height - 2)
        yield pager

    def action_copy(self, by_hand: bool = False) -> None:
        if self._copies:
            copy(self.app, self._copies, by_hand)
            told = "Sent to the clipboard; if there is none, Y shows it · Esc close"
            self.query_one("#frame").border_subtitle = Content(self._keys if by_hand else told)


def copy(app: App[Any], text: str, by_hand: bool) -> None:
    """Some terminals have no clipboard escape, so the text can also be shown bare, to select."""
    if not by_hand:
        app.copy_to_clipboard(text)
    elif not app.is_headless:
        with app.suspend():
            print("", *map(look.safe, text.split("\n")), "", sep="\n")
            print("Select the text above to copy it, then press Enter.", end=" ", flush=True)
            with suppress(KeyboardInterrupt):
                os.read(0, 1024)
