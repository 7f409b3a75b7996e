"""What a finished reading gives cause to doubt."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from sna_tui.reading.assembly import Assembly
from sna_tui.reading.cells import recipients
from sna_tui.reading.cells.ids import Nodes
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.layer import Layer
from sna_tui.reading.lookalikes import destroyed, look_alikes
from sna_tui.reading.pairs import SOURCE, TARGET
from sna_tui.text import counted


def examples(values: Sequence[object] | pl.Series) -> str:
    return ", ".join(str(value)[:60] for value in values[:3]) + (", ..." if len(values) > 3 else "")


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


def check_for_lists(layer: Layer, first_code: int, nodes: Nodes, assembly: Assembly) -> list[str]:
    """Never let a list of recipients pass as one node."""
    reader = layer.reader
    if reader.options.split_targets or reader.table.declared.roles:
        return []
    ids = nodes.ids()
    suspect = recipients.may_be_lists(ids).to_numpy(writable=True)
    suspect[:first_code] = False
    if not suspect.any():
        return []
    if layer.memberships is None:
        senders = assembly.ends(SOURCE)
        names_have_separators = bool((suspect & senders).any())
        suspect &= assembly.ends(TARGET) & ~senders
    else:
        suspect &= np.isin(np.arange(len(ids)), layer.memberships[TARGET])
        names_have_separators = False
    cells, column = ids.filter(pl.Series(suspect)), reader.ends[not reader.grouped]
    if found := recipients.find_list(cells, ids):
        separator = found[1].replace("\n", "\\n")
        raise NeedsAnswer(
            f"In {reader.table.name}, column {column} has several recipients in one cell, such "
            f"as \"{found[0][:80]}\". Give --split-targets '{separator}' to link each of them, or "
            "--split-targets none if such a cell is one ID."
        )
    if names_have_separators or cells.is_empty():
        return []
    return [
        f"{counted(len(cells), 'ID')} in column {column} may list several recipients "
        f"({examples(cells.sort())}). If so, give --split-targets."
    ]


def time_warnings(layers: Sequence[Layer]) -> Iterator[str]:
    for layer in layers:
        reader = layer.reader
        if reader.time_doubt:
            yield f"Times were not read. {reader.time_doubt}"
        if reader.untimed_rows and reader.time:
            yield (
                f"In {reader.table.name}, column {reader.time.column} is not a date in "
                f"{counted(reader.untimed_rows, 'row')}. They are used, without a time."
            )


def exclusion_warnings(layers: Sequence[Layer], nodes: Nodes) -> Iterator[str]:
    if not nodes.excluded_count:
        return
    seen = np.logical_or.reduce([layer.reader.excluded_seen for layer in layers])
    absent = nodes.ids().head(nodes.excluded_count).filter(pl.Series(~seen)).sort()
    if len(absent):
        yield (
            f"{len(absent):,} of {counted(nodes.excluded_count, 'excluded ID')} matched no node: "
            f"{examples(absent)}."
        )
