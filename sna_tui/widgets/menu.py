"""Choosing one entry from a list, which typing narrows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Input

from sna_tui.text import visible
from sna_tui.widgets import look
from sna_tui.widgets.dialog import Dialog, Then
from sna_tui.widgets.lines import CursorList, Lines


@dataclass(frozen=True)
class Entry:
    label: str
    then: Then | None = None
    aside: str = ""
    """A few words at the right."""
    about: str = ""
    """A second line."""
    also: str = ""
    """Another name to find it by."""
    completes: str | None = None
    """Choosing it puts this in the search field instead, as a folder does."""


def among(entries: Sequence[Entry]) -> Callable[[str], Sequence[Entry]]:
    """A search for entries that hold every typed word. Matches in the label come first."""

    def search(typed: str) -> list[Entry]:
        typed = typed.lower().strip()
        found = [
            each
            for each in entries
            if all(
                word in f"{each.label} {each.also} {each.about}".lower() for word in typed.split()
            )
        ]
        return sorted(found, key=partial(_distance, typed)) if typed else found

    return search


def _distance(typed: str, entry: Entry) -> tuple[bool, ...]:
    names = (entry.label.lower(), entry.also)
    starts = any(name.startswith(typed) for name in names)
    return typed not in names, not starts, not any(typed in name for name in names)


class _Entries(CursorList, can_focus=False):
    entries: Sequence[Entry] = ()

    @property
    def count(self) -> int:
        return len(self.entries)

    @property
    def entry_height(self) -> int:
        return 2 if any(each.about for each in self.entries) else 1

    @property
    def page_height(self) -> int:
        return max(self.size.height // self.entry_height, 1)

    def row_at(self, y: int) -> int:
        return y // self.entry_height

    def body(self, places: range) -> list[Text]:
        lines, width, tall = [], self.size.width, self.entry_height == 2
        for place in places:
            entry, here = self.entries[place], place == self.cursor
            aside = look.safe(entry.aside)
            room = max(width - cell_len(aside) - 3, width // 3)
            label = look.fitted(look.safe(entry.label), room)
            line = Text.assemble(
                " ", (label, "bold" if tall else ""), " ", (aside, look.MUTED), " "
            )
            lines.append(Text(line.plain, look.CURSOR) if here else line)
            if tall:
                lines.append(Text(look.fitted(f"   {look.safe(entry.about)}", width), look.MUTED))
        return lines or [Text(" Nothing matches.", look.MUTED)]


class Menu(Dialog):
    """Give `entries` for a short fixed choice, or `search` for a list with a search field."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)"),
        Binding("up,k", "move(-1)"),
        Binding("pagedown", "move(8)"),
        Binding("pageup", "move(-8)"),
        Binding("enter", "choose", priority=True),
        Binding("tab", "complete", priority=True),
    ]

    def __init__(
        self,
        title: str,
        entries: Sequence[Entry] = (),
        *,
        search: Callable[[str], Sequence[Entry]] | None = None,
        message: str = "",
        hint: str = "Type to search",
        closed: Then | None = None,
    ) -> None:
        super().__init__(title, "↑↓ move · Enter choose · Esc close", closed)
        self._search, self._message = search, message
        self._field = Input(placeholder=hint, compact=True, select_on_focus=False)
        self._field.cursor_blink = False
        self._typed = ""
        self._list = _Entries()
        self._list.entries = search("") if search else entries

    def contents(self) -> Iterable[Widget]:
        room = self.app.size.height - 2
        if self._message:
            message = Lines()
            message.lines = [*look.wrapped(self._message, self.room), Text()]
            message.styles.height = len(message.lines)
            room -= len(message.lines)
            yield message
        if self._search:
            room -= 1
            yield self._field
        needed = max(self._list.count * self._list.entry_height, 12 if self._search else 1)
        self._list.styles.height = max(min(needed, room, 34), 1)
        yield self._list

    def on_input_changed(self) -> None:
        if self._search and self._field.value != self._typed:
            self._typed = self._field.value
            self._list.entries, self._list.cursor = self._search(self._typed), 0
            self._list.repaint()

    def _entry(self) -> Entry | None:
        self.on_input_changed()  # its message may still be behind keys that were typed ahead
        entries = self._list.entries
        return entries[self._list.cursor] if entries else None

    def action_move(self, step: int) -> None:
        self.on_input_changed()
        self._list.action_move(step)

    def action_complete(self) -> None:
        entry = self._entry()
        # The field draws its text as it is, so a name with an escape sequence stays out of it.
        if entry and entry.completes and entry.completes == visible(entry.completes):
            self._field.value = entry.completes
            self._field.action_end()

    async def action_choose(self) -> None:
        entry = self._entry()
        if entry and entry.then:
            await self.leave()
            await entry.then()
        else:
            self.action_complete()
