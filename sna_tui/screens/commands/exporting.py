"""Files out, each with the command that writes it again."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sna_tui.analysis.session import check_target
from sna_tui.analysis.tables import why
from sna_tui.errors import UsageError
from sna_tui.export.formats import FORMATS
from sna_tui.files import check_writable
from sna_tui.job import Job
from sna_tui.recipe.runs import whole_numbers
from sna_tui.recipe.selection import PICTURES, Selection
from sna_tui.screens.commands.registry import Group, table_of
from sna_tui.widgets.dialog import Notice, copy
from sna_tui.widgets.form import SWITCH, Field, Form, Values
from sna_tui.widgets.menu import Entry, Menu

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

command = Group("Handing over").command


@command("e", "Export what is marked or shown", "Export", 3)
async def export(space: Workspace) -> None:
    offers, study = space.view.exports(), space.study
    first = next(iter(offers.values()))
    name = str(space.out or f"{first.table}.csv")
    fields = [
        Field("file", "File", name, f"By extension: {' '.join(FORMATS)}"),
        Field("top", "Top", help="Only the first rows, this many.", blank="all"),
    ]
    if study.partition:
        about = "Only the first nodes of each community, this many."
        fields.append(Field("per_community", "Per community", help=about, blank="all"))
    fields.append(Field("what", "Write", next(iter(offers)), "Which rows.", list(offers)))
    fields.append(
        Field("explain", "Why column", "no", "One sentence on each node's score.", SWITCH)
    )
    pictures = [p for p in PICTURES if p != "embedding" or why.embedding(study) is not None]
    fields.append(Field("picture", "Picture", "map", "What an SVG or a PNG shows.", pictures))

    def selection_of(values: Values) -> Selection:
        offer = offers[values["what"]]
        return replace(
            offer,
            top=_count(values["top"], "Top") or offer.top,
            per_community=_count(values.get("per_community", ""), "Per community")
            or offer.per_community,
            explain=values["explain"] == "yes",
            picture=values["picture"],
        )

    def read(values: Values) -> tuple[Selection, Path]:
        path = Path(values["file"].strip()).expanduser()
        check_writable(path)
        check_target(path, study.recipe, space.session.case)
        return selection_of(values), path

    async def accept(answer: tuple[Selection, Path]) -> None:
        write = partial(_write, space, *answer)
        if answer[1].exists():
            choices = [
                Entry("Keep it, and choose another name", partial(export, space)),
                Entry("Replace it", write),
            ]
            await Menu("The file exists", choices, message=f"{answer[1]} exists.").open(space.app)
        else:
            await write()

    def forecast(values: Values) -> str:
        return space.session.command(selection_of(values), values["file"].strip())[:400]

    await Form("Export", fields, read, accept, verb="write", below=forecast, foot_height=8).open(
        space.app
    )


def _count(text: str, label: str) -> int | None:
    if not text.strip():
        return None
    (count,) = whole_numbers(text.replace(",", ""), label)
    if not count:
        raise UsageError(f"{label} takes a whole number from 1.")
    return count


async def _write(space: Workspace, selection: Selection, path: Path) -> None:
    session = space.session
    told: list[str] = []

    def work(job: Job) -> None:
        told.extend(session.export(selection, path, job))
        session.keep_selection(selection, job)

    async def tell() -> None:
        line = session.command(selection, str(path))
        text = "\n".join(
            [f"Wrote {path}.", *told, "", "This command writes the same bytes:", "", line]
        )
        await Notice("Exported", text, copies=line).open(space.app)

    await space.work("writing", work, tell)


def _copyable(space: Workspace) -> str:
    """The marked IDs, the ID under the cursor, or else the cell there."""
    table = table_of(space)
    cell = table.cells()[table.column] if table else None
    return "\n".join(space.marked_nodes) or space.view.node or ("" if cell is None else str(cell))


@command("y", "Copy this ID, or the marked ones, to the clipboard", when=_copyable)
async def copy_ids(space: Workspace) -> None:
    copy(space.app, _copyable(space), by_hand=False)
    space.say("Sent to the clipboard. If your terminal has none, Y shows it to select.")


@command("Y", "Show this ID, or the marked ones, bare, to select with the mouse", when=_copyable)
async def show_ids(space: Workspace) -> None:
    copy(space.app, _copyable(space), by_hand=True)
