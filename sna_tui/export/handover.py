"""Everything that an export may hold, as plain data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

    from sna_tui.network import Array, Network


@dataclass(frozen=True, eq=False)
class Handover:
    """It holds no time and no timing, so the same analysis always writes the same bytes."""

    table_name: str
    table: pl.DataFrame
    """The selected rows, in their order."""
    network: Network
    nodes: pl.DataFrame
    """The whole node table, in the network's order."""
    chosen: Array
    """A boolean mask of the nodes that the selection covers, for graph files and maps."""
    ranking: str | None
    """The main score column of `nodes`."""
    partitions: Sequence[str]
    """The community columns of `nodes`, the main one first."""
    communities: pl.DataFrame | None
    """The communities table of the main partition."""
    leads: pl.DataFrame | None
    """For reports: the best-scoring unlisted nodes and all with a verdict, with their reasons."""
    embedding: Array | None
    """One vector a node, after a run that made them."""
    picture: str
    """What an SVG or PNG shows: "map", "partitions" or "embedding"."""
    summary: Mapping[str, Any]
    receipt: Sequence[str]
    notes: Sequence[str]
    command: str
    raw: bool = False
    """Leave the spreadsheet guard off CSV cells."""
    names: pl.Series | None = None
    """The attribute that labels nodes in pictures, in the network's order."""
