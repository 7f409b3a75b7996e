"""A column of weights: numbers, strength words, or both."""

import math
from collections.abc import Sequence

import numpy as np
import polars as pl

from sna_tui.errors import UsageError
from sna_tui.network import Array
from sna_tui.reading.cells.numbers import NumberColumn, word_numbers
from sna_tui.reading.table import Table


class WeightColumn:
    def __init__(
        self,
        table: Table,
        column: str,
        weight_map: Sequence[tuple[str, float]],
        decimal: str | None,
    ) -> None:
        for word, value in weight_map:
            if not (math.isfinite(value) and value >= 0):
                raise UsageError(f"--weight-map gives {word} the weight {value}. Use 0 or more.")
        self.column = column
        self._words = [word.strip() for word, _ in weight_map]
        # The last value is for the word number -1.
        self._values = np.array([*(value for _, value in weight_map), np.nan])
        self._numbers = NumberColumn(table, column, decimal)
        self._expects_words = bool((word_numbers(table.sample[column], self._words) >= 0).any())

    def read(self, cells: pl.Series) -> tuple[Array, Array | None]:
        """The weights, with NaN for a cell that gives none; and the number of each cell's word."""
        if self._expects_words:
            words = word_numbers(cells, self._words)
            weights = self._values.take(words)
            if len(rest := np.flatnonzero(words < 0)):
                weights[rest] = self._numbers.read(cells.gather(rest)).to_numpy()
            return weights, words
        weights = self._numbers.read(cells).to_numpy(writable=True)
        if not len(rest := np.flatnonzero(np.isnan(weights))):
            return weights, None
        words = np.full(len(cells), -1, np.int16)
        words[rest] = word_numbers(cells.gather(rest), self._words)
        weights[rest] = self._values.take(words[rest])
        return weights, words

    def complaint(self, cell: str, weight: float) -> str:
        """Why a cell gives no usable weight, and the way on."""
        if weight < 0:
            return (
                f"has the negative weight {cell} in {self.column}, but a weight is a strength. "
                f"Give --unweighted or --weight none, keep the positive rows with --where "
                f'"{self.column if self.column.isidentifier() else f"`{self.column}`"} > 0"'
            )
        if math.isinf(weight) or cell.lower().lstrip("+-") in ("nan", "inf", "infinity"):
            return f"has the weight {cell} in {self.column}, which is not finite. Correct it"
        if any(map(str.isdigit, cell)):
            return (
                f'has the weight "{cell}" in {self.column}, which is not a number with the decimal '
                f'mark "{self._numbers.mark}". Correct it, give --decimal or --weight'
            )
        return (
            f'has the unknown strength "{cell}" in {self.column}. The known words are '
            f"{', '.join(self._words)}. Give it a number with --weight-map, give --weight"
        )
