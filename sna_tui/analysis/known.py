"""Matching the analyst's lists to the network, so that no entry is ignored in silence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from sna_tui.algorithms.declaration import KnownGroups
from sna_tui.analysis.scope import Scope
from sna_tui.analysis.sources import Sources
from sna_tui.errors import DataError, UsageError
from sna_tui.network import Array
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.lists import read_ids, read_labels
from sna_tui.recipe.model import Recipe

_NAMED_IN_A_NOTE = 20
_SEARCHED_FOR_TYPOS = 50


@dataclass(frozen=True, eq=False)
class Matched:
    title: str
    scope: Scope
    entries: tuple[str, ...]
    numbers: Array
    """One for each entry; -1 where it names no node."""

    @cached_property
    def nodes(self) -> Array:
        return np.unique(self.numbers[self.numbers >= 0])

    @cached_property
    def unmatched(self) -> dict[str, str | None]:
        """Each entry that names no node, with a near match if there is one."""
        missing = [entry for entry, n in zip(self.entries, self.numbers, strict=True) if n < 0]
        return _near_matches(missing, self.scope.network.ids) if missing else {}

    @property
    def facts(self) -> dict[str, Any]:
        return {
            "entries": len(self.entries),
            "matched": len(self.entries) - len(self.unmatched),
            "unmatched": list(self.unmatched),
        }

    @property
    def note(self) -> str:
        where = " in the part in focus" if self.scope.outer else ""
        share = f"{self.facts['matched']:,} of {len(self.entries):,}"
        note = f"{self.title}: {share} entries matched{where}."
        named = [
            f"{entry} (near {near})" if near else entry
            for entry, near in list(self.unmatched.items())[:_NAMED_IN_A_NOTE]
        ]
        if len(self.unmatched) > len(named):
            named.append("and more: see --table unmatched")
        return f"{note} Not found: {', '.join(named)}." if named else note


def matched(
    title: str, scope: Scope, entries: Sequence[str], *, may_be_absent: bool = False
) -> Matched:

    def match() -> Matched:
        distinct = tuple(dict.fromkeys(filter(None, cleaned(entries))))
        if not distinct:
            raise DataError(f"{title}: the list is empty. Put one ID on each line.")
        found = Matched(title, scope, distinct, scope.numbers(distinct))
        if not (len(found.nodes) or may_be_absent):
            raise DataError(
                f"{found.note} IDs must be written as in the network, leading zeros included."
            )
        return found

    return scope.remember((title, tuple(entries)), match)


def ids_in(path: str | None, recipe: Recipe, scope: Scope, sources: Sources) -> list[str]:
    return sources.listed(recipe, path, read_ids, scope.dataset.network.ids) if path else []


def watchlist(recipe: Recipe, scope: Scope, sources: Sources) -> Matched:
    lists = recipe.lists
    if not (lists.watchlist or lists.watched):
        raise UsageError("This method needs a watchlist. Give --watchlist FILE.")
    return matched(
        "Watchlist", scope, [*ids_in(lists.watchlist, recipe, scope, sources), *lists.watched]
    )


def labels(recipe: Recipe, scope: Scope, sources: Sources) -> tuple[Matched, KnownGroups]:
    source, given = recipe.lists.labels, recipe.lists.labelled
    if not (source or given):
        raise UsageError("This method needs labelled nodes. Give --labels FILE.")
    listed: Sequence[tuple[str, str]] = ()
    if source in scope.attributes.columns:
        listed = scope.remember(("attribute", source), lambda: _attribute_labels(scope, source))
    elif source:
        listed = sources.listed(recipe, source, read_labels, scope.dataset.network.ids)
    pairs = (*listed, *given)
    return scope.remember(("labels", pairs), lambda: _known_groups(scope, pairs))


def _attribute_labels(scope: Scope, column: str) -> list[tuple[str, str]]:
    values = scope.attributes[column].cast(pl.String)
    return [(node, label) for node, label in zip(scope.network.ids, values, strict=True) if label]


def _known_groups(scope: Scope, pairs: Sequence[tuple[str, str]]) -> tuple[Matched, KnownGroups]:
    found = matched("Labels", scope, [node for node, _ in pairs])
    numbers = scope.numbers([node for node, _ in pairs])
    here = numbers >= 0
    names, groups = np.unique(np.array([label for _, label in pairs])[here], return_inverse=True)
    membership = np.zeros((len(found.nodes), len(names)), bool)
    membership[np.searchsorted(found.nodes, numbers[here]), groups] = True
    return found, KnownGroups(tuple(names.tolist()), found.nodes, membership)


def _near_matches(missing: list[str], ids: pl.Series) -> dict[str, str | None]:
    by_key = pl.DataFrame({"key": _loosely(ids), "near": ids}).unique("key", keep="first")
    wanted = pl.DataFrame({"key": _loosely(pl.Series(missing))})
    found = wanted.join(by_key.filter(pl.col("key") != ""), "key", "left", maintain_order="left")
    near = dict(zip(missing, found["near"], strict=True))
    for entry in [entry for entry in missing if near[entry] is None][:_SEARCHED_FOR_TYPOS]:
        # One slip leaves one half of an ID as it was.
        half = max(len(entry) // 2, 1)
        alike = ids.filter(ids.str.starts_with(entry[:half]) | ids.str.ends_with(entry[-half:]))
        around = int(alike.search_sorted(entry))
        candidates = alike[max(around - 50, 0) : around + 50].to_list()
        near[entry] = next(iter(get_close_matches(entry, candidates, n=1, cutoff=0.85)), None)
    return near


def _loosely(ids: pl.Series) -> pl.Series:
    """An ID without what spreadsheets and people change: case, `.0`, punctuation, prefixes."""
    plain = ids.str.to_lowercase().str.strip_suffix(".0").str.replace_all(r"[\W_]", "")
    return plain.str.replace(r"^\d*(\d{9})$", "$1").str.strip_chars_start("0")
