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
Prominence = Callable[["Workspace"], int]


@dataclass(frozen=True)
class Command:
    binding: Binding
    act: Act
    applies: Condition
    prominence: Prominence
    """The order of the hints, highest first."""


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
        prominence: int | Prominence = 0,
        when: Condition = lambda space: True,
        name: str = "",
    ) -> Callable[[Act], Act]:
        def declare(act: Act) -> Act:
            called = name or act.__name__
            binding = Binding(key, f"do({called!r})", hint, tooltip=about, group=self._group)
            order = prominence if callable(prominence) else lambda space: prominence
            COMMANDS[called] = Command(binding, act, when, order)
            return act

        return declare


def at_the_top(space: Workspace) -> int:
    return 3 if len(space.trail) == 1 else 0


def in_table(name: str) -> Prominence:
    return lambda space: 6 if table_of(space, name) else 0


def on_node(space: Workspace) -> bool:
    return space.view.node is not None


def table_of(space: Workspace, *names: str) -> TableView | None:
    """The view, if it is a table with a row under the cursor, and one of these if any are named."""
    view = space.view
    if isinstance(view, TableView) and view.count and (not names or view.base.table in names):
        return view
    return None
