"""The maximal cliques that were found, and the questions that can be asked of them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from sna_tui.algorithms.arrays import running_total
from sna_tui.errors import UsageError
from sna_tui.network import Array

_NAMED = 8


@dataclass(frozen=True, eq=False)
class Cliques:
    """Numbered from 1 by falling size, ties by their members' IDs. They are sorted on first use."""

    ids: pl.Series
    counts: Array
    """For each node, the number of its cliques."""
    _members: Array
    _sizes: Array

    def table(self) -> pl.DataFrame:
        """One row for each member of each clique."""
        sizes = np.diff(self._starts).astype(np.int32)
        return pl.DataFrame(
            {
                "clique": np.repeat(np.arange(1, len(sizes) + 1, dtype=np.int32), sizes),
                "size": np.repeat(sizes, sizes),
                "node": self.ids.gather(self._sorted),
            }
        )

    def overview(self, scores: Array | None) -> pl.DataFrame:
        """One row a clique. Its leader has the highest score, or else is in most cliques."""
        scores = np.asarray(self.counts if scores is None else scores, float)
        scores = np.nan_to_num(scores, nan=-np.inf)
        schema = {"size": pl.Int32, "leader": pl.String, "members": pl.String}
        frames = [pl.DataFrame(schema=schema)]
        for block in self._blocks():
            count, size = block.shape
            leaders = block[np.arange(count), scores[block].argmax(axis=1)]
            names = [pl.lit(self.ids.gather(column)) for column in block.T[:_NAMED]]
            more = [pl.lit(f"and {size - _NAMED} more")] * (size > _NAMED)
            frames.append(
                pl.select(
                    size=pl.lit(size, pl.Int32),
                    leader=self.ids.gather(leaders),
                    members=pl.concat_str(*names, *more, separator=", "),
                )
            )
        return pl.concat(frames).with_row_index("clique", 1).cast({"clique": pl.Int32})

    def members(self, clique: int) -> Array:
        """Its node numbers, ascending."""
        if not 1 <= clique <= len(self._sizes):
            raise UsageError(f"There is no clique {clique}: {len(self._sizes):,} were found.")
        return self._sorted[self._starts[clique - 1] : self._starts[clique]]

    def of_node(self, node: int) -> Array:
        """The numbers of its cliques, ascending."""
        return np.searchsorted(self._starts, np.flatnonzero(self._sorted == node), "right")

    def sharing(self, clique: int) -> pl.DataFrame:
        """The other cliques that share members with it, those that share most first."""
        inside = np.zeros(len(self.ids), np.bool_)
        inside[self.members(clique)] = True
        shared = np.add.reduceat(inside[self._sorted], self._starts[:-1], dtype=np.int32)
        shared[clique - 1] = 0
        others = np.flatnonzero(shared)
        sizes = self._starts[others + 1] - self._starts[others]
        table = pl.DataFrame({"clique": others + 1, "size": sizes, "shared": shared[others]})
        return table.cast(pl.Int32).sort("shared", descending=True, maintain_order=True)

    @cached_property
    def _starts(self) -> Array:
        return running_total(np.sort(self._sizes)[::-1])

    @cached_property
    def _sorted(self) -> Array:
        firsts = running_total(self._sizes)[:-1]
        blocks = [self._members[:0]]
        for size in np.flatnonzero(np.bincount(self._sizes))[::-1]:
            block = np.sort(self._members[firsts[self._sizes == size, None] + np.arange(size)])
            # As big-endian bytes, rows compare member by member.
            keys = block.astype(">i4").view(f"S{4 * size}").ravel()
            blocks.append(block[np.argsort(keys)].ravel())
        return np.concatenate(blocks)

    def _blocks(self) -> list[Array]:
        """The members as one matrix for each size, with a row for each clique."""
        sizes, counts = (found[::-1] for found in np.unique(self._sizes, return_counts=True))
        parts = np.split(self._sorted, np.cumsum(sizes * counts))
        return [part.reshape(-1, size) for part, size in zip(parts[:-1], sizes, strict=True)]
