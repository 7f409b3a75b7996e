"""A command is declared once. Its key, its hint, its help and its palette entry follow."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.binding import Binding

from sna_tui.screens.views.table import TableView

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

Act = Callable[["Workspace"], Awaitable[None]]
Condition = Callable[["Workspace"], object]


@dataclass(frozen=True)
class Command:
    binding: Binding
    act: Act
    applies: Condition
    prominence: int
    """The order of the hints, highest first. A view's own keys have 1."""


COMMANDS: dict[str, Command] = {}


class Group:
    """A section of the help."""

    def __init__(self, title: str) -> None:
        self._group = Binding.Group(title)

    def command(
        self,
        key: str,
        about: str,
        hint: str = "",
        prominence: int = 0,
        when: Condition = lambda space: True,
        name: str = "",
    ) -> Callable[[Act], Act]:
        def declare(act: Act) -> Act:
            called = name or act.__name__
            binding = Binding(key, f"do({called!r})", hint, tooltip=about, group=self._group)
            COMMANDS[called] = Command(binding, act, when, prominence)
            return act

        return declare


def on_node(space: Workspace) -> bool:
    return space.view.node is not None


def table_of(space: Workspace, *names: str) -> TableView | None:
    """The view, if it is a table with a row under the cursor, and one of these if any are named."""
    view = space.view
    if isinstance(view, TableView) and view.count and (not names or view.base.table in names):
        return view
    return None
