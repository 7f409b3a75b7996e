"""What the IDs of a finished reading give away: lists in a cell, look-alikes and lost digits."""

import re
from collections.abc import Iterator, Sequence

import polars as pl

from sna_tui.reading.lookalikes import destroyed, look_alikes
from sna_tui.text import counted

_LIST_SEPARATORS = (";", "|", ",", "\n")


def examples(values: Sequence[object] | pl.Series) -> str:
    return ", ".join(str(value)[:60] for value in values[:3]) + (", ..." if len(values) > 3 else "")


def may_be_lists(ids: pl.Series) -> pl.Series:
    return ids.str.contains("[;|,\n]")


def find_list(cells: pl.Series, ids: pl.Series) -> tuple[str, str] | None:
    """A cell that surely holds several recipients, and their separator."""
    frame = cells.sort().to_frame("cell")
    part = pl.element().str.strip_chars()
    for separator in _LIST_SEPARATORS:
        parts = pl.col("cell").str.split(separator)
        addresses = parts.list.eval(part.str.contains(r"@|^\+?[0-9][0-9 ]{4,}$")).list.sum()
        known = parts.list.eval(part.is_in(ids.implode())).list.sum()
        # "Paris, Texas" may well stand beside "Paris".
        enough = 2 if separator == "," else 1
        lists = frame.filter(parts.list.len() > 1, (addresses > 1) | (known >= enough))
        if lists.height:
            return lists.item(0, 0), separator
    return None


def id_warnings(ids: pl.Series) -> Iterator[str]:
    if len(lost := destroyed(ids)):
        yield (
            f"{counted(len(lost), 'ID')} rounded by a spreadsheet ({examples(lost)}): different "
            "numbers have become one node. Export the data again with the IDs as text."
        )
    if (alike := look_alikes(ids)).height:
        shown = [f"{node} and {other} ({reason})" for node, other, reason in alike.head(4).rows()]
        yield (
            f"{counted(alike.height, 'ID')} may mean the same node as another: {examples(shown)}. "
            "Nothing was merged; merge them in the app or with --aliases FILE."
        )
    if len(broken := ids.filter(ids.str.contains("\n", literal=True))):
        shown = [re.sub(r"\s+", " ", each) for each in broken.head(4)]
        yield (
            f"{counted(len(broken), 'ID')} with a line break ({examples(shown)}): "
            "check the file for stray quotes."
        )
