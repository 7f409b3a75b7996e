"""What every format is turned into: rows that come in chunks, and what the file declares."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from sna_tui.errors import DataError, UsageError
from sna_tui.network import Array
from sna_tui.text import suggestion

CHUNK_ROWS = 250_000
SAMPLE_ROWS = 300


@dataclass(frozen=True)
class Chunk:
    """Some rows of a table. Cells are text, unless the format has types of its own."""

    cells: pl.DataFrame
    lines: Array
    share_read: float
    faults: dict[int, str] = field(default_factory=dict)
    """What is wrong with each line that could not be cut into cells."""

    def text(self, column: str) -> pl.Series:
        return as_text(self.cells[column])

    def without_blank_rows(self) -> "Chunk":
        # Text that is empty or starts with a space sorts before "!".
        blankish = self.cells.to_series(0) < "!"
        if not (blankish.has_nulls() or blankish.any()):
            return self
        suspects = blankish.fill_null(True).arg_true()
        filled = pl.any_horizontal(pl.all().str.strip_chars() != "").fill_null(False)
        keep = np.ones(self.cells.height, bool)
        keep[suspects.to_numpy()] = self.cells[suspects].select(filled).to_series().to_numpy()
        keep |= np.isin(self.lines, list(self.faults))
        return replace(self, cells=self.cells.filter(keep), lines=self.lines[keep])


@dataclass(frozen=True)
class Roles:
    """The columns that play each part."""

    source: str | None = None
    target: str | None = None
    weight: str | None = None
    time: str | None = None


@dataclass(frozen=True)
class Declared:
    """What a file says about itself."""

    by: str = "the file"
    roles: Roles | None = None
    directed: bool | None = None
    symmetric: bool = False
    """Each link stands for both directions, even when the user asks for a directed network."""
    nodes: pl.DataFrame | None = None
    """IDs in the first column, then attributes."""
    nodes_stand_alone: bool = True
    """Whether a listed node without links belongs to the network."""
    hidden: tuple[str, tuple[str, ...]] | None = None
    """A column, and its values that mark a row to be left out."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    chunks: Callable[[Collection[str] | None], Iterator[Chunk]]
    """Reads from the start. It may leave out the columns that are not named."""
    header: bool | None = True
    """None when the first row is read as data and yet may be a header."""
    separator: str | None = None
    """Empty for a sheet, and None for a format that only programs write."""
    unit: str = "line"
    notes: tuple[str, ...] = ()
    declared: Declared = Declared()

    @cached_property
    def sample(self) -> pl.DataFrame:
        """The first readable rows, as trimmed text with None for an empty cell."""
        chunk = next((chunk for chunk in self.chunks(None) if chunk.cells.height), None)
        if chunk is None:
            return pl.DataFrame(schema=dict.fromkeys(self.columns, pl.String))
        readable = ~np.isin(chunk.lines[:SAMPLE_ROWS], list(chunk.faults))
        rows = frame_as_text(chunk.cells.head(SAMPLE_ROWS).filter(readable))
        return rows.select(pl.all().str.strip_chars().replace("", None))

    def values(self, column: str) -> Iterator[pl.Series]:
        """A column as text, for a search that mostly ends in the sample."""
        yield self.sample[column]
        for chunk in self.chunks([column]):
            yield chunk.text(column)

    def find(self, wanted: str, option: str) -> str:
        """The column that the user means by a name in any letter case, or by a position from 1."""
        folded = [name.casefold() for name in self.columns]
        plain = " ".join(wanted.split()).casefold()
        if wanted in self.columns:
            return wanted
        if plain in folded:
            return self.columns[folded.index(plain)]
        if re.fullmatch(r"[0-9]{1,6}", plain) and 1 <= int(plain) <= len(self.columns):
            return self.columns[int(plain) - 1]
        way_on = suggestion(wanted, self.columns[:50])
        raise UsageError(f"{option} {wanted}: {self.name} has no such column. {way_on}")

    def place(self, line: int) -> str:
        return f"{self.name}, {self.unit} {line:,}"

    def check_readable(self, chunk: Chunk) -> None:
        for line, fault in chunk.faults.items():
            raise DataError(f"{self.place(line)} {fault}. Correct it.")

    def whole(self) -> pl.DataFrame:
        """Every row as text, for the small tables in which no row may be lost."""
        frames = [self.sample.clear()]
        for chunk in self.chunks(None):
            self.check_readable(chunk)
            frames.append(frame_as_text(chunk.cells))
        return pl.concat(frames)


def chunks_of(
    frame: pl.DataFrame, lines: Array | None = None
) -> Callable[[Collection[str] | None], Iterator[Chunk]]:
    """The chunks of a table that is in memory. Rows count from 1 unless lines are given."""
    numbers = np.arange(1, frame.height + 1) if lines is None else lines

    def chunks(_columns: Collection[str] | None) -> Iterator[Chunk]:
        for start in range(0, frame.height, CHUNK_ROWS):
            end = min(start + CHUNK_ROWS, frame.height)
            yield Chunk(frame[start:end], numbers[start:end], end / frame.height)

    return chunks


def as_text(cells: pl.Series) -> pl.Series:
    """Typed cells as a person would write them: the float 7.0 was the ID 7."""
    if cells.dtype == pl.String:
        return cells
    if cells.dtype.is_float():
        return cells.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if cells.dtype == pl.Datetime:
        return cells.cast(pl.String).str.replace(r"\.0+($|[+-])", "$1")
    if cells.dtype == pl.Duration:
        return cells.dt.to_string()
    if cells.dtype == pl.Binary:
        try:
            return cells.cast(pl.String)
        except pl.exceptions.PolarsError:
            return cells.bin.encode("hex")
    if cells.dtype.is_nested() or cells.dtype == pl.Object:
        return pl.Series(cells.name, [_written(value) for value in cells.to_list()], pl.String)
    return cells.cast(pl.String)


def frame_as_text(frame: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame([as_text(column) for column in frame])


def unique_names(names: Iterable[str], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """Give a name to each column that has none, and a number to each that repeats one."""
    seen, unique = set(taken), []
    for place, given in enumerate(names, 1):
        stem = " ".join(given.split()) or f"column_{place}"
        # Polars would take these two for patterns.
        stem = stem.lstrip("^") if stem.endswith("$") else stem.replace("*", "star", stem == "*")
        name = stem if stem not in seen else f"{stem}_{place}"
        while name in seen:
            name += "_"
        seen.add(name)
        unique.append(name)
    return tuple(unique)


def _written(value: object) -> str | None:
    if isinstance(value, list):
        return ", ".join(str(item) for item in value if item is not None)
    return None if value is None else str(value)
