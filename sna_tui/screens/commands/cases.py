"""Files in: the case, other input, and how it is read."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sna_tui import samples
from sna_tui.case import Case, is_case
from sna_tui.errors import DataError
from sna_tui.files import check_writable
from sna_tui.reading.options import Input
from sna_tui.recipe.command import with_files
from sna_tui.recipe.model import Recipe
from sna_tui.screens.commands.registry import Group
from sna_tui.screens.mapping import ask_mapping, is_about_reading
from sna_tui.screens.opening import Request
from sna_tui.screens.picker import file_menu
from sna_tui.widgets.dialog import Then
from sna_tui.widgets.form import Field, Form, Values
from sna_tui.widgets.menu import Entry, Menu

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

command = Group("Input and cases").command


async def decided(space: Workspace, title: str) -> None:
    """Confirm a decision. The first one without a case offers to create one."""
    session = space.session
    space.say(f"{'Saved' if session.case else 'Done'}: {title}. u undoes it.")
    if session.unsaved and not space.case_offered:
        space.case_offered = True
        await _ask_name(space, "Keep your decisions in a case?")


@command("S", "Save the work as a case, which then keeps every decision")
async def save_case(space: Workspace) -> None:
    await _ask_name(space, "Save as a new case")


async def _ask_name(space: Workspace, title: str, then: Then | None = None) -> None:
    def read(values: Values) -> Path:
        path = Path(values["file"].strip()).expanduser()
        check_writable(path)
        if path.exists():
            raise DataError(f"{path} exists. Choose another name.")
        return path

    async def save(path: Path) -> None:
        async def tell() -> None:
            space.say(f"Saved. To resume: sna-tui --case {path}")
            if then:
                await then()

        await space.work("saving", lambda job: space.session.save_as(Case(path), job), tell)

    stem = Path(samples.located(space.study.recipe.inputs[0].path)).name.partition(".")[0]
    names = (f"{stem}{f'-{n}' if n > 1 else ''}.case.json" for n in range(1, 1000))
    name = next((name for name in names if not Path(name).exists()), "")
    about = "Each decision is then saved at once, readable by you alone. S asks again later."
    await Form(title, [Field("file", "File", name, about)], read, save, verb="save").open(space.app)


async def leave(space: Workspace, then: Then) -> None:
    """Go on only once the decisions are safe, or given up."""
    if not space.session.unsaved or space.app.screen.id == "unsaved":
        await then()
        return
    choices = [
        Entry("Save them in a case first", partial(_ask_name, space, "Save as a case", then)),
        Entry("Give them up", then),
    ]
    menu = Menu("Unsaved decisions", choices, message="Your decisions are not saved in a case.")
    menu.id = "unsaved"
    await menu.open(space.app)


@command("i", "Input: columns, direction, weights, layers and other reading options")
async def mapping(space: Workspace) -> None:
    await ask_mapping(space.app, space.jobs, space.study.recipe, partial(_read_again, space))


async def _read_again(space: Workspace, wanted: Recipe) -> None:
    def edit(recipe: Recipe) -> Recipe:
        decided = {"excluded": recipe.shaping.excluded, "merged": recipe.shaping.merged}
        shaping = replace(wanted.shaping, **decided)  # type: ignore[arg-type]
        files = {key: getattr(wanted.lists, key) for key in ("exclude", "aliases", "encoding")}
        return replace(recipe, inputs=wanted.inputs, shaping=shaping).changing("lists", **files)

    async def failed(error: BaseException) -> None:
        if is_about_reading(error, wanted):
            await ask_mapping(space.app, space.jobs, wanted, partial(_read_again, space), error)
        else:
            await space.jobs.report(error)

    work = partial(space.session.change, "reading options", edit)
    await space.jobs.run("Reading", work, lambda _: space.catch_up(), failed)


@command("t", "Time window", when=lambda space: space.study.scope.dataset.has_time)
async def window(space: Workspace) -> None:
    recipe = space.study.recipe
    about = "A date such as 2024-03-01, or with a time, 2024-03-01 18:00."
    fields = [
        Field("since", "Since", recipe.shaping.since or "", about, blank="the first row"),
        Field("until", "Until", recipe.shaping.until or "", about, blank="the last row"),
    ]

    def read(values: Values) -> Recipe:
        return recipe.changing("shaping", **{k: v.strip() or None for k, v in values.items()})

    await Form("Time window", fields, read, partial(_read_again, space)).open(space.app)


@command("o", "Open another file or a case, or add a layer")
async def open_file(space: Workspace) -> None:
    async def chosen(path: str) -> None:
        recipe, case = space.study.recipe, space.session.case
        alone = partial(leave, space, partial(space.opening.open_file, path))
        if is_case(Path(path)):
            await alone()
            return
        layered = replace(recipe, inputs=(*recipe.inputs, Input(path)))
        choices = [
            Entry("Open it on its own", alone),
            Entry("Add it as a layer", partial(_read_again, space, layered)),
        ]
        if case:
            newer = Request(with_files(recipe, [path]), case, (path,))
            label = "Point this case at it, and see what has changed"
            choices.append(Entry(label, partial(space.opening.open, newer)))
        await Menu(path, choices).open(space.app)

    await file_menu("Open a network or a case", chosen, samples.NETWORKS).open(space.app)
