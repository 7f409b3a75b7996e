"""From the values of the flags to a Recipe, and from a Recipe back to its command line."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sna_tui.algorithms.declaration import Kind
from sna_tui.errors import UsageError
from sna_tui.reading.options import Input
from sna_tui.recipe.flags import FLAGS, OUTPUT, Flag
from sna_tui.recipe.model import Recipe
from sna_tui.recipe.runs import Run
from sna_tui.recipe.selection import Selection
from sna_tui.text import visible

RUN_FLAGS = {
    "--rank": (Kind.RANKING, Kind.CLIQUES),
    "--communities": (Kind.PARTITION, Kind.CLIQUES),
    "--method": (Kind.WATCHLIST, Kind.LABELS),
}
_IMPLYING = {
    Kind.WATCHLIST: ("lists_watchlist", "lists_watched"),
    Kind.LABELS: ("lists_labels", "lists_labelled"),
}


def with_files(recipe: Recipe, paths: Sequence[str]) -> Recipe:
    """The recipe on these files. They keep the options of the files whose places they take."""
    if not paths:
        return recipe
    old = recipe.inputs if len(recipe.inputs) == len(paths) else [Input("")] * len(paths)
    inputs = tuple(replace(each, path=path) for each, path in zip(old, paths, strict=True))
    return replace(recipe, inputs=inputs)


def with_flags(recipe: Recipe, given: Mapping[str, Any]) -> Recipe:
    """Apply the flags that were given, by `Flag.key`. Output flags start a new selection."""
    if any(flag.key in given for flag in OUTPUT):
        recipe = replace(recipe, selection=Selection())
    for flag in FLAGS:
        if flag.key not in given:
            continue
        value = given[flag.key]
        if flag.part == "inputs":
            recipe = replace(recipe, inputs=_with_each(recipe.inputs, flag, value))
            continue
        if flag.gather:
            value = flag.gather(
                _value(recipe, flag), (flag.read(text, flag.name) for text in value)
            )
        elif isinstance(value, str):
            value = flag.read(value, flag.name)
        change = {flag.field: value}
        recipe = (
            replace(recipe, **change)
            if flag.part == "recipe"
            else recipe.changing(flag.part, **change)
        )
    return recipe


def _with_each(inputs: Sequence[Input], flag: Flag, given: Any) -> tuple[Input, ...]:
    values = (
        [(text and flag.read(text, flag.name)) or None for text in given] if flag.value else [given]
    )
    if len(values) == 1:
        values *= len(inputs)
    if len(values) != len(inputs):
        raise UsageError(f"Give {flag.name} once for all files, or once for each in their order.")
    changes: list[dict[str, Any]] = [{flag.field: value} for value in values]
    return tuple(replace(each, **change) for each, change in zip(inputs, changes, strict=True))


def with_runs(recipe: Recipe, given: Mapping[str, Any], shared: Mapping[str, object]) -> Recipe:
    """Add the runs named by each of RUN_FLAGS, and those that the other flags imply."""
    runs = []
    for flag in RUN_FLAGS:
        for text in filter(str.strip, ",".join(given.get(flag[2:], ())).split(",")):
            run = Run.parse(text, shared)
            if run.kind not in RUN_FLAGS[flag]:
                raise UsageError(f"{run.name} goes with {flag_of(run)}, not with {flag}.")
            runs.append(run)
    recipe = recipe.running(*runs)
    for kind, keys in _IMPLYING.items():
        if not given.keys().isdisjoint(keys):
            recipe = recipe.having(kind)
    if not recipe.runs:
        recipe = recipe.having(Kind.RANKING)
    recipe = recipe.serving(recipe.selection)
    tuned = [run if run in runs else run.but(**run.among(shared)) for run in recipe.runs]
    return replace(recipe, runs=()).running(*tuned)


def command_line(recipe: Recipe, out: str | None, case: str | None = None) -> str:
    """The headless command that writes the recipe's selection, safe to paste into a shell."""
    if case:  # --table makes the selection that of the flags alone
        words = ["--case", case, "--headless", "--table", recipe.selection.table]
        words += _flag_words(recipe, [flag for flag in OUTPUT if flag.field != "table"])
    else:
        words = [_file_word(each.path) for each in recipe.inputs]
        words.append("--headless")
        for flag in RUN_FLAGS:
            if runs := [str(run) for run in recipe.runs if flag_of(run) == flag]:
                words += [flag, ",".join(runs)]
        idle = [key for kind, keys in _IMPLYING.items() if not recipe.has(kind) for key in keys]
        words += _flag_words(recipe, [flag for flag in FLAGS if flag.key not in idle])
    if out:
        words += ["--out", out]
    return " ".join(["sna-tui", *map(_quoted, words)])


def flag_of(run: Run) -> str:
    return next(flag for flag, kinds in RUN_FLAGS.items() if run.kind in kinds)


def _file_word(path: str) -> str:
    return f"./{path}" if path.startswith("-") and path != "-" else path


def _value(recipe: Recipe, flag: Flag) -> Any:
    return getattr(recipe if flag.part == "recipe" else getattr(recipe, flag.part), flag.field)


def _flag_words(recipe: Recipe, flags: Iterable[Flag]) -> Iterator[str]:
    for flag in flags:
        if flag.part == "inputs":
            values = [getattr(each, flag.field) for each in recipe.inputs]
            if all(value == getattr(Input(""), flag.field) for value in values):
                continue
            values = values[:1] if len(set(values)) == 1 or not flag.value else values
        elif (value := _value(recipe, flag)) == _value(Recipe(), flag):
            continue
        else:
            values = list(value) if flag.gather else [value]
        for value in values:
            if flag.value:
                yield from (flag.name, "" if value is None else flag.write(value))
            else:
                yield flag.name.split("/")[0 if value else -1]


def _quoted(word: str) -> str:
    if visible(word) == word:
        return shlex.quote(word)
    # Bytes that would drive the terminal are spelled out, in the shell's own notation.
    plain = {*range(32, 127)} - {*b"'\\!"}
    spelled = (chr(byte) if byte in plain else f"\\{byte:03o}" for byte in os.fsencode(word))
    return f"$'{''.join(spelled)}'"
