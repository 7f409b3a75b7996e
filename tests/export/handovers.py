"""Handovers to write, and the names that break careless writers."""

from dataclasses import replace
from datetime import datetime
from io import BytesIO

import numpy as np
import polars as pl

from sna_tui.export import formats
from sna_tui.export.handover import Handover
from tests.support import network_of

AWKWARD = [
    "007",
    "7",
    "=1+2",
    "{=1+2}",
    "+359888123456",
    "<script>alert(1)</script>",
    "a[/b]",
    "$(id)",
    r"$\frac{$",
    "\x1b[31mred",
    "\\x1b[31mred",
    "say \"a,b\" & 'c'",
    "two\nlines\tand a tab",
    "http://example.invalid/",
    "Иван 李",
    "{}",
]


def handover_of(network, nodes=None, **changes):
    nodes = network.ids.to_frame() if nodes is None else nodes
    plain = Handover(
        table_name="nodes",
        table=nodes,
        network=network,
        nodes=nodes,
        chosen=np.ones(network.node_count, bool),
        ranking=next((name for name in nodes.columns if name.startswith("R_")), None),
        partitions=[name for name in nodes.columns if name.startswith("C_")],
        communities=None,
        leads=None,
        embedding=None,
        picture="map",
        summary={"nodes": network.node_count, "edges": network.edge_count, "runs": {}},
        receipt=["16 rows read from <calls>.csv"],
        notes=["An estimate."],
        command="sna-tui '<calls>.csv' --headless",
    )
    return replace(plain, **changes)


def awkward(**changes):
    """A ring of awkward IDs, with a column of every type and gaps in them."""
    ring = zip(AWKWARD, AWKWARD[1:] + AWKWARD[:1], range(1, 99), strict=False)
    network = network_of(ring)
    place = pl.int_range(pl.len())
    nodes = network.ids.to_frame().with_columns(
        R_pagerank=(place + 1) / 7e5,
        C_leiden=place % 3 + 1,
        C_louvain=place % 2 + 1,
        listed=place == 2,
        hops=pl.when(place > 0).then(place),
        seen=pl.when(place > 0).then(datetime(2024, 3, 1, 12, 30)),
        predicted=pl.when(place > 0).then(pl.lit("<b>$x$")).cast(pl.Categorical),
        note=pl.when(place == 1).then(pl.lit("@all <i>")),
    )
    communities = pl.DataFrame({"community": [1, 2, 3], "size": [6, 5, 5], "leader": AWKWARD[:3]})
    runs = {"leiden": {"parameters": {"resolution": 1.00005}, "modularity": 0.123456}}
    defaults = {
        "communities": communities,
        "leads": nodes.head(2).with_columns(why=pl.lit("Rings <u>7</u>"), verdict=pl.lit("watch")),
        "embedding": np.random.default_rng(0).normal(size=(len(nodes), 4)),
        "summary": {"nodes": 16, "edges": 16, "directed": True, "runs": runs},
    }
    return handover_of(network, nodes, **defaults | changes)


def written(handover, extension):
    return written_with_notes(handover, extension)[0]


def written_with_notes(handover, extension):
    stream = BytesIO()
    notes = formats.write(handover, stream, extension)
    return stream.getvalue(), notes
