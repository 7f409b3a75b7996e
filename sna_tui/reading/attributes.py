"""Node attributes, from a node table or a graph file, put in the network's order."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import names
from sna_tui.reading.cells.ids import Nodes, clean_ids
from sna_tui.reading.cells.numbers import NumberColumn
from sna_tui.reading.doubts import examples
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.keyed import read_keyed, unguarded
from sna_tui.reading.layer import Layer
from sna_tui.reading.table import Table, frame_as_text, unique_names
from sna_tui.text import counted

_NAME_KEYS = ("name", "fullname", "displayname", "label", "username", "screenname", "title")


@dataclass(frozen=True)
class Attributes:
    table: pl.DataFrame | None
    name_column: str | None
    warnings: list[str]


def join_attributes(
    layers: Sequence[Layer], path: str | None, encoding: str | None, ids: pl.Series, nodes: Nodes
) -> Attributes:
    """Where two tables have the same column, the node table wins over a graph file."""
    columns: dict[str, pl.Series] = {}
    warnings: list[str] = []
    table = None
    listed = [layer.reader.table.declared.nodes for layer in layers]
    frames = [frame_as_text(frame) for frame in listed if frame is not None and frame.width > 1]
    if path:
        known = pl.concat([ids, pl.Series(list(nodes.aliases), dtype=pl.String)])
        table, rows = read_keyed(path, known, encoding, least_width=2, expects_header=True)
        warnings += _check(table.name, rows, ids, nodes)
        frames.insert(0, rows)
    for frame in frames:
        for column in _aligned(frame, ids, nodes):
            earlier = columns.get(column.name)
            columns[column.name] = column if earlier is None else earlier.fill_null(column)
    filled = [
        _typed(column, table) for column in columns.values() if column.null_count() < len(ids)
    ]
    if not filled:
        return Attributes(None, None, warnings)
    joined = pl.DataFrame(filled)
    joined.columns = list(unique_names(joined.columns, taken=["node"]))
    return Attributes(joined, _name_column(joined, ids), warnings)


def _check(name: str, rows: pl.DataFrame, ids: pl.Series, nodes: Nodes) -> list[str]:
    keys = nodes.canonical(rows.to_series(0))
    matched = keys.is_in(ids.implode()).fill_null(False)
    excluded = keys.is_in(nodes.ids().head(nodes.excluded_count).implode()).fill_null(False)
    if not (matched | excluded).any() and len(ids):
        better = [c.name for c in rows if clean_ids(c).is_in(ids.implode()).any()]
        hint = (
            f"Column {better[0]} does: move it to the front"
            if better
            else f"They look like {ids[0]}"
        )
        raise DataError(f"The first column of {name} holds none of the network's IDs. {hint}.")
    warnings = []
    if len(unmatched := keys.filter(~matched & ~excluded).fill_null("an empty ID")):
        warnings.append(
            f"{counted(len(unmatched), 'row')} of {name} matched no node: {examples(unmatched)}."
        )
    distinct = rows.filter(matched).unique(maintain_order=True).to_series(0)
    if len(repeated := distinct.filter(distinct.is_duplicated()).unique(maintain_order=True)):
        warnings.append(
            f"{name} has differing rows for {counted(len(repeated), 'node')} "
            f"({examples(repeated)}). The first row of each is used."
        )
    return warnings


def _aligned(frame: pl.DataFrame, ids: pl.Series, nodes: Nodes) -> list[pl.Series]:
    own = clean_ids(frame.to_series(0))
    keys = pl.DataFrame({"node": nodes.canonical(own), "own": own}).with_row_index("row")
    # After a merge, the row of the ID that stays counts before those of its aliases.
    firsts = keys.sort(pl.col("node") != pl.col("own"), "row").unique("node", keep="first")
    rows = ids.to_frame("node").join(firsts, on="node", how="left", maintain_order="left")["row"]
    return [unguarded(clean_ids(column), None).gather(rows) for column in frame[:, 1:]]


def _typed(text: pl.Series, table: Table | None) -> pl.Series:
    """Numbers, unless that would lose something: a leading zero, a plus, or a long ID's digits."""
    values = text.drop_nulls()
    if values.str.contains(r"^(\+|-?0[0-9])|^-?[0-9]{16}").any():
        return text
    if values.str.contains(r"^-?[0-9]+$").all():
        return text.cast(pl.Int64)
    if not values.str.contains(r"^-?[0-9.,]*[0-9]([eE][+-]?[0-9]+)?$").all():
        return text
    if table and text.name in table.columns:
        try:
            numbers = NumberColumn(table, text.name, None).read(text)
        except NeedsAnswer:  # such as 1,234: it stays as it was written
            return text
    else:
        numbers = text.cast(pl.Float64, strict=False)
    # "1.10" beside "1.1" is a code, and "12e3" may be one.
    lossless = (
        numbers.n_unique() == text.n_unique() or values.str.contains(r"^-?\d+([.,]0+)?$").any()
    )
    whole = numbers.null_count() == text.null_count() and numbers.is_finite().all()
    return numbers if whole and lossless else text


def _name_column(attributes: pl.DataFrame, ids: pl.Series) -> str | None:
    for wanted in _NAME_KEYS:
        for column in attributes:
            if names.key(column.name) == wanted and column.dtype == pl.String:
                # A "label" with a few values is a class, and one equal to the ID adds nothing.
                names_nodes = wanted != "label" or column.n_unique() > column.count() / 2
                if names_nodes and (column != ids).any():
                    return column.name
    return None
