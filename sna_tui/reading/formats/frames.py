"""Tables whose columns have types: Parquet files and folders, and data frames in memory."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from sna_tui.errors import DataError, UsageError
from sna_tui.reading import limits
from sna_tui.reading.source import Source
from sna_tui.reading.table import CHUNK_ROWS, SAMPLE_ROWS, Chunk, Table, chunks_of, unique_names


def open_frame(data: Any, name: str) -> Table:
    try:
        if hasattr(data, "iloc"):  # Polars needs pyarrow for the text columns of pandas
            data = {
                str(label): cells.astype(object).where(cells.notna(), None).tolist()
                if cells.dtype.kind == "O" or not isinstance(cells.dtype, np.dtype)
                else pl.Series(cells.to_numpy(), nan_to_null=True)
                for label, cells in data.items()
            }
        by_rows = isinstance(data, list | tuple) and data and isinstance(data[0], list | tuple)
        frame = data.collect() if isinstance(data, pl.LazyFrame) else data
        frame = pl.DataFrame(
            frame, orient="row" if by_rows else None, strict=False, infer_schema_length=None
        )
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise UsageError(f"Cannot read a {type(data).__name__} as a table: {error}") from error
    if not frame.width:
        raise DataError(f"{name} is empty. Give a table with one row a link.")
    numbered = [given.removeprefix("column_") for given in frame.columns]
    header = numbered != [str(place) for place in range(frame.width)]
    frame.columns = list(unique_names(given if header else "" for given in frame.columns))
    return Table(name, tuple(frame.columns), chunks_of(frame), header, unit="row")


def open_parquet(source: Source) -> Table:
    in_folder = source.on_disk and source.path.is_dir()
    parts = _parts(source.path) if in_folder else []
    where = [part.path.absolute() for part in parts] or (
        source.path.absolute() if source.on_disk and not source.packed else source.whole()
    )
    with _reporting(source.name):
        rows = pl.scan_parquet(where, glob=False, low_memory=True)
        if in_folder and any("=" in str(part.path.relative_to(source.path)) for part in parts):
            rows = pl.scan_parquet(where, glob=False, low_memory=True, hive_partitioning=True)
        stored = rows.collect_schema().names()
        limits.check_columns(source.name, len(stored))
        total = rows.select(pl.len()).collect().item()
    if not stored:
        raise DataError(f"{source.name} is empty. Give a file with one row a link.")
    columns = unique_names(stored)

    def chunks(wanted: Collection[str] | None) -> Iterator[Chunk]:
        for each in parts or [source]:
            each.check_unchanged()
        chosen = rows.select(
            pl.nth(place).alias(name)
            for place, name in enumerate(columns)
            if wanted is None or name in wanted
        )
        with _reporting(source.name):
            # A sample takes only the first chunk, and should not start the whole stream.
            first = chosen.head(SAMPLE_ROWS).collect()
            yield _chunk(first, 0, total)
            done = first.height
            if done < total:
                for cells in chosen.slice(done).collect_batches(chunk_size=CHUNK_ROWS):
                    yield _chunk(cells, done, total)
                    done += cells.height

    return Table(source.name, columns, chunks, unit="row")


def _chunk(cells: pl.DataFrame, done: int, total: int) -> Chunk:
    end = done + cells.height
    return Chunk(cells, np.arange(done + 1, end + 1), end / max(total, 1))


def _parts(folder: Path) -> list[Source]:
    """The data files, without Spark's markers, checksums and unfinished work."""
    parts = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if "=" in name and name[0] != ".")
        for name in sorted(name for name in files if name[0] not in "._"):
            part = Source(str(Path(parent, name)))
            if part.head().startswith(b"PAR1"):
                parts.append(part)
            elif name.lower().endswith(".parquet"):
                raise DataError(f"{part.path} is empty or not Parquet. Copy or export it again.")
    if (folder / "_delta_log").is_dir():
        raise DataError(
            f"{folder} is a Delta table, whose files include deleted rows. Write it out as Parquet."
        )
    if not parts:
        raise DataError(f"{folder} is a folder without Parquet files. Name a file in it.")
    return parts


@contextmanager
def _reporting(name: str) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).split("\n")[0].rstrip(".")[:200]
        raise DataError(
            f"Cannot read {name} as Parquet: {cause}. Copy or export it again."
        ) from error
