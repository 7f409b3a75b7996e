"""The files of one analysis. Each is read once, so that results cannot shift under the analyst."""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import polars as pl

from sna_tui.analysis.scope import Scope
from sna_tui.case import sha256
from sna_tui.errors import DataError, SnaError
from sna_tui.job import Job
from sna_tui.reading.lists import read_aliases, read_ids
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping
from sna_tui.recipe.model import Recipe
from sna_tui.samples import located

Content = TypeVar("Content")

_READINGS_KEPT = 2
"""Enough to undo and redo an exclusion at once, without holding every past network."""


class Sources:
    def __init__(self) -> None:
        self._scopes: WeakValueDictionary[Hashable, Scope] = WeakValueDictionary()
        self._recent: deque[Scope] = deque(maxlen=_READINGS_KEPT)
        self._contents: dict[tuple[str, Hashable], Any] = {}
        self._stamps: dict[str, Hashable] = {}

    def whole(self, recipe: Recipe, job: Job) -> Scope:
        """The network that the recipe's inputs, options, exclusions and merges give."""
        shaping = self._with_lists(recipe)
        key = (recipe.inputs, shaping)
        if (scope := self._scopes.get(key)) is None:
            if len(self._recent) == _READINGS_KEPT:
                self._recent.popleft()
                gc.collect()  # a scope and its results refer to each other
            scope = self._scopes[key] = self._loaded(recipe.inputs, shaping, job)
            self._recent.append(scope)
        return scope

    def listed(
        self, recipe: Recipe, path: str, read: Callable[..., Content], *known: pl.Series
    ) -> Content:
        """The entries of a list file, by one of the readers of lists."""
        encoding = recipe.list_encoding
        kind = (read, bool(known), encoding)
        return self._content(path, kind, lambda file: read(file, *known, encoding=encoding))

    def _content(self, path: str, kind: Hashable, read: Callable[[str], Content]) -> Content:
        if (path, kind) not in self._contents:
            self._contents[path, kind] = read(self._unchanged(path))
        return self._contents[path, kind]

    def forget(self, path: str) -> None:
        """Read a list afresh at its next use."""
        self._stamps.pop(path, None)
        self._contents = {key: kept for key, kept in self._contents.items() if key[0] != path}

    def hashes(self, recipe: Recipe, job: Job) -> dict[str, str]:
        def digest(file: str) -> str:
            job.begin(f"Checking {Path(file).name}")
            return sha256(Path(file), job)

        files = [
            path for path in recipe.paths if (path, "sha256") in self._contents or _stamp(path)
        ]
        return {path: self._content(path, "sha256", digest) for path in files}

    def _with_lists(self, recipe: Recipe) -> Shaping:
        shaping, lists = recipe.shaping, recipe.lists
        excluded, merged = shaping.excluded, shaping.merged
        if lists.exclude:
            excluded = (*self.listed(recipe, lists.exclude, read_ids), *excluded)
        if lists.aliases:
            merged = (*self.listed(recipe, lists.aliases, read_aliases), *merged)
        aliases = _followed_through(dict(merged))
        excluded = tuple(dict.fromkeys(aliases.get(each, each) for each in excluded))
        return replace(shaping, excluded=excluded, merged=tuple(aliases.items()))

    def _loaded(self, inputs: tuple[Input, ...], shaping: Shaping, job: Job) -> Scope:
        files = [replace(each, path=self._unchanged(each.path)) for each in inputs]
        nodes = shaping.nodes and self._unchanged(shaping.nodes)
        try:
            dataset = load(files, replace(shaping, nodes=nodes), job)
        except SnaError as error:
            error.while_reading = True
            raise
        return Scope(dataset, dataset.network, dict(shaping.merged), shaping.excluded)

    def _unchanged(self, path: str) -> str:
        if (stamp := _stamp(path)) and self._stamps.setdefault(path, stamp) != stamp:
            raise DataError(f"{path} has changed since it was opened. Open it again.")
        return located(path)


def _stamp(path: str) -> Hashable:
    """What tells that a file has been rewritten. Pipes and missing files have none."""
    file = Path(located(path))
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return (status.st_size, status.st_mtime_ns) if file.is_file() or file.is_dir() else None


def _followed_through(aliases: dict[str, str]) -> dict[str, str]:
    """Where A stands for B and B for C, A stands for C."""
    final = {}
    for start, into in aliases.items():
        seen = {start}
        while into in aliases and aliases[into] != into:
            if into in seen:
                raise DataError(f"The merges of {start!r} run in a circle. Take one of them out.")
            seen.add(into)
            into = aliases[into]
        if into != start:
            final[start] = into
    return final
