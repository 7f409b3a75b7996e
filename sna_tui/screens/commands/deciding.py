"""Verdicts, notes, exclusions and merges, and taking them back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from sna_tui.job import Job
from sna_tui.recipe.edits import Edit, deciding
from sna_tui.screens.commands import cases
from sna_tui.screens.commands.moving import choose_node
from sna_tui.screens.commands.registry import Group, in_table, on_node, table_of
from sna_tui.text import counted
from sna_tui.widgets.form import Field, Form

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

command = Group("Deciding").command


def _on_own_node(space: Workspace) -> bool:
    """A community's row names its leader, whom a stray key should not judge."""
    return on_node(space) and not table_of(space, "communities", "clique-list")


def _while_triaging(space: Workspace) -> int:
    return 4 if "watchlist" in space.study.lists else 0


async def _judge(verdict: str, space: Workspace) -> None:
    node, view = space.view.node or "", space.view
    cursor = view.cursor
    view.cursor = min(cursor + 1, view.count - 1)
    if not await space.decide(f"{node}: {verdict}", deciding("verdict", [node], verdict)):
        view.action_go(cursor)


for _key, _verdict, _about, _hint in (
    ("E", "escalated", "Escalate this node, and go to the next", "Escalate"),
    ("C", "cleared", "Clear this node, and go to the next", "Clear"),
    ("W", "watch", "Watch this node, and go to the next", "Watch"),
):
    command(_key, _about, _hint, _while_triaging, when=_on_own_node, name=_verdict)(
        partial(_judge, _verdict)
    )


@command("T", "Type a note on this node", "Note", when=_on_own_node)
async def note(space: Workspace) -> None:
    node = space.view.node or ""
    old = dict(space.study.recipe.decisions.notes).get(node, "")

    async def keep(text: str) -> None:
        await space.decide(f"note on {node}", deciding("note", [node], text))

    field = Field("text", "Note", old, "An empty note removes it.")
    await Form(f"Note on {node}", [field], lambda v: v["text"].strip(), keep, verb="keep").open(
        space.app
    )


@command("R", "Name this community", "Name", 2, lambda space: space.view.community)
async def name_community(space: Workspace) -> None:
    study, number, communities = space.study, space.view.community, space.study.communities
    assert number and communities is not None
    leader = str(space.view.cells()["leader"])
    members = [node for node, _ in study.recipe.decisions.community_names]
    found = zip(members, study.scope.numbers(members), strict=True)
    earlier = [node for node, place in found if place >= 0 and communities[place] == number]

    async def keep(name: str) -> None:
        forget, give = (
            deciding("community name", earlier, None),
            deciding("community name", [leader], name),
        )
        await space.decide(f"naming community {number}", lambda recipe: give(forget(recipe)))

    about = f"The name stays with the community of {leader} when the numbers change."
    field = Field("name", "Name", study.community_names.get(number, ""), about)
    await Form(f"Community {number}", [field], lambda v: v["name"].strip(), keep).open(space.app)


def _targets(space: Workspace) -> tuple[tuple[str, ...], str]:
    """The marked nodes, or else the one under the cursor; and what to call them."""
    nodes = space.marked_nodes or (space.view.node or "",)
    return nodes, counted(len(nodes), "marked node") if space.marked_nodes else nodes[0]


async def _recompute(space: Workspace, title: str, edit: Edit) -> None:
    await space.change(title, edit, partial(cases.decided, space, title))


@command(
    "x",
    "Exclude the marked nodes, or this one, and recompute",
    "Exclude",
    in_table("services"),
    when=_on_own_node,
)
async def exclude(space: Workspace) -> None:
    nodes, called = _targets(space)
    if not space.marked_nodes:
        space.view.action_move(1)  # the next x is for the next row, however long this one takes
    space.marks.clear()
    await _recompute(space, f"excluding {called}", deciding("excluded", nodes, "yes"))


@command(
    "K", "Keep this proposal: it is no service number", "Keep", 6, lambda s: table_of(s, "services")
)
async def keep_node(space: Workspace) -> None:
    nodes, called = _targets(space)
    space.marks.clear()
    await space.decide(f"keeping {called}", deciding("not a service", nodes, "yes"))


@command(
    "M",
    "Merge this node into its look-alike, or into another",
    "Merge",
    in_table("look-alikes"),
    when=_on_own_node,
)
async def merge(space: Workspace) -> None:
    async def into(node: str, other: str) -> None:
        await _recompute(
            space, f"merging {node} into {other}", deciding("merged into", [node], other)
        )

    if table := table_of(space, "look-alikes"):
        await into(table.cells()["node"], table.cells()["same_as"])
    elif node := space.view.node:
        await choose_node(space, f"Merge {node} into", partial(into, node))


def _has_decision(space: Workspace) -> bool:
    judged = dict(space.study.recipe.decisions.verdicts)
    return bool(table_of(space, "decisions")) or (_on_own_node(space) and space.view.node in judged)


@command("d", "Take back this decision, or this node's verdict", "Take back", 2, _has_decision)
async def take_back(space: Workspace) -> None:
    table = table_of(space, "decisions")
    row: dict[str, Any] = {"node": space.view.node, "decision": "verdict"}
    row = table.cells() if table else row
    edit = deciding(row["decision"], [row["node"]], None)
    await _recompute(space, f"taking back {row['node']}: {row['decision']}", edit)


async def _travel(space: Workspace, step: Callable[[Job], str | None], verb: str) -> None:
    titles: list[str | None] = []

    async def tell() -> None:
        space.say(f"{verb.capitalize()}ne: {titles[0]}" if titles[0] else f"Nothing to {verb}.")

    await space.work(verb, lambda job: titles.append(step(job)), tell)


@command("u", "Undo", "Undo")
async def undo(space: Workspace) -> None:
    await _travel(space, space.session.undo, "undo")


@command("U,ctrl+r", "Redo")
async def redo(space: Workspace) -> None:
    await _travel(space, space.session.redo, "redo")
