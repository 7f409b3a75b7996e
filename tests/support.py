"""Builders and paths that tests share."""

import csv
from pathlib import Path

import polars as pl
import pytest

from sna_tui.network import Network

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "sample_data"
SHARED = ROOT.parent / "shared"


def shared(name):
    """A file of the third-party data beside the checkout. The test is skipped without it."""
    path = SHARED / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is not beside the checkout")
    return path


def network_of(edges, directed=True, nodes=()):
    """A Network from (source, target) or (source, target, weight) tuples, without the reader."""
    rows = [(str(edge[0]), str(edge[1]), float(edge[2]) if edge[2:] else 1.0) for edge in edges]
    ids = sorted({end for row in rows for end in row[:2]} | set(map(str, nodes)))
    number = {node: place for place, node in enumerate(ids)}
    pairs = {}
    for source, target, weight in rows:
        ends = (number[source], number[target])
        pairs.setdefault(ends if directed else tuple(sorted(ends)), []).append(weight)
    table = pl.DataFrame(
        [(*ends, sum(sorted(weights)), len(weights)) for ends, weights in sorted(pairs.items())],
        schema={"source": pl.Int32, "target": pl.Int32, "weight": pl.Float64, "rows": pl.UInt32},
        orient="row",
    )
    schema = {"source": pl.String, "target": pl.String, "weight": pl.Float64}
    records = pl.DataFrame(rows, schema=schema, orient="row")
    return Network(pl.Series("node", ids, pl.String), table, directed, lambda: records)


def from_networkx(graph):
    return network_of(graph.edges(data="weight", default=1), graph.is_directed(), graph.nodes)


def planted(role):
    """The demo's IDs of a role: "leader", "ring" or "call centre"."""
    table = pl.read_csv(SAMPLES / "planted.csv", infer_schema=False)
    return set(table.filter(role=role)["node"])


def write_edges(path, edges, header=("source", "target", "weight")):
    with Path(path).open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([header[: len(edges[0])], *edges])
    return path


HOSTILE = (
    "=1+2",
    "<script>",
    "a[/b]",
    "$(id)",
    "x\x1b[31my",
    "[@click=app.quit]z[/]",
    "p\u202eq",
    'it\'s,"so"',
)
