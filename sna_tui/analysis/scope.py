"""A network with everything that has been worked out on it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import polars as pl

from sna_tui.errors import DataError
from sna_tui.network import Array, Network
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.dataset import Dataset

Kept = TypeVar("Kept")


@dataclass(frozen=True, eq=False)
class Scope:
    """The whole network of one reading, or a part in focus. Results live and die with it."""

    dataset: Dataset
    network: Network
    aliases: dict[str, str]
    """Each merged ID and the ID that it finally stands for."""
    excluded: tuple[str, ...]
    outer: Scope | None = None
    kept: dict[Hashable, Any] = field(default_factory=dict)

    def remember(self, key: Hashable, work: Callable[[], Kept]) -> Kept:
        if key not in self.kept:
            self.kept[key] = work()
        return self.kept[key]

    def part(self, keep: Array) -> Scope:
        return replace(self, network=self.network.part(keep), outer=self, kept={})

    @cached_property
    def attributes(self) -> pl.DataFrame:
        attributes = self.dataset.attributes
        if attributes is None or not attributes.width:
            return pl.DataFrame()
        if self.outer is None:
            return attributes
        return attributes[self.dataset.network.numbers(self.network.ids)]

    @cached_property
    def lowered_ids(self) -> pl.Series:
        """For searching. Unlike the sorted IDs, their bytes lie in order, which is far faster."""
        return self.network.ids.str.to_lowercase()

    def numbers(self, ids: Sequence[str]) -> Array:
        """As `Network.numbers`, for IDs as typed. A merged one finds the node that it went into."""
        return self.network.numbers([self.aliases.get(each, each) for each in cleaned(ids)])

    def found(self, ids: Sequence[str]) -> Array:
        """The numbers of IDs that must all be here."""
        numbers = self.numbers(ids)
        if (numbers < 0).any():
            where = "the part in focus" if self.outer else "the network"
            missing = ids[int((numbers < 0).argmax())]
            raise DataError(f"There is no node {missing!r} in {where}. IDs must match exactly.")
        return numbers
