"""Lines of delimited text cut into cells: by Polars, or line by line where they are irregular."""

import csv
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import limits
from sna_tui.reading.source import Block, count_of
from sna_tui.reading.table import Chunk

SPACES = " "
"""As a separator, any run of spaces and tabs."""
WHOLE_LINE = "\x1f"
"""A separator that text does not hold."""

_MOST_LINES_A_CELL = 2_000
_LONG_CELL = f"has a cell over the limit of {limits.size(limits.CELL_BYTES)}"


class Record(NamedTuple):
    start: int
    end: int
    cells: list[str]
    fault: str | None = None


def records(lines: Sequence[str], separator: str, more: bool = False) -> Iterator[Record]:
    """The records in the lines. With `more` to come, stop before one that is still open."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.LINE_BYTES))
    start = 0
    while start < len(lines):
        line = lines[start]
        if '"' not in line:
            cells = (
                line.replace("\t", " ").split(" ") if separator == SPACES else line.split(separator)
            )
            record = Record(
                start, start + 1, list(filter(None, cells)) if separator == SPACES else cells
            )
        elif (quoted := _quoted_record(lines, start, separator, more)) is None:
            return
        else:
            record = quoted
        yield record
        start = record.end


def _quoted_record(lines: Sequence[str], start: int, separator: str, more: bool) -> Record | None:
    def reader(count: int, strict: bool) -> "csv._reader":  # type: ignore[name-defined]
        following = (lines[n] for n in range(start, min(start + count, len(lines))))
        if separator == SPACES:
            following = (line.replace("\t", " ").strip(" ") for line in following)
        ended = (line + "\n" for line in following)
        return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)

    cells = next(reader(1, strict=False))
    if not cells[-1].endswith("\n"):
        return Record(start, start + 1, cells)
    # Only well-formed quotes may span lines, or one stray quote would swallow rows.
    spanning = reader(_MOST_LINES_A_CELL, strict=True)
    try:
        cells = next(spanning)
    except csv.Error as error:
        cut_by_block = more and len(lines) - start < _MOST_LINES_A_CELL
        if cut_by_block and "end of data" in str(error):
            return None
        return Record(start, start + 1, [lines[start]], "has a quote that is never closed")
    return Record(start, start + spanning.line_num, cells)


def lines_of(data: bytes) -> list[str]:
    return data.decode().replace("\r\n", "\n").split("\n")[:-1]


class Cutter:
    """Turns the blocks of one file into chunks."""

    def __init__(self, name: str, columns: Sequence[str], separator: str, spare: int) -> None:
        """`spare` cells may follow the columns, if they are empty."""
        self._name, self._columns, self._separator = name, list(columns), separator
        self._schema = {str(place): pl.String for place in range(len(columns) + spare)}
        # Polars takes the width from the first line, and an archive from the first bytes.
        self._heading = (separator.join(self._schema) + "\n").encode()

    def chunks(self, blocks: Iterator[Block]) -> Iterator[Chunk]:
        rest = Block(b"", 0, 0, 0.0)
        for block in blocks:
            if rest.data:
                count = rest.line_count + block.line_count
                block = Block(rest.data + block.data, rest.first_line, count, block.share_read)
            # Short rows are filled up, which under a very wide header could exhaust memory.
            if block.line_count * len(self._schema) > 4 * len(block.data) + 10_000_000:
                raise DataError(
                    f"{self._name} has {len(self._columns):,} columns, but its rows from line "
                    f"{block.first_line:,} have far fewer cells. Check its first line."
                )
            closed, rest = _split(block, _open_lines(block.data))
            chunk = self._regular(closed)
            if chunk is None:
                chunk, rest = self._irregular(block, more=len(rest.data) < limits.LINE_BYTES)
            yield chunk.without_blank_rows()
        if rest.data:
            yield self._irregular(rest, more=False)[0].without_blank_rows()

    def _regular(self, block: Block) -> Chunk | None:
        cells = self._cut_by_polars(block.data)
        width = len(self._columns)
        if cells is None or any(spare.count() for spare in cells[:, width:]):
            return None
        lines = np.arange(block.first_line, block.first_line + cells.height)
        if cells.height != block.line_count:
            breaks = pl.sum_horizontal(pl.all().str.count_matches("\n", literal=True))
            spans = cells.select(breaks).to_series().to_numpy().astype(np.int64)
            if cells.height + spans.sum() != block.line_count or _has_long_cell(cells):
                return None
            lines += np.cumsum(spans) - spans
            if b"\r" in block.data:
                cells = cells.select(pl.all().str.replace_all("\r\n", "\n", literal=True))
        elif _may_have_long_line(block.data) and _has_long_cell(cells):
            return None
        named = cells[:, :width] if cells.width > width else cells
        named.columns = self._columns
        return Chunk(named, lines, block.share_read)

    def _cut_by_polars(self, original: bytes) -> pl.DataFrame | None:
        separator, has_quotes = self._separator.encode(), b'"' in original
        data = _single_spaced(original) if self._separator == SPACES else original
        if has_quotes and data is not original:
            return None
        # A quote inside a cell, as in 5" disk, quotes nothing.
        quoted = has_quotes and (
            data.startswith(b'"') or separator + b'"' in data or b'\n"' in data
        )
        is_plain = data.count(separator, 0, data.find(b"\n")) == len(self._schema) - 1
        needs_heading = quoted or not is_plain or data.startswith((b"x", b"\x1f", b"("))
        try:
            cells = pl.read_csv(
                self._heading + data if needs_heading else data,
                has_header=needs_heading,
                separator=self._separator,
                schema=self._schema,
                quote_char='"' if quoted else None,
            )
        except pl.exceptions.PolarsError:
            return None
        # Polars takes a quote after a space for part of the value.
        padded = has_quotes and b" " in data and _any_cell(cells, pl.all().str.contains('^ +"'))
        return None if padded else cells

    def _irregular(self, block: Block, more: bool) -> tuple[Chunk, Block]:
        width = len(self._columns)
        rows, lines, faults, end = [], [], {}, 0
        for start, end, cells, fault in records(lines_of(block.data), self._separator, more):  # noqa: B007
            if len(cells) > width and any(cell.strip() for cell in cells[width:]):
                fault = f"has {len(cells):,} cells where the table has {width:,} columns"
                cells[width - 1 :] = [self._separator.join(cells[width - 1 :])]
            if max(map(len, cells), default=0) > limits.CELL_BYTES:
                fault, cells = _LONG_CELL, [cell[:100] for cell in cells]
            if fault:
                faults[block.first_line + start] = fault
            rows.append(cells[:width] + [""] * (width - len(cells)))
            lines.append(block.first_line + start)
        frame = pl.DataFrame(rows, dict.fromkeys(self._columns, pl.String), orient="row")
        cut = Chunk(
            frame.select(pl.all().replace("", None)),
            np.array(lines, np.int64),
            block.share_read,
            faults,
        )
        return cut, _split(block, block.line_count - end)[1]


def _open_lines(data: bytes) -> int:
    """How many of the last lines seem to belong to a quoted cell that goes on."""
    if b'"' not in data or not count_of('"', data) % 2:
        return 0
    end = len(data)
    for count in range(1, _MOST_LINES_A_CELL):
        start = data.rfind(b"\n", 0, end - 1) + 1
        if data.count(b'"', start, end) % 2:
            return count
        if not start:
            break
        end = start
    return 0


def _split(block: Block, last_lines: int) -> tuple[Block, Block]:
    cut = len(block.data)
    for _ in range(last_lines):
        cut = block.data.rfind(b"\n", 0, cut - 1) + 1
    kept = block.line_count - last_lines
    return (
        block._replace(data=block.data[:cut], line_count=kept),
        Block(block.data[cut:], block.first_line + kept, last_lines, block.share_read),
    )


def _single_spaced(data: bytes) -> bytes:
    """One space between cells and none around them. Gives back the same object if that is so."""
    if b"\t" in data:
        data = data.replace(b"\t", b" ")
    for leading in (True, False):
        codes = np.frombuffer(data, np.uint8)
        spare = codes == 32
        if leading:
            spare[1:] &= (codes[:-1] == 32) | (codes[:-1] == 10)
        else:
            spare[:-1] &= (codes[1:] == 10) | (codes[1:] == 13)
        if spare.any():
            data = codes[~spare].tobytes()
    return data


def _may_have_long_line(data: bytes) -> bool:
    step = limits.CELL_BYTES // 2
    return any(data.find(b"\n", at, at + step) < 0 for at in range(0, len(data), step))


def _has_long_cell(cells: pl.DataFrame) -> bool:
    return _any_cell(cells, pl.all().str.len_bytes() > limits.CELL_BYTES)


def _any_cell(cells: pl.DataFrame, test: pl.Expr) -> bool:
    return bool(cells.select(pl.any_horizontal(test).any()).item())
