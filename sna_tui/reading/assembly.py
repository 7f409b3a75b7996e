"""The links of all inputs put together as one Network."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.reading import limits, pairs
from sna_tui.reading.cells.ids import Nodes
from sna_tui.reading.cells.times import TIME
from sna_tui.reading.pairs import FIRST, LAST, ROWS, SOURCE, TARGET, Batch, Pairs


class Assembly:
    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self.one_way, self.mutual = Pairs(), Pairs()
        self._unlinked = [np.zeros(0, np.int32)]

    def add(self, batch: Batch, mutual: Array | bool, share_read: float) -> None:
        if isinstance(mutual, bool):
            (self.mutual if mutual else self.one_way).add(batch)
        else:
            self.mutual.add(pairs.selected(batch, mutual))
            self.one_way.add(pairs.selected(batch, ~mutual))
        limits.check_memory(
            self.one_way.distinct + self.mutual.distinct, self._nodes.count, share_read
        )

    def keep(self, codes: Array) -> None:
        """These nodes belong to the network even without a link."""
        if len(codes):
            self._unlinked.append(np.unique(codes))

    def ends(self, side: tuple[str, int]) -> Array:
        """For each code, whether it is that end of any link."""
        found = np.zeros(self._nodes.count, bool)
        for batch in self.one_way.batches + self.mutual.batches:
            found[batch[side].astype(np.intp)] = True
        return found

    def number_nodes(self) -> tuple[pl.Series, Array]:
        """The sorted IDs, and each code's place among them: -1 for a code that is no node."""
        present = self.ends(SOURCE) | self.ends(TARGET)
        present[np.concatenate(self._unlinked)] = True
        codes = np.flatnonzero(present)
        codes = codes[self._nodes.ids().gather(codes).arg_sort().to_numpy()]
        number_of_code = np.full(len(present), -1, np.int32)
        number_of_code[codes] = np.arange(len(codes))
        return self._nodes.ids().gather(codes), number_of_code

    def edges(
        self,
        number_of_code: Array,
        directed: bool,
        unweighted: bool,
        layers: Sequence[str],
        job: Job,
    ) -> pl.DataFrame:
        """The edge table of the Network. This uses up the links."""
        batches = self.one_way.batches + self.mutual.batches
        for batch in batches:
            job.step()
            ones, others = number_of_code.take(batch[SOURCE]), number_of_code.take(batch[TARGET])
            if not directed:
                ones, others = np.minimum(ones, others), np.maximum(ones, others)
            batch[SOURCE], batch[TARGET] = ones, others
        if directed:
            batches += map(_way_back, self.mutual.batches)
        reduced = pairs.reduced(batches)
        job.step()
        limits.check_memory(len(reduced[SOURCE]), self._nodes.count)
        return _edges(reduced, unweighted, layers)


def _way_back(batch: Batch) -> Batch:
    back = pairs.selected(batch, batch[SOURCE] != batch[TARGET])
    back[SOURCE], back[TARGET] = back[TARGET], back[SOURCE]
    return back


def _edges(batch: Batch, unweighted: bool, layers: Sequence[str]) -> pl.DataFrame:
    weights = np.ones(len(batch[SOURCE])) if unweighted else pairs.weights_of(batch)
    with np.errstate(over="ignore"):
        if not np.isfinite(weights.sum()):
            raise DataError("The weights add up to more than a number can hold. Scale them down.")
    rows = batch[ROWS].astype(np.uint32, copy=False)
    edges = pl.DataFrame(
        {"source": batch[SOURCE], "target": batch[TARGET], "weight": weights, "rows": rows}
    )
    if FIRST in batch:
        untimed = pl.Series(batch[LAST] == pairs.NEVER)
        edges = edges.with_columns(
            pl.Series(name[0], batch[name]).set(untimed, None).cast(TIME) for name in (FIRST, LAST)
        )
    if layers:
        edges = edges.with_columns(layers=_layer_names(batch, layers))
    return edges


def _layer_names(batch: Batch, layers: Sequence[str]) -> pl.Series:
    """Spell out each combination of layers once, and not once an edge."""
    parts = {str(name): column for name, column in batch.items() if name[0] == "layers"}
    if not parts:
        return pl.Series(dtype=pl.String)
    bits = pl.DataFrame(parts).with_row_index()
    examples = bits.unique(list(parts))
    shown = pairs.selected(batch, examples["index"].to_numpy())
    names = (
        pl.when(pl.Series(pairs.in_layer(shown, layer))).then(pl.lit(name))
        for layer, name in enumerate(layers)
    )
    spelled = examples.with_columns(layers=pl.concat_str(names, separator="|", ignore_nulls=True))
    return bits.join(spelled, on=list(parts), how="left", maintain_order="left")["layers"]
