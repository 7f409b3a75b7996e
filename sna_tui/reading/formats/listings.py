"""Line formats that declare what they hold: MatrixMarket, KONECT, SIF and NetworkX's edge list."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import limits
from sna_tui.reading.formats.delimited import from_line, head_lines
from sna_tui.reading.formats.records import SPACES, Cutter, lines_of
from sna_tui.reading.source import Source
from sna_tui.reading.table import Chunk, Declared, Roles, Table, chunks_of

_COLUMNS = ("source", "target", "weight", "time")


def open_matrix_market(source: Source) -> Table:
    lines = head_lines(source)
    kind = next((line.lower().split() for line in lines if line.strip()), [])
    if not kind or not kind[0].endswith("matrixmarket"):
        raise DataError(
            f"{source.name} lacks the first line %%MatrixMarket. If it is a plain table, name "
            "its separator with --separator."
        )
    if "coordinate" not in kind or {"complex", "hermitian", "skew-symmetric"} & set(kind):
        raise DataError(
            f"{source.name} is not a real, integer or pattern matrix in coordinate form, general "
            "or symmetric. Save it in that form, or as a table and give --matrix."
        )
    start = _first_data(lines, "%")
    sizes = re.fullmatch(
        r"\s*([0-9]{1,12})\s+([0-9]{1,12})\s+([0-9]{1,15})\s*", "".join(lines[start : start + 1])
    )
    if not sizes:
        raise DataError(f"{source.name}, line {start + 1:,} should give rows, columns and entries.")
    rows, columns, entries = map(int, sizes.groups())
    limits.check_memory(0, rows + columns)
    symmetric, prefixes = "symmetric" in kind, ("row:", "column:") if rows != columns else None
    ids = [pl.int_range(1, count + 1, eager=True).cast(pl.String) for count in (rows, columns)]
    nodes = pl.concat([prefixes[0] + ids[0], prefixes[1] + ids[1]]) if prefixes else ids[0]
    table = _spaced(source, lines, start + 1, prefixes)

    def chunks(wanted: Collection[str] | None) -> Iterator[Chunk]:
        count = 0
        for chunk in table.chunks(wanted):
            count += chunk.cells.height
            yield chunk
        if count < entries:
            raise DataError(
                f"{source.name} declares {entries:,} entries and has {count:,}, so it is cut off. "
                "Copy it again."
            )

    directed = not (symmetric or prefixes)
    declared = replace(
        table.declared, directed=directed, symmetric=symmetric, nodes=nodes.to_frame("node")
    )
    return replace(table, chunks=chunks, declared=declared)


def open_konect(source: Source) -> Table:
    lines = head_lines(source)
    kind = lines[0].lstrip("% \t").split()[0].lower()
    prefixes = ("left:", "right:") if kind == "bip" else None
    table = _spaced(source, lines, _first_data(lines, "%"), prefixes)
    return replace(table, declared=replace(table.declared, directed=kind == "asym"))


def open_sif(source: Source) -> Table:
    """A node, a relation and any number of targets. Spaces separate only where no tab does."""
    text = source.text()
    lines = pl.Series(text.split("\n")).str.strip_chars()
    cells = lines.str.split("\t") if "\t" in text else lines.str.extract_all(r"\S+")
    is_link = cells.list.len() > 1
    links = cells.filter(is_link).list
    frame = pl.DataFrame(
        {"source": links.get(0), "relation": links.get(1), "target": links.slice(2)}
    )
    declared = Declared(
        roles=Roles("source", "target"), nodes=lines.filter(~is_link).to_frame("node")
    )
    chunks = chunks_of(frame, is_link.arg_true().to_numpy().astype(np.int64) + 1)
    return Table(source.name, tuple(frame.columns), chunks, declared=declared)


def open_edge_list(source: Source) -> Table:
    """Lines such as `a b {'weight': 3}`."""
    form = r"^(?<source>\S+) (?<target>\S+) (?<data>\{.*\})\s*$"
    start = _first_data(head_lines(source), "#%")

    def chunks(_wanted: Collection[str] | None) -> Iterator[Chunk]:
        for block in from_line(source.blocks(), start + 1):
            lines = pl.Series(lines_of(block.data))
            filled = lines.str.strip_chars() != ""
            numbers = block.first_line + filled.arg_true().to_numpy().astype(np.int64)
            cells = lines.filter(filled).str.extract_groups(form).struct.unnest()
            weight = (
                pl.col("data").str.extract(r"'weight': (?:np\.\w+\()?'?([^,})']*)").fill_null("1")
            )
            unlike = numbers[cells["data"].is_null().to_numpy()].tolist()
            faults = dict.fromkeys(unlike, "is not two IDs and their data in braces")
            yield Chunk(cells.with_columns(weight=weight), numbers, block.share_read, faults)

    declared = Declared(roles=Roles("source", "target", "weight"))
    return Table(source.name, ("source", "target", "data", "weight"), chunks, declared=declared)


def _first_data(lines: Sequence[str], comment_marks: str) -> int:
    places = (
        n for n, line in enumerate(lines) if line.strip() and line.lstrip()[0] not in comment_marks
    )
    return next(places, len(lines))


def _spaced(
    source: Source, lines: Sequence[str], start: int, prefixes: tuple[str, str] | None
) -> Table:
    """Two ends, then perhaps a weight and a time. Prefixes keep two kinds of node apart."""
    width = max((len(line.split()) for line in lines[start : start + 200]), default=2)
    columns = _COLUMNS[: max(width, 2)]
    cutter = Cutter(source.name, columns, SPACES, spare=0)
    changes = [pl.col("weight").fill_null("1")] if "weight" in columns else []
    if prefixes:
        changes += [
            (prefix + pl.col(end)).alias(end)
            for prefix, end in zip(prefixes, columns, strict=False)
        ]

    def chunks(_wanted: Collection[str] | None) -> Iterator[Chunk]:
        for chunk in cutter.chunks(from_line(source.blocks(), start + 1)):
            yield replace(chunk, cells=chunk.cells.with_columns(changes))

    notes = (f"two kinds of node, marked {' and '.join(prefixes)}",) if prefixes else ()
    return Table(
        source.name, columns, chunks, notes=notes, declared=Declared(roles=Roles(*columns))
    )


OPENERS = {
    "matrixmarket": open_matrix_market,
    "konect": open_konect,
    "sif": open_sif,
    "edgelist": open_edge_list,
}
