"""The read-only graph that every algorithm sees."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Network:
    """Nodes are numbered by their place in the sorted IDs, so row order cannot reach a result.

    Every adjacency view is CSR with sorted int32 indices and float64 weights. It is shared, so
    nobody may write to it.
    """

    ids: pl.Series
    """Distinct text IDs in ascending order, named "node"."""

    edges: pl.DataFrame
    """One row a distinct pair, sorted by `source` and `target` (Int32 node numbers; source <=
    target when undirected), with `weight` (Float64) and `rows`, and where the input has them
    `first`, `last` and `layers`."""

    directed: bool

    records: Callable[[], pl.DataFrame] | None = field(default=None, repr=False)
    """Fetches the used rows again, in file order: `source` and `target` as IDs, and `weight`.
    They may name nodes that a part of the network does not hold."""

    @property
    def node_count(self) -> int:
        return len(self.ids)

    @property
    def edge_count(self) -> int:
        return self.edges.height

    @cached_property
    def total_weight(self) -> float:
        return float(self.weights.sum())

    @cached_property
    def sources(self) -> Array:
        return self.edges["source"].to_numpy(writable=True)

    @cached_property
    def targets(self) -> Array:
        return self.edges["target"].to_numpy(writable=True)

    @cached_property
    def weights(self) -> Array:
        return self.edges["weight"].to_numpy(writable=True)

    @cached_property
    def loop_count(self) -> int:
        return int(np.count_nonzero(self.sources == self.targets))

    @property
    def density(self) -> float:
        """The share of all possible pairs of different nodes that are linked."""
        pairs = self.node_count * (self.node_count - 1) / (1 if self.directed else 2)
        return (self.edge_count - self.loop_count) / pairs if pairs else 0.0

    @cached_property
    def outgoing(self) -> csr_array:
        """Row i holds the nodes that i links to."""
        return self._listed if self.directed else self.undirected

    @cached_property
    def incoming(self) -> csr_array:
        """Row i holds the nodes that link to i."""
        return self._reversed if self.directed else self.undirected

    @cached_property
    def undirected(self) -> csr_array:
        """Symmetric, with the weights of both directions added. A loop stands once."""
        both = self._listed + self._reversed
        if self.loop_count:
            both.data[row_numbers(both) == both.indices] /= 2
        return both

    @cached_property
    def contacts(self) -> csr_array:
        """The undirected view without loops."""
        if not self.loop_count:
            return self.undirected
        view = self.undirected.copy()
        view.data[row_numbers(view) == view.indices] = 0
        view.eliminate_zeros()
        return view

    @cached_property
    def _listed(self) -> csr_array:
        from scipy.sparse import csr_array

        n = self.node_count
        starts = np.searchsorted(self.sources, np.arange(n + 1, dtype=np.int32)).astype(np.int32)
        return csr_array((self.weights, self.targets, starts), shape=(n, n))

    @cached_property
    def _reversed(self) -> csr_array:
        return self._listed.T.tocsr()

    def numbers(self, ids: Sequence[str] | pl.Series) -> Array:
        """The node number of each ID, and -1 for one that is not here."""
        wanted = pl.Series(ids, dtype=pl.String)
        if not self.node_count:
            return np.full(len(wanted), -1, np.int32)
        places = self.ids.search_sorted(wanted).clip(upper_bound=self.node_count - 1)
        found = (self.ids.gather(places) == wanted).fill_null(False).to_numpy()
        return np.where(found, places.to_numpy().astype(np.int32), np.int32(-1))

    def mask(self, nodes: Array) -> Array:
        """True for these node numbers."""
        mask = np.zeros(self.node_count, bool)
        mask[nodes] = True
        return mask

    def part(self, keep: Array) -> Network:
        """The nodes that the boolean mask keeps, and the edges among them."""
        renumbered = np.cumsum(keep, dtype=np.int32) - np.int32(1)
        inside = keep[self.sources] & keep[self.targets]
        edges = self.edges.filter(inside).with_columns(
            source=renumbered[self.sources[inside]], target=renumbered[self.targets[inside]]
        )
        return replace(self, ids=self.ids.filter(pl.Series(keep)), edges=edges)


def neighbours(view: csr_array, node: int) -> Array:
    """The nodes in one row of an adjacency view, ascending."""
    return view.indices[view.indptr[node] : view.indptr[node + 1]]


def row_numbers(matrix: csr_array) -> Array:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
