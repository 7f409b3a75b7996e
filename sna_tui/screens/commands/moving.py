"""Tabs, Enter, Esc, and the jump to a node."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from sna_tui.analysis.neighbourhood import nodes_like
from sna_tui.recipe import edits
from sna_tui.recipe.selection import Selection
from sna_tui.screens.commands.registry import Group, table_of
from sna_tui.screens.detail import detail
from sna_tui.screens.status import TABS
from sna_tui.screens.views import markers
from sna_tui.screens.views.page import PageView
from sna_tui.screens.views.tree import TreeView
from sna_tui.widgets import look
from sna_tui.widgets.dialog import Notice
from sna_tui.widgets.menu import Entry, Menu

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

command = Group("Moving about").command

_MATCHES_LISTED = 50


async def _show_tab(tab: str, space: Workspace) -> None:
    if tab == "Communities" and not space.study.partition:
        await space.action_do("communities")
    else:
        await space.go(tab)


for _number, _tab in enumerate(TABS, 1):
    command(str(_number), _tab, name=f"show_{_tab.lower()}")(partial(_show_tab, _tab))


@command("enter", "Open: a community's members, a node's contacts, a link's rows", "Open", 5)
async def enter(space: Workspace) -> None:
    view = space.view
    if isinstance(view, PageView):
        if view.link:
            await view.link.then()
    elif isinstance(view, TreeView):
        if view.link:
            await _open_rows(space, *view.link)
        elif view.loaded:
            view.action_expand()
    elif (table := table_of(space)) and await _drill(space, table.base, table.cells()):
        return
    elif view.node:
        await open_node(space, view.node)
    elif table:
        await whole_row(space)
    else:
        await space.action_do("draw_map")


async def _drill(space: Workspace, selection: Selection, row: dict[str, Any]) -> bool:
    """Follow a row that stands for more than a node. Returns whether it did."""
    table, members = selection.table, space.nodes_view.ordered
    if table == "communities":
        title = row.get("name") or f"Community {row['community']}"
        await space.open_table(title, members(communities=(row["community"],)))
    elif table == "clique-list":
        await space.open_table(f"Clique {row['clique']}", members(clique=row["clique"]))
    elif table in ("edges", "overlaps"):
        await _open_rows(space, row["source"], row["target"])
    elif table == "paths" and row["from"]:
        await _open_rows(space, row["from"], row["node"])
    elif table == "shares" and row["node"] and row["node"] != selection.nodes[0]:
        await open_paths(space, selection.nodes[0], row["node"])
    elif table == "comparison" and row.get("moved") is not None:
        await space.open_table(
            "Who moved", Selection("moved", compare=(row["first"], row["second"]))
        )
    elif table == "cuts" and (partition := space.study.partition):
        cut = partition.run.but(groups=row["groups"])
        edit = edits.replacing_run(partition.run, cut)
        await space.change(f"cut at {row['groups']}", edit, partial(space.show_result, cut))
    else:
        return False
    return True


async def _open_rows(space: Workspace, a: str, b: str) -> None:
    await space.open_table(f"Rows of {a} and {b}", Selection("rows", nodes=(a, b)))


async def open_paths(space: Workspace, a: str, b: str) -> None:
    hint = "Enter shows the source rows of the link that leads to a node."
    await space.open_table(f"Paths to {b}", Selection("paths", nodes=(a, b)), hint)


async def open_node(space: Workspace, node: str) -> None:
    await space.open(TreeView(space, node))


def _is_elsewhere(space: Workspace) -> bool:
    view = space.view
    return view.node is not None and not (isinstance(view, TreeView) and view.node == view.root)


@command("full_stop", "Open this node's own neighbourhood", when=_is_elsewhere)
async def go_there(space: Workspace) -> None:
    await open_node(space, space.view.node or "")


def _can_go_back(space: Workspace) -> bool:
    return len(space.trail) > 1 or bool(space.study.recipe.focus)


@command("escape,backspace", "Back along the trail, then out of the focus", "Back", 4, _can_go_back)
async def back(space: Workspace) -> None:
    if len(space.trail) > 1:
        await space.back()
    else:
        await space.change("leaving the focus", edits.unfocusing)


@command("at,J", "Jump to a node by its ID or name, or part of one", "Jump")
async def jump(space: Workspace) -> None:
    await choose_node(space, "Jump to a node", partial(open_node, space))


async def choose_node(
    space: Workspace, title: str, chosen: Callable[[str], Awaitable[None]]
) -> None:
    study = space.study
    score = study.score()

    def search(typed: str) -> list[Entry]:
        return [
            Entry(
                (markers.listing(study, node)[0] + markers.node_label(study, node)).strip(),
                partial(chosen, study.network.ids[node]),
                f"{look.safe(study.nodes[score][node])}  #{study.ranks(score, [node])[0]:,}"
                if score
                else "",
            )
            for node in nodes_like(study, typed.strip(), _MATCHES_LISTED)
        ]

    await Menu(title, search=search, hint="Type any part of an ID or a name").open(space.app)


@command(
    "v", "Show the whole of this row", when=lambda space: space.view.cells() or space.view.node
)
async def whole_row(space: Workspace) -> None:
    await Notice(space.view.title, partial(detail, space.view)).open(space.app)
