"""JSON Lines: one object a row. Nested keys become columns such as "from.id"."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import limits
from sna_tui.reading.formats.delimited import from_line, head_lines
from sna_tui.reading.formats.records import lines_of
from sna_tui.reading.source import Block, Source
from sna_tui.reading.table import Chunk, Table, unique_names

_BLOCK_BYTES = 1 << 20
_COMMENT = re.compile(r"\s*(#|//|/\*|```|$)")


def open_json_lines(source: Source) -> Table:
    lines = head_lines(source)
    start = next((n for n, line in enumerate(lines) if not _COMMENT.match(line)), len(lines))
    rows = [_row(line) for line in lines[start : start + 2000]]
    keys = list(dict.fromkeys(key for row in rows if row for key in row))
    if not keys:
        raise DataError(
            f"{source.name} has no line with a whole JSON object. Give JSON Lines, with one "
            "object a link; jq -c converts other JSON."
        )
    limits.check_columns(source.name, len(keys))
    names = dict(zip(keys, unique_names(map(_writable, keys)), strict=True))

    def chunks(wanted: Collection[str] | None) -> Iterator[Chunk]:
        chosen = {key: name for key, name in names.items() if wanted is None or name in wanted}
        for block in from_line(source.blocks(_BLOCK_BYTES), start + 1):
            chunk = _flat(block, list(chosen)) or _line_by_line(block, list(chosen))
            chunk.cells.columns = list(chosen.values())
            yield chunk

    return Table(source.name, tuple(names.values()), chunks)


def _flat(block: Block, keys: Sequence[str]) -> Chunk | None:
    """The quick way, for a block whose every line has plain values for these keys."""
    if any("." in key or not key.isprintable() for key in keys) or not block.data.startswith(b"{"):
        return None
    try:
        cells = pl.read_ndjson(block.data, schema=dict.fromkeys(keys, pl.String))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return None
    nested = any(column.str.starts_with(start).any() for column in cells for start in "[{")
    if nested or cells.height != block.line_count:
        return None
    return Chunk(cells, block.first_line + np.arange(cells.height), block.share_read)


def _line_by_line(block: Block, keys: Sequence[str]) -> Chunk:
    rows, lines, faults = [], [], {}
    for number, line in enumerate(lines_of(block.data), block.first_line):
        if line.strip():
            if (row := _row(line)) is None:
                row, faults[number] = {keys[0]: line[:200]}, "is not a whole JSON object"
            rows.append(row)
            lines.append(number)
    cells = pl.DataFrame(
        {str(n): _column([row.get(key) for row in rows]) for n, key in enumerate(keys)}
    )
    return Chunk(cells, np.array(lines, np.int64), block.share_read, faults)


def _row(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line, parse_int=str, parse_float=_number, parse_constant=str)
        return dict(_flattened(value, "")) if isinstance(value, dict) else None
    except (ValueError, RecursionError):
        return None


def _number(text: str) -> str:
    """As Polars writes it, so that both ways of reading give the same ID."""
    return repr(float(text)).removesuffix(".0")


def _flattened(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for key, item in value.items():
        if isinstance(item, dict):
            yield from _flattened(item, f"{prefix}{key}.")
        else:
            yield prefix + key, item


def _column(values: list[Any]) -> pl.Series:
    if not any(isinstance(value, list) for value in values):
        return pl.Series([_text(value) for value in values], dtype=pl.String)
    lists = (value if isinstance(value, list) else [value] for value in values)
    return pl.Series([[_text(item) for item in items] for items in lists], dtype=pl.List(pl.String))


def _text(value: Any) -> str | None:
    if value is None:
        return None
    return _writable(value) if isinstance(value, str) else json.dumps(value)


def _writable(text: str) -> str:
    """JSON may hold half an emoji, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
