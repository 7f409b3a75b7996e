"""A loaded network, with the way back to the rows that it came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.reading.groups import co_members
from sna_tui.reading.layer import Layer
from sna_tui.reading.pairs import SOURCE, TARGET
from sna_tui.reading.receipt import Receipt
from sna_tui.reading.table import frame_as_text, unique_names
from sna_tui.reading.verdicts import REASONS, Links
from sna_tui.text import visible

_OWN_COLUMNS = ("file", "line", "reason")


@dataclass(frozen=True, eq=False)
class Origin:
    """Reads the inputs again, since keeping their rows would make memory follow the rows."""

    layers: Sequence[Layer]
    network: Network
    number_of_code: Array
    words: Sequence[str]

    def rows(
        self, layers: Sequence[Layer], pick: Callable[[Layer, Links], Array], job: Job | None
    ) -> pl.DataFrame:
        frames = [pl.DataFrame(schema={"file": pl.String, "line": pl.Int64, "reason": pl.String})]
        for layer, links in self._replay(layers, job, all_columns=True):
            if len(rows := pick(layer, links)):
                cells = frame_as_text(links.chunk.cells[rows])
                cells.columns = list(unique_names(cells.columns, taken=_OWN_COLUMNS))
                own = pl.select(
                    file=pl.lit(visible(layer.reader.table.name)),
                    line=pl.Series(links.chunk.lines[rows], dtype=pl.Int64),
                    reason=pl.Series(REASONS).gather(links.reasons[rows]),
                )
                frames.append(own.hstack(cells))
        return pl.concat(frames, how="diagonal")

    def behind(self, ends: Array, job: Job | None) -> pl.DataFrame:
        one, other = (np.flatnonzero(self.number_of_code == end)[0] for end in ends)

        def pick(layer: Layer, links: Links) -> Array:
            sources, targets = links.sources, links.targets
            if layer.memberships is None:
                hits = ((sources == one) & (targets == other)) | (
                    (sources == other) & (targets == one)
                )
            else:
                groups, members = layer.memberships[SOURCE], layer.memberships[TARGET]
                shared = np.intersect1d(groups[members == one], groups[members == other])
                hits = np.isin(sources, (one, other)) & np.isin(targets, shared) & (one != other)
            return np.unique(links.rows[hits])

        return self.rows(self.layers, pick, job)

    def records(self) -> pl.DataFrame:
        frames = [self._named(np.zeros(0, np.int32), np.zeros(0, np.int32), None, False)]
        for layer in self.layers:
            if layer.memberships is not None:
                for batch in co_members(layer.memberships, None):
                    frames.append(self._named(batch[SOURCE], batch[TARGET], None, True))
                continue
            for _, links in self._replay([layer], None):
                frames.append(
                    self._named(links.sources, links.targets, links.weights, links.mutual)
                )
        return pl.concat(frames)

    def word_counts(self, job: Job | None) -> pl.DataFrame:
        network = self.network
        keys = network.sources.astype(np.int64) << 32 | network.targets
        counts = np.zeros((len(self.words), network.edge_count), np.uint32)
        for _, links in self._replay([layer for layer in self.layers if layer.has_words], job):
            if links.words is None:
                continue
            ones, others, at = self._edge_ends(links.sources, links.targets, links.mutual)
            if not network.directed:
                ones, others = np.minimum(ones, others), np.maximum(ones, others)
            words = links.words[at]
            wanted = (ones.astype(np.int64) << 32 | others)[words >= 0]
            order = np.argsort(wanted)  # a search in order stays in the cache
            np.add.at(counts, (words[words >= 0][order], np.searchsorted(keys, wanted[order])), 1)
        return pl.DataFrame(dict(zip(self.words, counts, strict=True)))

    def _named(
        self, sources: Array, targets: Array, weights: Array | None, mutual: Array | bool
    ) -> pl.DataFrame:
        ones, others, at = self._edge_ends(sources, targets, mutual)
        ids = self.network.ids
        weight = np.ones(len(at)) if weights is None else weights[at]
        return pl.DataFrame(
            {"source": ids.gather(ones), "target": ids.gather(others), "weight": weight}
        )

    def _edge_ends(
        self, sources: Array, targets: Array, mutual: Array | bool
    ) -> tuple[Array, Array, Array]:
        """Node numbers, and the link of each. In a directed network a mutual link stands twice."""
        ones, others = self.number_of_code[sources], self.number_of_code[targets]
        back = np.flatnonzero((ones != others) & mutual & self.network.directed)
        links = np.concatenate([np.arange(len(ones)), back])
        return np.concatenate([ones, others[back]]), np.concatenate([others, ones[back]]), links

    @staticmethod
    def _replay(
        layers: Sequence[Layer], job: Job | None, all_columns: bool = False
    ) -> Iterator[tuple[Layer, Links]]:
        for layer in layers:
            for links in layer.reader.links(job or Job(), all_columns):
                yield layer, links


@dataclass(frozen=True, eq=False)
class Dataset:
    network: Network
    receipt: Receipt
    attributes: pl.DataFrame | None
    """One row a node, in the network's order, without the ID."""
    name_column: str | None
    """The attribute that labels nodes."""
    layers: tuple[str, ...]
    """The name of every input, analysed or not."""
    origin: Origin = field(repr=False)

    @property
    def has_time(self) -> bool:
        """Whether the edges have `first` and `last`."""
        return "first" in self.network.edges.columns

    @property
    def has_words(self) -> bool:
        """Whether any weights came from strength words."""
        return any(layer.has_words for layer in self.origin.layers)

    def dropped_rows(self, reason: str | None = None, job: Job | None = None) -> pl.DataFrame:
        """`file`, `line` and `reason`, then the row's own cells as text."""
        wanted = [place for place, each in enumerate(REASONS) if each and reason in (None, each)]
        layers = [
            layer
            for layer in self.origin.layers
            if any(REASONS[n] in layer.dropped for n in wanted)
        ]
        return self.origin.rows(
            layers, lambda _, links: np.flatnonzero(np.isin(links.reasons, wanted)), job
        )

    def source_rows(self, a: str, b: str, job: Job | None = None) -> pl.DataFrame:
        """The used rows behind a link, in both directions: `file`, `line`, then their cells."""
        ends = self.network.numbers([a, b])
        if ends.min() < 0:
            return pl.DataFrame(schema={"file": pl.String, "line": pl.Int64})
        return self.origin.behind(ends, job).drop("reason")

    def word_counts(self, job: Job | None = None) -> pl.DataFrame:
        """For each edge, how many of its rows have each word of the weight map."""
        return self.origin.word_counts(job)
