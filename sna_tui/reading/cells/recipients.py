"""Cells that hold several IDs."""

import polars as pl

from sna_tui.reading.table import as_text

_SEPARATORS = (";", "|", ",", "\n")
_PRINTED_LIST = r"""^\[(['"].*['"]|[0-9, ]+)\]$"""
"""As Python and JSON write one."""
_SPACED_ADDRESSES = r"^\S+@\S+( [^\s<(]+@\S+)+$"


def as_lists(cells: pl.Series, separator: str | None) -> pl.Series | None:
    """The IDs in each cell, or None where every cell is one ID."""
    if cells.dtype in (pl.List, pl.Array):
        return cells.cast(pl.List(pl.String))
    if not separator or separator.lower() == "none":
        return None
    text = as_text(cells)
    if text.str.starts_with("[").any():
        bare = text.str.replace_all(r"""^\[['"]?|['"]?\]$""", "")
        bare = bare.str.replace_all(r"""['"], ?['"]""", ",")
        text = bare.zip_with(
            (text.str.contains(_PRINTED_LIST) | (text == "[]")).fill_null(False), text
        )
    return text.str.split(separator.replace("\\n", "\n"))


def may_be_lists(ids: pl.Series) -> pl.Series:
    return ids.str.contains(r"[;|,\n]|@\S+ [^\s<(]+@")


def find_list(cells: pl.Series, ids: pl.Series) -> tuple[str, str] | None:
    """A cell that surely holds several recipients, and their separator."""
    frame, cell = cells.sort().to_frame("cell"), pl.col("cell")
    part = pl.element().str.strip_chars()
    tests = []
    for separator in _SEPARATORS:
        parts = cell.str.split(separator)
        addresses = parts.list.eval(part.str.contains(r"@|^\+?[0-9][0-9 ]{4,}$")).list.sum()
        known = parts.list.eval(part.is_in(ids.implode())).list.sum()
        # "Paris, Texas" may well stand beside "Paris".
        enough = 2 if separator == "," else 1
        tests.append((separator, (parts.list.len() > 1) & ((addresses > 1) | (known >= enough))))
    tests += [(",", cell.str.contains(_PRINTED_LIST)), (" ", cell.str.contains(_SPACED_ADDRESSES))]
    for separator, is_list in tests:
        if (lists := frame.filter(is_list)).height:
            return lists.item(0, 0), separator
    return None
