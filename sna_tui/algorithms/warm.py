"""Load or compile kernels before they are needed."""

from collections.abc import Iterable
from pathlib import Path

from sna_tui.algorithms.catalogue import ALGORITHMS, find
from sna_tui.job import Job


def warm(names: Iterable[str]) -> None:
    """Get ready what these algorithms need, by running them on a tiny network."""
    import polars as pl

    from sna_tui.network import Network

    edges = (
        pl.DataFrame({"source": [0, 0, 1], "target": [1, 2, 2]})
        .cast(pl.Int32)
        .with_columns(weight=1.0)
    )
    network = Network(pl.Series("node", list("abc")), edges, True)
    for algorithm in map(find, names):
        algorithm.run(network, Job(), **algorithm.settings({}))


def compile_ahead() -> Path | None:
    """Compile every kernel. Returns the folder that holds them, or None if none can be written."""
    from sna_tui.algorithms.kernels import store

    warm(algorithm.name for algorithm in ALGORITHMS)
    return store.writable_folder()
