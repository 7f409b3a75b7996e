"""What to read and how, as plain data. It imports nothing heavy, because `--help` needs it."""

from dataclasses import dataclass, field
from typing import Literal

DEFAULT_WEIGHT_MAP = (("Low", 0.25), ("Medium", 0.5), ("High", 1.0))


@dataclass(frozen=True)
class Input:
    """One file, with the options that depend on its columns. None means "work it out"."""

    path: str
    source: str | None = None
    target: str | None = None
    weight: str | None = None
    """A column, or "none" to let every row count 1."""
    time: str | None = None
    """A column, or "none" to read no times."""
    where: str | None = None
    split_targets: str | None = None
    """What stands between recipients, or "none" to take every cell for one ID."""
    group: str | None = None
    member: str | None = None
    matrix: bool = False
    encoding: str | None = None
    separator: str | None = None
    header: bool | None = None
    sheet: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal[".", ","] | None = None
    data: object = field(default=None, compare=False, repr=False)
    """Stands in for the file: the bytes of standard input, a DataFrame or a NetworkX graph."""


@dataclass(frozen=True)
class Shaping:
    """The options that hold for all inputs together."""

    directed: bool | None = None
    unweighted: bool = False
    weight_map: tuple[tuple[str, float], ...] = DEFAULT_WEIGHT_MAP
    all_rows: bool = False
    keep_loops: bool = False
    skip_bad_rows: bool = False
    since: str | None = None
    until: str | None = None
    max_group: int | None = None
    """Drop the groups with more members than this. Without it, a huge group is refused."""
    layers: tuple[str, ...] = ()
    """The layers to analyse; all when empty."""
    nodes: str | None = None
    """A file of node attributes."""
    excluded: tuple[str, ...] = ()
    """IDs to leave out. Their rows are dropped and counted, and their contacts stay."""
    merged: tuple[tuple[str, str], ...] = ()
    """Pairs of an ID and the ID that it stands for."""
