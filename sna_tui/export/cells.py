"""What the writers of tables share."""

from collections.abc import Callable
from io import BytesIO
from typing import BinaryIO

import polars as pl

_SLICE_ROWS = 100_000


def flat(table: pl.DataFrame) -> pl.DataFrame:
    """Only text, numbers and booleans: times become ISO 8601, and lists are joined."""
    return pl.DataFrame([flat_column(column) for column in table])


def flat_column(column: pl.Series) -> pl.Series:
    kind = column.dtype
    if kind.is_numeric() or kind in (pl.String, pl.Boolean):
        return column
    if isinstance(kind, pl.Datetime):
        return column.dt.to_string("%Y-%m-%dT%H:%M:%S%.f" + ("%:z" if kind.time_zone else ""))
    if kind.is_temporal():
        return column.dt.to_string("iso")
    if isinstance(kind, pl.List | pl.Array) and not kind.inner.is_nested():
        return column.cast(pl.List(pl.String)).list.join(", ")
    if kind.is_nested() or kind in (pl.Binary, pl.Object):
        values = [None if value is None else str(value) for value in column.to_list()]
        return pl.Series(column.name, values, pl.String)
    return column.cast(pl.String)


def pour(
    table: pl.DataFrame, stream: BinaryIO, encode: Callable[[pl.DataFrame, BytesIO], object]
) -> None:
    """Encode a slice at a time, in bounded memory.

    Polars never gets the stream itself, because it reports a closed pipe as some other error.
    """
    for rows in table.iter_slices(_SLICE_ROWS):
        buffer = BytesIO()
        encode(rows, buffer)
        stream.write(buffer.getvalue())
