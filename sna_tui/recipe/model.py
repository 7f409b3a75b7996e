"""The Recipe. It is frozen, so that undo is a list of earlier ones."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from sna_tui.algorithms.declaration import Kind
from sna_tui.errors import UsageError
from sna_tui.reading.options import Input, Shaping
from sna_tui.recipe.runs import Focus, Run
from sna_tui.recipe.selection import Selection
from sna_tui.text import suggestion

Pairs = tuple[tuple[str, str], ...]

VERDICTS = ("escalated", "cleared", "watch")
SCORING = (Kind.WATCHLIST, Kind.RANKING, Kind.CLIQUES, Kind.LABELS)
DEFAULT_RUNS = {
    Kind.RANKING: "pagerank",
    Kind.PARTITION: "leiden",
    Kind.CLIQUES: "cliques",
    Kind.WATCHLIST: "watchlist",
    Kind.LABELS: "blend",
}
# The flags group runs by kind, so the columns must too, whatever order the app ran them in.
_COLUMN_ORDER = {
    Kind.WATCHLIST: 0,
    Kind.RANKING: 1,
    Kind.CLIQUES: 1,
    Kind.PARTITION: 2,
    Kind.LABELS: 3,
}


@dataclass(frozen=True)
class Lists:
    """Known nodes: files, and entries given one by one."""

    watchlist: str | None = None
    watched: tuple[str, ...] = ()
    labels: str | None = None
    """A file, or the name of a node attribute."""
    labelled: Pairs = ()
    golden: str | None = None
    exclude: str | None = None
    aliases: str | None = None
    encoding: str | None = None
    """Of these files; that of the first input when None."""


@dataclass(frozen=True)
class Decisions:
    """What the analyst has concluded. Exclusions and merges are part of Shaping."""

    verdicts: Pairs = ()
    notes: Pairs = ()
    community_names: Pairs = ()
    """A member's ID and a name. The name follows the member when communities are renumbered."""
    not_services: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for _, verdict in self.verdicts:
            if verdict not in VERDICTS:
                raise UsageError(f"{verdict!r} is no verdict. {suggestion(verdict, VERDICTS)}")


@dataclass(frozen=True)
class Baseline:
    """Enough of a network to say what has changed once its files are gone."""

    score: str | None
    leaders: tuple[str, ...]
    contacts: tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Recipe:
    inputs: tuple[Input, ...] = ()
    shaping: Shaping = field(default_factory=Shaping)
    lists: Lists = field(default_factory=Lists)
    fit_weights: bool = False
    focus: tuple[Focus, ...] = ()
    runs: tuple[Run, ...] = ()
    partition: str | None = None
    """The column of the partition in use; the first when None."""
    selection: Selection = field(default_factory=Selection)
    decisions: Decisions = field(default_factory=Decisions)
    view_filters: Pairs = ()
    """The filter of each table in the app."""
    earlier: Baseline | None = None
    """The network of the input that a case was pointed at before."""

    def changing(self, part: str, **changes: Any) -> Recipe:
        """A copy with changes to one part, such as "shaping"."""
        changed = replace(getattr(self, part), **changes)
        return replace(self, **{part: changed})

    def running(self, *runs: Run) -> Recipe:
        """A copy that also holds these runs, and a partition if one of them needs it."""
        distinct = dict.fromkeys([*self.runs, *runs])
        recipe = replace(self, runs=tuple(sorted(distinct, key=lambda r: _COLUMN_ORDER[r.kind])))
        if any(run.algorithm.needs_partition for run in runs):
            return recipe.having(Kind.PARTITION)
        return recipe

    def has(self, *kinds: Kind) -> bool:
        return any(run.kind in kinds for run in self.runs)

    def having(self, kind: Kind) -> Recipe:
        """A copy with the default run of this kind, unless it has one of the kind."""
        return self if self.has(kind) else self.running(Run(DEFAULT_RUNS[kind]))

    def serving(self, selection: Selection) -> Recipe:
        """A copy with this selection, and the default runs that it cannot do without."""
        recipe = replace(self, selection=selection)
        if selection.table in ("cliques", "clique-list") or selection.clique:
            recipe = recipe.having(Kind.CLIQUES)
        if selection.table == "communities" or selection.communities or selection.per_community:
            recipe = recipe.having(Kind.PARTITION)
        cut = selection.per_community or (selection.top and selection.table == "nodes")
        wants_score = (cut and not selection.sort) or selection.explain or self.lists.golden
        if wants_score and not recipe.has(*SCORING):
            recipe = recipe.having(Kind.RANKING)
        return recipe

    def with_paths(self, change: Callable[[str], str]) -> Recipe:
        """A copy in which `change` has been applied to the path of every file."""

        def changed(path: str | None) -> str | None:
            return path and change(path)

        lists = {key: changed(getattr(self.lists, key)) for key in _LIST_FILES}
        return replace(
            self.changing("lists", **lists).changing("shaping", nodes=changed(self.shaping.nodes)),
            inputs=tuple(replace(each, path=change(each.path)) for each in self.inputs),
            focus=tuple(
                replace(step, values=(change(step.values[0]),)) if step.rule == "file" else step
                for step in self.focus
            ),
        )

    @property
    def list_encoding(self) -> str | None:
        return self.lists.encoding or self.inputs[0].encoding

    @property
    def paths(self) -> list[str]:
        found: dict[str, str] = {}
        self.with_paths(lambda path: found.setdefault(path, path))
        return list(found)


_LIST_FILES = ("watchlist", "labels", "golden", "exclude", "aliases")


def assigned(pairs: Pairs, keys: Iterable[str], value: str | None) -> Pairs:
    """The pairs with `value` for each key, or without those keys when it is empty."""
    updated = {**dict(pairs), **dict.fromkeys(keys, value)}
    return tuple((key, text) for key, text in updated.items() if text)
