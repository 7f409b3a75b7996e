"""Filtering, searching, sorting and cutting a table. It yields row numbers and copies no cells."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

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
    ids: pl.Series | None = None
    numbered: Mapping[str, Array] = field(default_factory=dict)
    """ID columns as places in `ids`, which sort and search many times faster than their text."""
    remark: str = ""
    """A sentence that belongs with the table."""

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
        is_amount = self.frame[column].dtype.is_numeric() or self.frame[column].dtype == pl.Boolean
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
    rows = np.flatnonzero(np.all(masks, axis=0)) if masks else np.arange(table.frame.height)
    column, ascending = table.order(selection)
    if column:
        key = pl.Series(table.numbered[column]) if column in table.numbered else table.frame[column]
        rows = rows[_stable_order(key.gather(rows) if masks else key, ascending)]
    if selection.rows:
        if not 1 <= min(selection.rows) <= max(selection.rows) <= len(rows):
            raise UsageError(f"--rows: the table has {len(rows):,} rows, numbered from 1.")
        rows = rows[np.unique(selection.rows) - 1]
    if selection.per_community and table.communities is not None:
        rows = _first(table, rows, selection.per_community, table.communities[rows])
    if selection.top:
        rows = _first(table, rows, selection.top)
    return rows


def _stable_order(key: pl.Series, ascending: bool) -> Array:
    order = pl.arg_sort_by("key", descending=not ascending, nulls_last=True, maintain_order=True)
    return key.to_frame("key").select(order).to_series().to_numpy()


def _first(table: Table, rows: Array, count: int, groups: Array | None = None) -> Array:
    """The rows up to the count-th that counts, of all or of each group."""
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
        mask = frame.with_columns(pl.sql_expr(text).alias("\0"))["\0"]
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
    pattern = "(?i)" + pl.escape_regex(text)

    def has(values: pl.Series) -> Array:
        return values.str.contains(pattern).fill_null(False).to_numpy()

    mask = np.zeros(table.frame.height, bool)
    in_ids = None if table.ids is None else has(table.ids)
    for name in columns:
        if in_ids is not None and name in table.numbered:
            mask |= in_ids[table.numbered[name]]
        elif table.frame.schema[name] == pl.String and name not in table.unused:
            mask |= has(table.frame[name])
    return mask
