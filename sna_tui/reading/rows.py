"""One input read as links, the same way for loading and for fetching its rows again."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.reading import verdicts as why
from sna_tui.reading.background import read_ahead
from sna_tui.reading.cells.ids import NO_ID, Nodes
from sna_tui.reading.cells.numbers import NumberColumn, is_missing, word_numbers
from sna_tui.reading.cells.recipients import as_lists
from sna_tui.reading.cells.times import TimeColumn, window_end
from sna_tui.reading.cells.weights import WeightColumn
from sna_tui.reading.cells.where import Where
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.formats.records import SPACES
from sna_tui.reading.guessing.columns import Mapping
from sna_tui.reading.options import Input, Shaping
from sna_tui.reading.pairs import ALWAYS, NEVER
from sna_tui.reading.table import Chunk, Table, as_text
from sna_tui.reading.verdicts import Links, Verdicts

_Ends = tuple[Array, Array, Array | None]
"""The codes of both ends of each link, and its row where a row can have several."""

_DIRECTIONS = ("Directed", "Undirected", "Mutual")
# False and true by turns.
_FLAGS = ("0", "1", "false", "true", "no", "yes", "n", "y", "f", "t")

_LEAST_WEIGHT = 1e-300
"""Anything smaller counts as zero, since its inverse would not be finite."""


class RowReader:
    def __init__(
        self, table: Table, mapping: Mapping, options: Input, shaping: Shaping, nodes: Nodes
    ) -> None:
        self.table, self.mapping, self.options = table, mapping, options
        self._shaping, self._nodes = shaping, nodes
        roles = mapping.roles
        assert roles.source and roles.target
        self.ends = roles.source, roles.target
        self.grouped = bool(options.group)
        self.large_groups = np.zeros(0, np.int32)
        self.excluded_seen = np.zeros(nodes.excluded_count, bool)
        self.untimed_rows = 0
        self.time_doubt: str | None = None
        self._flag = None if shaping.all_rows else mapping.flag
        self._where = Where(table, options) if options.where else None
        self._weight = (
            WeightColumn(table, roles.weight, shaping.weight_map, options.decimal)
            if roles.weight
            else None
        )
        self._window = _window(shaping, options.date_order)
        self._time_matters = bool(self._window or options.time)
        self.time = self._time_column()
        self._typed_by_people = table.separator is not None and not table.declared.roles
        *self._headings, self._comment_mark = nodes.codes(pl.Series([*self.ends, "#"]))

    def links(self, job: Job, all_columns: bool = False) -> Iterator[Links]:
        self.untimed_rows = 0
        chunks = read_ahead(self.table.chunks(None if all_columns else self._needed_columns()))
        # Cutting, numbering and judging each take a thread.
        coded = read_ahead((chunk, self._ends(chunk)) for chunk in chunks)
        held = None
        for chunk, ends in coded:
            job.step(chunk.share_read)
            if not chunk.cells.height:
                continue
            # Each chunk waits for the next, to learn whether it is the foot of the table.
            if held:
                yield self._judged(*held, is_last=False)
            held = chunk, ends
        if held:
            yield self._judged(*held, is_last=True)

    def _needed_columns(self) -> set[str]:
        needed = {*vars(self.mapping.roles).values(), self._flag, self.mapping.direction}
        needed.update(self._where.columns if self._where else ())
        needed.add(self.time.clock_column if self.time else None)
        return {column for column in needed if column}

    def _time_column(self) -> TimeColumn | None:
        if not self.mapping.roles.time:
            if self._window:
                raise NeedsAnswer(
                    f"--since and --until need a time, and none was found in {self.table.name}. "
                    f"Name it with --time. The columns are {', '.join(self.table.columns[:12])}."
                )
            return None
        column = TimeColumn(self.table, self.mapping.roles.time, self.options.date_order)
        try:
            column.settle()
        except NeedsAnswer as question:
            if self._time_matters:
                raise
            self.time_doubt = str(question)
            return None
        return column

    def _judged(self, chunk: Chunk, ends: _Ends, is_last: bool) -> Links:
        verdicts = Verdicts(self.table, chunk, self._shaping.skip_bad_rows)
        if chunk.faults:
            verdicts.refuse(
                np.isin(chunk.lines, list(chunk.faults)),
                lambda row: f"{chunk.faults[chunk.lines[row]]}. Correct it",
            )
        sources, targets, rows = ends
        if self._typed_by_people and self.table.header:
            is_heading = (sources == self._headings[0]) & (targets == self._headings[1])
            verdicts.drop(why.header_rows(chunk.cells, _any_link(is_heading, rows)), why.HEADER)
        if self.table.separator == SPACES:
            verdicts.refuse(
                _any_link(sources == self._comment_mark, rows),
                lambda _: "is a comment, but only leading lines may be. Remove it",
            )
        if self._typed_by_people and is_last:
            verdicts.drop(why.totals_rows(chunk.cells, self.ends), why.TOTALS)
        has_ends = (sources != NO_ID) & (targets != NO_ID)
        verdicts.drop(~_any_link(has_ends, rows), why.MISSING_END)
        self._filter(chunk, verdicts)
        mutual = self._mutual(chunk, verdicts)
        times = self._times(chunk, verdicts)
        weights, words = self._weights(chunk, verdicts)
        verdicts.stop_at_bad_row()

        reasons = verdicts.reasons if rows is None else verdicts.reasons[rows]
        why.give_reason(reasons, ~has_ends, why.MISSING_END)
        bystanders = self._drop_by_node(reasons, sources, targets)
        used = np.flatnonzero(reasons == 0)
        used_rows = used if rows is None else rows[used]
        return Links(
            chunk,
            reasons if rows is None else _row_reasons(reasons, rows, chunk.cells.height),
            used_rows,
            sources.take(used),
            targets.take(used),
            None if weights is None else weights.take(used_rows),
            None if words is None else words.take(used_rows),
            None if times is None else times.take(used_rows),
            mutual if isinstance(mutual, bool) else mutual.take(used_rows),
            bystanders,
        )

    def _ends(self, chunk: Chunk) -> _Ends:
        ends = [chunk.cells[column] for column in self.ends]
        # The side that may have several IDs in a cell: the members, or else the targets.
        many = 0 if self.grouped and ends[1].dtype != pl.List else 1
        lists = as_lists(ends[many], self.options.split_targets)
        if lists is None:
            return self._nodes.codes(as_text(ends[0])), self._nodes.codes(as_text(ends[1])), None
        rows = np.repeat(np.arange(len(lists)), lists.list.len().fill_null(1).clip(1).to_numpy())
        several = self._nodes.codes(lists.explode(empty_as_null=True, keep_nulls=True))
        single = self._nodes.codes(as_text(ends[1 - many]))[rows]
        return (single, several, rows) if many else (several, single, rows)

    def _filter(self, chunk: Chunk, verdicts: Verdicts) -> None:
        if self._flag:
            flags = chunk.text(self._flag)
            places = word_numbers(flags, _FLAGS)
            if len(rest := np.flatnonzero(places < 0)):  # such as 1.0
                numbers = NumberColumn(self.table, self._flag, self.options.decimal)
                places[rest] = word_numbers(numbers.read(flags.gather(rest)), _FLAGS)
            verdicts.drop((places & 1) == 0, why.NOT_REAL)
            if (places < 0).any():
                verdicts.refuse(
                    (places < 0) & ~is_missing(flags),
                    lambda row: (
                        f'has "{_cell(flags, row)}" in {flags.name}, which takes 0 or 1. '
                        "Correct it, keep every row with --all-rows"
                    ),
                )
        if self.table.declared.hidden:
            column, values = self.table.declared.hidden
            verdicts.drop(word_numbers(chunk.cells[column], values) >= 0, why.HIDDEN)
        if self._where:
            kept, unreadable = self._where.judge(chunk.cells)
            for column, rows in unreadable.items():
                cells = chunk.cells[column]
                verdicts.refuse(
                    rows & ~kept,
                    lambda row, cells=cells: (
                        f'has "{_cell(cells, row)}" in {cells.name}, '  # type: ignore[misc]
                        "which --where cannot compare. Correct it"
                    ),
                )
            verdicts.drop(~kept, why.FILTERED)

    def _times(self, chunk: Chunk, verdicts: Verdicts) -> Array | None:
        if not self.time:
            return None
        times = self.time.read(chunk.cells).dt.epoch("us").fill_null(NEVER).to_numpy()
        absent = times == NEVER
        if absent.any():
            cells = chunk.cells[self.time.column]
            unreadable = absent & ~is_missing(cells)
            if self._time_matters:
                verdicts.refuse(
                    unreadable,
                    lambda row: (
                        f'has "{_cell(cells, row)}" in {cells.name}, which is not a date. '
                        "Correct it, give --time or --date-order"
                    ),
                    NeedsAnswer,
                )
            self.untimed_rows += int((unreadable & (verdicts.reasons == 0)).sum())
        if self._window:
            verdicts.drop(absent, why.MISSING_TIME)
            verdicts.drop((times < self._window[0]) | (times > self._window[1]), why.OUT_OF_WINDOW)
        return times

    def _weights(self, chunk: Chunk, verdicts: Verdicts) -> tuple[Array | None, Array | None]:
        if not (column := self._weight):
            return None, None
        cells = chunk.cells[column.column]
        weights, words = column.read(cells)
        if not (weights.min() >= _LEAST_WEIGHT and weights.max() < np.inf):

            def complaint(row: int) -> str:
                return column.complaint(_cell(cells, row), weights[row])

            if (absent := np.isnan(weights)).any():
                is_nan = (
                    cells.is_nan().fill_null(False).to_numpy() if cells.dtype.is_float() else False
                )
                verdicts.drop(absent & is_missing(cells) & ~np.asarray(is_nan), why.MISSING_WEIGHT)
            verdicts.refuse(~np.isfinite(weights), complaint, NeedsAnswer)
            verdicts.refuse(weights < 0, complaint, NeedsAnswer, why.NEGATIVE)
            verdicts.drop(weights < _LEAST_WEIGHT, why.ZERO)
        return weights, words

    def _drop_by_node(self, reasons: Array, sources: Array, targets: Array) -> Array:
        """Drop the links of excluded nodes and the loops, and give the nodes that stay."""
        stay = [sources[:0]]
        if excluded := self._nodes.excluded_count:
            # A group is no node, even if it has the name of one.
            sides = [sources] if self.grouped else [sources, targets]
            for end in sides:
                self.excluded_seen[end[(end < excluded) & (end != NO_ID)]] = True
            touched = (np.minimum.reduce(sides) < excluded) & (reasons == 0)
            why.give_reason(reasons, touched, why.EXCLUDED)
            ends = np.concatenate([end[touched] for end in sides])
            stay.append(ends[ends >= excluded])
        if self.grouped:
            why.give_reason(reasons, np.isin(targets, self.large_groups), why.LARGE_GROUP)
        elif not self._shaping.keep_loops and (loops := sources == targets).any():
            stay.append(sources[loops & (reasons == 0)])
            why.give_reason(reasons, loops, why.LOOP)
        return np.concatenate(stay)

    def _mutual(self, chunk: Chunk, verdicts: Verdicts) -> Array | bool:
        declared, column = self.table.declared, self.mapping.direction
        if self._shaping.directed is not None and not declared.symmetric:
            return False
        if not column:
            return declared.directed is False
        cells = chunk.cells[column]
        kinds = word_numbers(cells, _DIRECTIONS)
        if (kinds >= 0).all():
            return kinds > 0
        verdicts.refuse(
            (kinds < 0) & ~is_missing(cells),
            lambda row: (
                f'has "{_cell(cells, row)}" in {column}, which takes Directed or '
                "Undirected. Correct it, give --directed or --undirected"
            ),
        )
        # An empty cell goes with the others.
        none_directed = not (word_numbers(self.table.sample[column], _DIRECTIONS) == 0).any()
        return np.where(kinds < 0, none_directed, kinds > 0)


def _window(shaping: Shaping, order: str | None) -> tuple[int, int] | None:
    """The first and the last microsecond to keep."""
    if not (shaping.since or shaping.until):
        return None
    since = window_end(shaping.since, "--since", order) if shaping.since else NEVER
    until = window_end(shaping.until, "--until", order) if shaping.until else ALWAYS
    if since > until:
        raise UsageError(f"--since {shaping.since} is after --until {shaping.until}. Swap them.")
    return since, until


def _cell(cells: pl.Series, row: int) -> str:
    return str(cells[row]).strip()[:60]


def _any_link(links: Array, rows: Array | None) -> Array:
    return links if rows is None else np.bincount(rows, links) > 0


def _row_reasons(link_reasons: Array, rows: Array, height: int) -> Array:
    """A row is used if any of its links is. An empty place in its list is no reason."""
    reasons = np.zeros(height, np.uint8)
    np.maximum.at(reasons, rows, link_reasons)
    reasons[rows[link_reasons == 0]] = 0
    return reasons
