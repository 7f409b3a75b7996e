"""Filtering, searching, sorting and cutting a table. It yields row numbers and copies no cells."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import polars as pl

from sna_tui.analysis.scope import Scope
from sna_tui.errors import UsageError
from sna_tui.network import Array
from sna_tui.recipe.selection import Selection
from sna_tui.text import suggestion

_CONDITION = re.compile(
    r"""^[(\s]*(not\s+)?[\w"].*?([<>=]|\s(in\s*\(|is\s+(not\s+)?(null|true|false)|i?like\s+'|between\s))""",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Table:
    """Its rows stand in the order that breaks ties."""

    frame: pl.DataFrame
    sort: str | None = None
    """The default sort column."""
    keep: Array | None = None
    """A mask of the rows that the selection is about."""
    unused: tuple[str, ...] = ()
    """Columns that filters may name, but that hold nothing yet."""
    communities: Array | None = None
    uncounted: Array | None = None
    """A mask of the rows that do not use up `top`."""
    scope: Scope | None = None
    lasting: Mapping[str, Hashable] = field(default_factory=dict)
    """The columns whose order the scope may keep, each with the result that it is from."""
    numbered: Mapping[str, Array] = field(default_factory=dict)
    """ID columns as node numbers, which sort and search many times faster than their text. The
    frame may hold just the numbers, so cells are read through `take`."""
    remark: str = ""
    """A sentence that belongs with the table."""

    def take(self, rows: Array | slice, columns: Sequence[str] | None = None) -> pl.DataFrame:
        frame = (self.frame if columns is None else self.frame[list(columns)])[rows]
        bare = [name for name in self.numbered if frame.schema.get(name) == pl.Int32]
        if not (bare and self.scope):
            return frame
        return frame.with_columns(self.scope.network.ids.gather(frame[n]).alias(n) for n in bare)

    @cached_property
    def schema(self) -> pl.Schema:
        return self.take(slice(0)).schema

    def column(self, name: str, option: str) -> str:
        """The column that a user means, in any letter case and with or without its prefix."""
        columns = self.frame.columns
        loose = {each.lower(): each for each in columns}
        plain = name.lower().replace("-", "_")
        for candidate in (name.lower(), f"r_{plain}", f"c_{plain}", f"a_{plain}"):
            if candidate in loose:
                return name if name in columns else loose[candidate]
        raise UsageError(f"{option}: there is no column {name!r}. {suggestion(name, columns)}")

    def order(self, selection: Selection) -> tuple[str | None, bool]:
        """The sort column, and whether it rises."""
        column = self.column(selection.sort, "--sort") if selection.sort else self.sort
        if selection.ascending is not None or column is None:
            return column, selection.ascending is not False
        is_amount = self.schema[column].is_numeric() or self.schema[column] == pl.Boolean
        is_place = column.startswith("C_") or column in ("community", "clique", "line", "hops")
        return column, is_place or not is_amount

    def shown(self, selection: Selection) -> list[str]:
        hidden = {*self.unused, *(self.column(name, "--hide") for name in selection.hidden)}
        return [name for name in self.frame.columns if name not in hidden]


def selected(table: Table, selection: Selection) -> Array:
    """The numbers of the selected rows, in their order."""
    masks = [meeting(table, text) for text in selection.filters]
    if table.keep is not None:
        masks.append(table.keep)
    rows = _sorted_rows(table, *table.order(selection))
    if masks:
        rows = rows[np.logical_and.reduce(masks)[rows]]
    if selection.rows:
        if not 1 <= min(selection.rows) <= max(selection.rows) <= len(rows):
            raise UsageError(f"--rows: the table has {len(rows):,} rows, numbered from 1.")
        rows = rows[np.unique(selection.rows) - 1]
    if selection.per_community and table.communities is not None:
        rows = _first(table, rows, selection.per_community, table.communities[rows])
    if selection.top:
        rows = _first(table, rows, selection.top)
    return rows


def _sorted_rows(table: Table, column: str | None, ascending: bool) -> Array:
    if column is None:
        return np.arange(table.frame.height)
    key = pl.Series(table.numbered[column]) if column in table.numbered else table.frame[column]
    work = partial(stable_order, key, ascending)
    if table.scope and column in table.lasting:
        return table.scope.remember(("order", table.lasting[column], column, ascending), work)
    return work()


def stable_order(key: pl.Series, ascending: bool) -> Array:
    """Ties keep their order, and empty cells come last."""
    if key.dtype not in (pl.Float64, pl.Int32) or key.has_nulls():
        order = pl.arg_sort_by("k", descending=not ascending, nulls_last=True, maintain_order=True)
        return key.to_frame("k").select(order).to_series().to_numpy()
    # Twice as fast for scores: NumPy sorts plain integers with vector instructions. So sort each
    # number's leading bits with its row packed below them, then mend the few near ties.
    values = key.to_numpy() * (1.0 if ascending else -1.0) + 0.0
    row_bits = (1 << len(values).bit_length()) - 1
    packed = values.view(np.int64)
    packed = (packed ^ ((packed >> 63) & np.int64(2**63 - 1))) & ~row_bits
    packed |= np.arange(len(values))
    packed.sort()
    rows = (packed & row_bits).astype(np.int32)
    nearly = values[rows]
    return rows if (nearly[1:] >= nearly[:-1]).all() else rows[np.argsort(nearly, kind="stable")]


def _first(table: Table, rows: Array, count: int, groups: Array | None = None) -> Array:
    """The rows up to the count-th that counts, of all or of each group."""
    if groups is None:
        rows = rows[: count + (0 if table.uncounted is None else int(table.uncounted.sum()))]
    counts = np.ones(len(rows), bool) if table.uncounted is None else ~table.uncounted[rows]
    if groups is None:
        return rows[np.cumsum(counts) - counts < min(count, len(rows))]
    before = pl.col("counts").cum_sum().over("group") - pl.col("counts")
    frame = pl.DataFrame({"counts": counts.astype(np.int64), "group": groups})
    return rows[frame.select(before < min(count, len(rows))).to_series().to_numpy()]


def meeting(table: Table, text: str) -> Array:
    """The mask of a filter: a SQL condition on the columns, or else a text to look for."""
    frame = table.frame
    switch = text.strip().removeprefix("not ").removeprefix("NOT ")
    if not (_CONDITION.match(text) or frame.schema.get(switch) == pl.Boolean):
        return holding(table, text, frame.columns)
    try:
        condition = pl.sql_expr(text)
        names_ids = not table.numbered.keys().isdisjoint(condition.meta.root_names())
        cells = table.take(slice(None)) if names_ids else frame
        mask = cells.with_columns(condition.alias("\0"))["\0"]
        if mask.dtype == pl.Boolean:
            return mask.fill_null(False).to_numpy()
        cause = "it is not true or false"
    except pl.exceptions.PolarsError as error:
        cause = str(error).partition("\n")[0].partition("; valid columns")[0]
    raise UsageError(
        f"Cannot filter by {text!r}: {cause}. Write a condition such as "
        f"R_pagerank > 0.001 or node like '08%', on: {', '.join(frame.columns[:20])}."
    )


def holding(table: Table, text: str, columns: Sequence[str]) -> Array:
    """The mask of the rows with this text, in any letter case, in a text column."""

    def has(lowered: pl.Series) -> Array:
        found = pl.first().str.contains(text.lower(), literal=True).fill_null(False)
        return (
            lowered.to_frame()
            .lazy()
            .select(found)
            .collect(engine="streaming")
            .to_series()
            .to_numpy()
        )

    mask = np.zeros(table.frame.height, bool)
    in_ids = has(table.scope.lowered_ids) if table.scope else None
    for name in columns:
        if in_ids is not None and name in table.numbered:
            mask |= in_ids[table.numbered[name]]
        elif table.frame.schema[name] == pl.String and name not in table.unused:
            filled = table.frame[name].is_not_null().arg_true()
            mask[filled.to_numpy()] |= has(table.frame[name].drop_nulls().str.to_lowercase())
    return mask
