"""Load or compile kernels before they are needed."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from threading import Thread
from typing import Any

from sna_tui.algorithms.catalogue import ALGORITHMS, find
from sna_tui.algorithms.declaration import Algorithm, Kind, KnownGroups
from sna_tui.job import Job


def warm(names: Iterable[str]) -> None:
    """Get ready what these algorithms need. Other threads may be running them meanwhile."""
    for name in names:
        _rehearse(find(name))


def warm_meanwhile(names: Iterable[str]) -> None:
    """As `warm`, in a thread, so that kernels load while the file is read."""
    Thread(target=warm, args=(list(names),), daemon=True).start()


def compile_ahead() -> Path | None:
    """Compile every kernel. Returns the folder that holds them, or None if none can be written."""
    from sna_tui.algorithms.kernels import store

    if store.writable_folder() is None:
        return None
    for algorithm in ALGORITHMS:
        _rehearse(algorithm)
        for parameter in algorithm.parameters:
            for choice in parameter.choices:
                _rehearse(algorithm, {parameter.name: choice})
    # Only a long thin network takes the other way of counting hops.
    _rehearse(find("closeness"), tail=60)
    return store.writable_folder()


def _rehearse(algorithm: Algorithm, given: dict[str, object] | None = None, tail: int = 0) -> None:
    """Run it on two triangles joined by an edge, with a path of `tail` more nodes."""
    import numpy as np
    import polars as pl

    from sna_tui.network import Network

    ends = {
        "source": [0, 0, 1, 2, 3, 3, 4, *range(5, 5 + tail)],
        "target": [1, 2, 2, 3, 4, 5, 5, *range(6, 6 + tail)],
    }
    edges = pl.DataFrame(ends).cast(pl.Int32).with_columns(weight=1.0, rows=pl.lit(1, pl.UInt32))
    ids = pl.Series("node", [f"{node:02}" for node in range(6 + tail)])
    network = Network(ids, edges, directed=False)
    inputs: dict[str, Any] = algorithm.settings(given or {})
    if algorithm.needs_partition:
        inputs["communities"] = np.array([1, 1, 1, 2, 2, 2], np.int32)
    if algorithm.kind is Kind.WATCHLIST:
        inputs["listed"] = np.array([0, 1], np.int32)
    if algorithm.kind is Kind.LABELS:
        membership = np.eye(2, dtype=np.bool_).repeat(2, axis=0)
        inputs["known"] = KnownGroups(("x", "y"), np.array([0, 1, 4, 5], np.int32), membership)
    algorithm.run(network, Job(), **inputs)
