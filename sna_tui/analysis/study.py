"""A Recipe carried out: the read-only state that screens show and exports write."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.known import Matched
from sna_tui.analysis.outcomes import Outcome, of_kind
from sna_tui.analysis.scope import Scope
from sna_tui.errors import UsageError
from sna_tui.network import Array, Network
from sna_tui.recipe.model import SCORING, Pairs, Recipe
from sna_tui.text import counted, suggestion

if TYPE_CHECKING:
    from sna_tui.algorithms.association.fit_weights import Fit

_NAMED_IN_A_LINE = 20


@dataclass(frozen=True, eq=False)
class Study:
    recipe: Recipe
    scope: Scope
    as_read: Scope
    """Before any fitted weights. Holding it spares the next edit from reading it again."""
    outcomes: tuple[Outcome, ...]
    lists: Mapping[str, Matched]
    """By "watchlist", "labels" and "golden", where they are in use."""
    fit: Fit | None
    focus_notes: tuple[str, ...]

    @property
    def network(self) -> Network:
        return self.scope.network

    def first(self, *kinds: Kind) -> Outcome | None:
        return next(iter(of_kind(self.outcomes, *kinds)), None)

    def owner(self, column: str | None) -> Outcome | None:
        """The run that made this column."""
        return next((each for each in self.outcomes if column in each.columns), None)

    @cached_property
    def partition(self) -> Outcome | None:
        return chosen_partition(self.outcomes, self.recipe.partition)

    @property
    def communities(self) -> Array | None:
        return self.partition.values.to_numpy() if self.partition else None

    @cached_property
    def score_columns(self) -> list[str]:
        scoring = of_kind(self.outcomes, *SCORING)
        return [name for each in scoring for name in each.columns if name[:2] in ("R_", "A_")]

    def score(self, *preferred: str | None) -> str | None:
        """The first of these that is a score column, or else the first score column."""
        names = [*preferred, *self.score_columns]
        return next((name for name in names if name in self.score_columns), None)

    @property
    def leading(self) -> Outcome | None:
        """The ranking by which a group's leader is chosen."""
        return self.first(Kind.RANKING)

    @property
    def leadership(self) -> Array | None:
        return self.leading.values.to_numpy() if self.leading else None

    @cached_property
    def nodes(self) -> pl.DataFrame:
        """The node table, in the network's order."""
        results = {name: values for each in self.outcomes for name, values in each.columns.items()}
        decisions = self.recipe.decisions
        if self.community_names:
            assert self.partition
            results["community_name"] = self.partition.values.replace_strict(
                self.community_names, default=None, return_dtype=pl.String
            )
        results["verdict"] = self._by_node(decisions.verdicts)
        results["note"] = self._by_node(decisions.notes)
        columns = {"node": self.network.ids}
        others: dict[str, pl.Series] = {}
        for attribute in self.scope.attributes:
            name = attribute.name
            while name in ("node", "why", *results, *others, *columns):
                name += "_attribute"
            is_name = attribute.name == self.scope.dataset.name_column
            (columns if is_name else others)[name] = attribute
        return pl.DataFrame({**columns, **results, **others})

    @property
    def names(self) -> pl.Series | None:
        """The attribute that labels nodes for people."""
        column = self.scope.dataset.name_column
        return self.scope.attributes[column] if column else None

    @cached_property
    def community_names(self) -> dict[int, str]:
        """Communities that have merged since they were named carry each of their names."""
        named, communities = self.recipe.decisions.community_names, self.communities
        names: dict[int, list[str]] = {}
        if named and communities is not None:
            numbers = self.scope.numbers([node for node, _ in named])
            for (_, name), number in zip(named, numbers, strict=True):
                if number >= 0:
                    names.setdefault(int(communities[number]), []).append(name)
        return {community: " + ".join(each) for community, each in names.items()}

    def _by_node(self, pairs: Pairs) -> pl.Series:
        """A node's own entry wins over that of an ID that was merged into it."""
        ordered = sorted(pairs, key=lambda pair: pair[0] not in self.scope.aliases)
        numbers = self.scope.numbers([node for node, _ in ordered])
        texts = {int(n): text for n, (_, text) in zip(numbers, ordered, strict=True) if n >= 0}
        column = pl.repeat(None, self.network.node_count, dtype=pl.String, eager=True)
        places = sorted(texts)
        return column.scatter(places, [texts[place] for place in places]) if texts else column

    def ranks(self, column: str, nodes: Sequence[int] | Array) -> Array:
        """The places of these nodes by a score, from 1. Equal scores share a place."""
        owner = self.owner(column)
        assert owner
        scores = owner.columns[column].to_numpy()
        rising = self.scope.remember(("rising", owner.computed, column), lambda: np.sort(scores))
        return len(rising) + 1 - np.searchsorted(rising, scores[np.asarray(nodes, int)], "right")

    @property
    def receipt(self) -> list[str]:
        """What was read and what became of it."""
        whole, part = self.scope.dataset.network, self.network
        scope, shaping = self.scope, self.recipe.shaping
        choices = {
            "Rows kept where": list(
                dict.fromkeys(filter(None, (i.where for i in self.recipe.inputs)))
            ),
            "Since": list(filter(None, [shaping.since])),
            "Until": list(filter(None, [shaping.until])),
            "Excluded": scope.excluded,
            "Merged": [f"{alias} into {node}" for alias, node in scope.aliases.items()],
        }
        lines = [
            *scope.dataset.receipt.lines(),
            *(f"{title}: {_some(items)}." for title, items in choices.items() if items),
            f"Network: {_size(whole)}.",
        ]
        if self.recipe.focus:
            steps = ", then ".join(step.brief for step in self.recipe.focus)
            lines.append(f"Focus on {steps}: {_size(part)}.")
        return lines

    @property
    def notes(self) -> list[str]:
        """All that the user must be told beside the receipt."""
        return [
            *self.scope.dataset.receipt.warnings,
            *self.focus_notes,
            *self._absent_decisions(),
            *([self.fit.note] if self.fit else []),
            *(found.note for found in self.lists.values()),
            *(f"{each.name}: {note}" for each in self.outcomes for note in each.result.notes),
        ]

    def _absent_decisions(self) -> list[str]:
        decisions, scope = self.recipe.decisions, self.scope
        judged = [node for node, _ in (*decisions.verdicts, *decisions.notes)]
        whole = replace(scope, network=scope.dataset.network)
        absent = set(compress(judged, whole.numbers(judged) < 0)) - set(scope.excluded)
        if not absent:
            return []
        return [
            f"Verdicts or notes are kept on IDs that this input lacks: {_some(sorted(absent))}."
        ]


def chosen_partition(outcomes: tuple[Outcome, ...], name: str | None) -> Outcome | None:
    partitions = of_kind(outcomes, Kind.PARTITION)
    for each in partitions:
        if name is None or name.lower() in (each.name, each.column.lower()):
            return each
    if name is None:
        return None
    way_on = suggestion(name, (each.column for each in partitions))
    raise UsageError(
        f"There is no partition {name!r}. {way_on if partitions else 'Add --communities.'}"
    )


def _some(items: Sequence[str]) -> str:
    more = len(items) - _NAMED_IN_A_LINE
    return ", ".join(items[:_NAMED_IN_A_LINE]) + f" and {more:,} more" * (more > 0)


def _size(network: Network) -> str:
    return f"{counted(network.node_count, 'node')}, {counted(network.edge_count, 'edge')}"
