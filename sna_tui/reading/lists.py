"""Lists of IDs, labels and aliases, as people and exports write them."""

import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading.cells.ids import clean_ids
from sna_tui.reading.keyed import read_keyed, unguarded


def read_ids(path: str, known: pl.Series | None = None, encoding: str | None = None) -> list[str]:
    """The distinct IDs in file order: one a line, or the first column of a table.

    `known` holds the network's IDs. A line that is not surely a header or a comment is returned,
    so that it can be reported as unmatched.
    """
    table, rows = read_keyed(path, known, encoding)
    ids = rows.to_series(0)
    if rows.height == 1 and not table.header:  # a list typed on one line
        cells = unguarded(clean_ids(pl.Series(rows.row(0), dtype=pl.String)), known)
        if known is None or cells[1:].is_in(known.implode()).any():
            ids = cells
    return ids.drop_nulls().unique(maintain_order=True).to_list()


def read_labels(
    path: str, known: pl.Series | None = None, encoding: str | None = None
) -> list[tuple[str, str]]:
    """The distinct pairs of a node and its label. A node without a label is in no group."""
    return _pairs(path, known, encoding, "node,label")


def read_aliases(path: str, encoding: str | None = None) -> list[tuple[str, str]]:
    """Pairs of an ID and the ID that it stands for."""
    pairs = _pairs(path, None, encoding, "alias,node")
    meaning: dict[str, str] = {}
    for alias, node in pairs:
        if meaning.setdefault(alias, node) != node:
            raise DataError(
                f"In {path}, {alias} stands for both {meaning[alias]} and {node}. Keep one of them."
            )
    return pairs


def _pairs(
    path: str, known: pl.Series | None, encoding: str | None, form: str
) -> list[tuple[str, str]]:
    are_labels = form == "node,label"
    table, rows = read_keyed(path, known, encoding, least_width=2, by_name=are_labels)
    if rows.is_empty():
        return []
    if rows.width < 2:
        raise DataError(f"{table.name} has one column. Give two, with one {form} a line.")
    named = (name for name in rows.columns[1:] if are_labels and name.lower() == "label")
    other = unguarded(clean_ids(rows[next(named, rows.columns[1])]), None)
    if are_labels:  # a no-break space must not start a second group
        other = other.str.replace_all(r"\s+", " ")
    pairs = pl.DataFrame({"id": rows.to_series(0), "other": other})
    return pairs.drop_nulls().unique(maintain_order=True).rows()
