"""The form that says how an input is read, under a preview of its rows."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import App

from sna_tui.errors import DataError, SnaError, UsageError
from sna_tui.reading.load import Preview, preview
from sna_tui.reading.options import Input
from sna_tui.recipe.flags import READING, Flag
from sna_tui.recipe.model import Recipe
from sna_tui.recipe.runs import whole_numbers
from sna_tui.samples import located
from sna_tui.screens.jobs import Jobs
from sna_tui.widgets import look
from sna_tui.widgets.dialog import Then
from sna_tui.widgets.form import SWITCH, Field, Form, Values
from sna_tui.widgets.grid import Column, Grid
from sna_tui.widgets.menu import Entry, Menu

_PREVIEW_ROWS = 4
_BLANK = Recipe((Input(""),))
_ANSWERS = {"": None, "no": False, "yes": True}


def is_about_reading(error: BaseException, recipe: Recipe) -> bool:
    """Whether other reading options could be the way on."""
    there = all(
        each.data is not None or Path(located(each.path)).exists() for each in recipe.inputs
    )
    return there and isinstance(error, DataError | UsageError) and error.while_reading


async def ask_mapping(
    app: App[Any],
    jobs: Jobs,
    recipe: Recipe,
    accept: Callable[[Recipe], Awaitable[None]],
    error: BaseException | None = None,
    closed: Then | None = None,
) -> None:
    async def ask(index: int) -> None:
        given = recipe.inputs[index]

        def look_inside(_: object) -> Preview | None:
            try:
                return preview(replace(given, path=located(given.path)))
            except SnaError:  # the form is the way to mend it, so it opens without a preview
                return None

        async def show(seen: Preview | None) -> None:
            fields = [_field(flag, recipe, index, seen) for flag in READING]
            read, above = partial(_read, recipe, index), partial(_above, error, seen)
            title = f"How to read {Path(given.path).name}"
            await Form(title, fields, read, accept, verb="read", above=above, closed=closed).open(
                app
            )

        await jobs.run("Previewing", look_inside, show, in_turn=False)

    if len(recipe.inputs) == 1 or hasattr(error, "input_index"):
        await ask(getattr(error, "input_index", 0))
    else:
        files = [Entry(each.path, partial(ask, index)) for index, each in enumerate(recipe.inputs)]
        await Menu("Which input?", files, message=str(error or ""), closed=closed).open(app)


def _above(error: BaseException | None, seen: Preview | None, width: int) -> list[Text]:
    lines = look.wrapped(error, width, look.WARNING) if error else []
    if seen and seen.columns:
        grid = Grid([Column(name, look.safe(name), False) for name in seen.rows.columns])
        widest = max(width // min(len(seen.columns), 6) - 2, 10)
        rows = [
            [(look.fitted(look.safe(cell), widest).rstrip(), look.MUTED) for cell in row]
            for row in seen.rows.head(_PREVIEW_ROWS).iter_rows()
        ]
        grid.place(rows, width)
        grid.current = -1
        lines += [*grid.header(), *map(grid.row, rows)]
    return [*lines, Text()]


def _holder(recipe: Recipe, flag: Flag, index: int) -> object:
    return recipe.inputs[index] if flag.part == "inputs" else getattr(recipe, flag.part)


def _field(flag: Flag, recipe: Recipe, index: int, seen: Preview | None) -> Field:
    value = getattr(_holder(recipe, flag, index), flag.field)
    label = flag.name.split("/")[0][2:].replace("-", " ").capitalize()
    if not flag.value:
        answer = next(text for text, meant in _ANSWERS.items() if meant is value)
        choices = list(_ANSWERS) if "/" in flag.name else SWITCH
        return Field(flag.key, label, answer, flag.help, choices, "automatic")
    text = flag.write(value) if value else ""
    if flag.value == "COL" and seen and seen.columns:
        guess = getattr(seen, flag.field, None)
        columns = ["", *seen.columns, *["none"] * (flag.field in ("weight", "time"))]
        blank = f"automatic: {guess}" if guess and not text else "not set"
        return Field(flag.key, label, text, flag.help, columns, blank)
    return Field(flag.key, label, text, flag.help)


def _read(recipe: Recipe, index: int, values: Values) -> Recipe:
    for flag in READING:
        text = values[flag.key]
        value: object
        if not flag.value:
            value = _ANSWERS[text]
        elif text and flag.value == "N":
            value = whole_numbers(text, flag.name)[0]
        elif text:
            value = flag.read(text, flag.name)
        else:
            value = getattr(_holder(_BLANK, flag, 0), flag.field)
        change: dict[str, Any] = {flag.field: value}
        if flag.part != "inputs":
            recipe = recipe.changing(flag.part, **change)
            continue
        # As on the command line, a switch holds for every input.
        inputs = (
            replace(each, **change) if place == index or not flag.value else each
            for place, each in enumerate(recipe.inputs)
        )
        recipe = replace(recipe, inputs=tuple(inputs))
    return recipe
