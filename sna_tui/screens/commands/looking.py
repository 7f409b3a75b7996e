"""Reasons and pictures."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables import nodes, why
from sna_tui.job import Job
from sna_tui.recipe.selection import Selection
from sna_tui.screens.commands.moving import choose_node, open_paths
from sna_tui.screens.commands.registry import Group, on_node, table_of
from sna_tui.screens.views.page import PageView
from sna_tui.widgets import look

if TYPE_CHECKING:
    from sna_tui.analysis.scenes import Map
    from sna_tui.screens.workspace import Workspace

command = Group("Asking why, and looking").command


def _while_asking(space: Workspace) -> int:
    return 4 if space.study.recipe.has(Kind.WATCHLIST, Kind.LABELS) else 1


@command("w", "Why does this node score as it does?", "Why", _while_asking, on_node)
async def explain(space: Workspace) -> None:
    node, score = space.view.node or "", space.view.score
    await space.open_table(f"Why {node}", Selection("shares", nodes=(node,), score=score))


@command("p", "Paths and common contacts from this node to another", when=on_node)
async def paths(space: Workspace) -> None:
    node = space.view.node or ""
    await choose_node(space, f"Paths from {node} to", partial(open_paths, space, node))


def _has_embedding(space: Workspace) -> bool:
    return why.embedding(space.study) is not None


@command("s", "The nodes most similar to this one", when=lambda s: on_node(s) and _has_embedding(s))
async def similar(space: Workspace) -> None:
    node = space.view.node or ""
    await space.open_table(f"Similar to {node}", Selection("similar", nodes=(node,)))


def _has_cliques(space: Workspace) -> bool:
    return on_node(space) and space.study.recipe.has(Kind.CLIQUES)


@command(
    "Q", "This node's cliques, or those that share members with this clique", when=_has_cliques
)
async def cliques(space: Workspace) -> None:
    if table := table_of(space, "clique-list"):
        clique = table.cells()["clique"]
        await space.open_table(f"Overlapping {clique}", Selection("clique-list", clique=clique))
    elif node := space.view.node:
        await space.open_table(f"Cliques of {node}", Selection("clique-list", nodes=(node,)))


@command("m", "Map of the marked nodes, this community or neighbourhood, or all shown", "Map")
async def draw_map(space: Workspace) -> None:
    from sna_tui.analysis.scenes import network_map
    from sna_tui.screens.views.picture import MapView

    view, score = space.view, space.view.score
    if not view.loaded:
        return
    if isinstance(view, MapView):
        if not view.map.scene.of_communities:
            return
        title, numbers = "Inside", view.behind
    elif len(space.marked_nodes) > 1 and view.community is None:
        title, numbers = "Map of the marked", space.study.network.numbers(space.marked_nodes)
    else:
        title, numbers = view.subject()

    def make(study: Study, job: Job) -> Map:
        return network_map(study, numbers, study.score(score), job)

    await space.open(MapView(space, title, make))


@command("P", "Plot the embeddings, coloured by group", when=_has_embedding)
async def plot_embedding(space: Workspace) -> None:
    await space.open_embedding()


@command(
    "B", "Heat map of the flow between the largest communities", when=lambda s: s.study.partition
)
async def flows(space: Workspace) -> None:
    def page(space: Workspace, study: Study, width: int, job: Job) -> Iterator[Text]:
        from sna_tui.pictures.charts import heat_map

        groups, height = nodes.partition(study).values.to_numpy(), space.size.height - 4
        yield from heat_map(study.network, groups, width, height, ascii_only=look.ascii_only)

    await space.open(PageView(space, "Flow between communities", page))


@command("H", "Histogram of this column", when=table_of)
async def draw_histogram(space: Workspace) -> None:
    table = table_of(space)
    assert table
    sheet, column = table.sheet, table.column

    def page(space: Workspace, study: Study, width: int, job: Job) -> Iterator[Text]:
        from sna_tui.pictures.charts import histogram

        height = space.size.height - 4
        values = sheet.table.take(sheet.rows, [column]).to_series()
        yield from histogram(values, width, height, ascii_only=look.ascii_only)

    view = PageView(space, f"Histogram of {table.column}", page)
    view.follows_network = False
    await space.open(view)
