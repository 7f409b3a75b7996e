"""Help, the palette and the way out."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from sna_tui.screens.commands.registry import Group
from sna_tui.screens.views.markers import LEGEND
from sna_tui.screens.views.table import TableView
from sna_tui.widgets import keys, look
from sna_tui.widgets.dialog import Notice
from sna_tui.widgets.menu import Entry, Menu, among

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

command = Group("General").command


@command("X", "Clear all marks")
async def clear_marks(space: Workspace) -> None:
    space.marks.clear()
    if isinstance(space.view, TableView):
        space.view.clear_marks()
    space.view.repaint()


@command("colon", "Palette: every command that applies here, by name", "Commands")
async def palette(space: Workspace) -> None:
    async def press(key: keys.Key) -> None:
        await space.app.run_action(key.binding.action, key.owner)

    found = sorted(keys.active_keys(space), key=lambda key: key.owner is not space)
    entries = [Entry(key.binding.tooltip, partial(press, key), key.written) for key in found]
    await Menu("Commands", search=among(entries)).open(space.app)


@command("question_mark", "Help", "Help")
async def show_help(space: Workspace) -> None:
    found = keys.active_keys(space)

    def lines(width: int) -> list[Text]:
        return [*keys.key_help(found, width), Text(), *look.wrapped(LEGEND, width, look.MUTED)]

    await Notice("The keys that apply here", lines).open(space.app)


@command("q", "Back, or quit from the top view", "Quit")
async def back_or_quit(space: Workspace) -> None:
    await (space.back() if len(space.trail) > 1 else space.leave_app())
