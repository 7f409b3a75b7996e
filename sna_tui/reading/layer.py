"""One input, from its file to its links in the assembly, with its rows counted."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.reading import groups
from sna_tui.reading.assembly import Assembly
from sna_tui.reading.cells.ids import Nodes, clean_ids
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.formats.detect import open_edges
from sna_tui.reading.guessing.columns import map_columns
from sna_tui.reading.options import Input, Shaping
from sna_tui.reading.pairs import TARGET, Batch, Pairs, batch_of, reduced
from sna_tui.reading.rows import RowReader
from sna_tui.reading.table import Table
from sna_tui.reading.verdicts import REASONS


@dataclass
class Layer:
    name: str
    reader: RowReader
    used: int = 0
    dropped: dict[str, int] = field(default_factory=dict)
    links: int = 0
    mutual_links: int = 0
    has_words: bool = False
    memberships: Batch | None = None
    """With --group: the distinct pairs of a group and a member."""


def read_layer(
    name: str,
    number: int | None,
    options: Input,
    shaping: Shaping,
    nodes: Nodes,
    into: Assembly,
    job: Job,
) -> Layer:
    """`number` is the layer's place among several, and None for a single input."""
    table = open_edges(options)
    mapping = map_columns(table, options, shaping.weight_map, not shaping.unweighted)
    listed = table.declared.nodes if table.declared.nodes_stand_alone else None
    if table.sample.is_empty() and listed is None and not any(c.faults for c in table.chunks(None)):
        raise DataError(f"{table.name} has no rows of data. Give a file with one row a link.")
    if mapping.question:
        raise NeedsAnswer(mapping.question)
    reader = RowReader(table, mapping, options, shaping, nodes)
    if table.header is None:
        _confirm_no_header(table, reader.ends, job)
    layer = (
        _read_groups(name, reader, shaping, nodes, job) if reader.grouped else Layer(name, reader)
    )
    if layer.memberships is None:
        _read_links(layer, number, into, job)
    else:
        into.keep(layer.memberships[TARGET])
        for batch in groups.co_members(layer.memberships, number):
            job.step()
            into.add(batch, mutual=True, share_read=1.0)
    if listed is not None and not reader.grouped:
        codes = nodes.codes(listed.to_series(0))
        into.keep(codes[codes >= nodes.excluded_count])
        reader.excluded_seen[codes[(codes >= 0) & (codes < nodes.excluded_count)]] = True
    return layer


def _read_links(layer: Layer, number: int | None, into: Assembly, job: Job) -> None:
    counts = np.zeros(len(REASONS), np.int64)
    for links in layer.reader.links(job):
        counts += np.bincount(links.reasons, minlength=len(REASONS))
        layer.links += len(links.rows)
        layer.mutual_links += int(np.broadcast_to(links.mutual, links.rows.shape).sum())
        if links.words is not None and not layer.has_words:
            layer.has_words = bool((links.words >= 0).any())
        batch = batch_of(links.sources, links.targets, links.weights, links.times, number)
        into.add(batch, links.mutual, links.chunk.share_read)
        into.keep(links.bystanders)
    _record(layer, counts)


def _read_groups(name: str, reader: RowReader, shaping: Shaping, nodes: Nodes, job: Job) -> Layer:
    counts, found = np.zeros(len(REASONS), np.int64), Pairs()
    for links in reader.links(job):
        counts += np.bincount(links.reasons, minlength=len(REASONS))
        found.add(batch_of(links.targets, links.sources, None, links.times, None))
    memberships = reduced(found.batches)
    large = groups.large_groups(memberships, shaping.max_group, nodes.ids(), reader.table.name)
    if len(large):  # their rows are counted as dropped on a second reading
        reader.large_groups = large
        return _read_groups(name, reader, shaping, nodes, job)
    layer = Layer(name, reader, memberships=memberships)
    _record(layer, counts)
    return layer


def _record(layer: Layer, counts: Array) -> None:
    layer.used = int(counts[0])
    layer.dropped = {why: int(n) for why, n in zip(REASONS, counts, strict=True) if why and n}


def _confirm_no_header(table: Table, ends: tuple[str, str], job: Job) -> None:
    """A first row whose values come back as IDs is data. Otherwise only the user can tell."""
    first = clean_ids(pl.Series([table.sample[end][0] for end in ends], dtype=pl.String))
    rows = 0
    for chunk in table.chunks(ends):
        job.step()
        found = [clean_ids(chunk.text(end)).is_in(first.drop_nulls().implode()) for end in ends]
        rows += int((found[0] | found[1]).sum())
        if rows > 1:
            return
    cells = ", ".join(str(cell or "")[:30] for cell in table.sample.row(0)[:6])
    raise NeedsAnswer(
        f"Is the first row of {table.name} ({cells}) a header or a link? "
        "Give --header or --no-header."
    )
