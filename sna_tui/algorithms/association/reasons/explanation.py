"""What an explainer gives back, and the helpers that build it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol

import numpy as np
import polars as pl

from sna_tui.algorithms.association.paths import strongest_paths, trace
from sna_tui.job import Job
from sna_tui.network import Array, Network

_SCHEMA = pl.Schema(
    {"node": pl.String(), "what": pl.String(), "share": pl.Float64(), "path": pl.List(pl.String)}
)


@dataclass(frozen=True, eq=False)
class Explanation:
    sentence: str
    shares: pl.DataFrame
    """`node`, `what`, `share` and `path`, largest share first. `node` is null for a part of the
    score that comes from no node."""


class Explainer(Protocol):
    def explain(self, node: int) -> Explanation: ...

    def sentences(self, nodes: Array, job: Job) -> list[str]: ...


def other_shares(shares: Mapping[str, float]) -> pl.DataFrame:
    """The parts of a score that come from no node, largest first."""
    rows = [(None, what, share, []) for what, share in shares.items()]  # type: ignore[var-annotated]
    return largest_first(pl.DataFrame(rows, _SCHEMA, orient="row"))


def node_shares(
    network: Network, what: Sequence[str], shares: Array, paths: Sequence[Sequence[int]]
) -> pl.DataFrame:
    """A row for the last node of each path, largest share first."""
    steps = pl.DataFrame(
        {
            "row": np.repeat(np.arange(len(paths)), [len(path) for path in paths]),
            "path": network.ids.gather(np.fromiter(chain.from_iterable(paths), np.int64)),
        }
    )
    named = steps.group_by("row", maintain_order=True).agg("path")["path"]
    table = {"node": named.list.last(), "what": what, "share": shares, "path": named}
    return largest_first(pl.DataFrame(table, _SCHEMA))


def source_shares(
    network: Network, node: int, sources: Array, pulls: Array, score: float, what: str
) -> pl.DataFrame:
    """The score shared among the sources by their pull on the node, with the path to each."""
    reached = pulls > 0
    if not (score and reached.any()):
        return other_shares({})
    before = strongest_paths(network, node)
    paths = [trace(before, node, source) for source in sources[reached].tolist()]
    shares = pulls[reached] / pulls.sum() * score
    return node_shares(network, [what] * len(paths), shares, paths)


def largest_first(shares: pl.DataFrame) -> pl.DataFrame:
    return shares.sort("share", descending=True, maintain_order=True)


def percent(share: float) -> str:
    return "under 1%" if share < 0.005 else f"{min(share, 1):.0%}"
