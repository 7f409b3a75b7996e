"""Typed rows for other programs: Parquet, JSON and JSON Lines."""

from io import BytesIO
from typing import BinaryIO

import polars as pl

from sna_tui.export.cells import flat_column, pour
from sna_tui.export.handover import Handover

# Left to itself, Polars cuts row groups where its threads happened to cut the table.
_ROW_GROUP = 250_000


def write_parquet(handover: Handover, stream: BinaryIO) -> list[str]:
    # The codes of a Categorical depend on what else the process has read.
    table = pl.DataFrame(
        [c.cast(pl.String) if c.dtype == pl.Categorical else c for c in handover.table]
    )
    buffer = BytesIO()
    table.rechunk().write_parquet(buffer, row_group_size=_ROW_GROUP)
    stream.write(buffer.getvalue())
    return []


def write_jsonl(handover: Handover, stream: BinaryIO) -> list[str]:
    pour(_for_json(handover.table), stream, pl.DataFrame.write_ndjson)
    return []


def write_json(handover: Handover, stream: BinaryIO) -> list[str]:
    """An array with one row a line, so that it can be read and compared by eye."""

    def with_commas(rows: pl.DataFrame, buffer: BytesIO) -> None:
        buffer.write(rows.write_ndjson().encode().replace(b"\n", b",\n"))

    table = _for_json(handover.table)
    stream.write(b"[\n")
    pour(table.head(-1), stream, with_commas)
    pour(table.tail(1), stream, pl.DataFrame.write_ndjson)
    stream.write(b"]\n")
    return []


def _for_json(table: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame([c if c.dtype.is_nested() else flat_column(c) for c in table])
