"""One call file in every form that can be read, with the lists that go with it."""

import gzip
from functools import partial

import polars as pl
import zstandard

import sna_tui

SLOW_FORM_ROWS = 100_000
"""Workbooks and graph files are made from this many rows at most, as they are in real use."""
_MATRIX_NODES = 1_000


def _saved(folder, name, write):
    write(folder / name)
    return [folder / name]


def same_rows(calls, folder):
    """Yields the name of each form that gives the same network, its files, and its options."""
    rows, text = pl.read_csv(calls, infer_schema=False), calls.read_bytes()
    saved = partial(_saved, folder)

    def of_bytes(name, content):
        return saved(name, lambda path: path.write_bytes(content))

    yield "CSV", [calls], {}
    yield "gzip", of_bytes("calls.csv.gz", gzip.compress(text, 1)), {}
    yield "zstd", of_bytes("calls.csv.zst", zstandard.compress(text)), {}
    yield "spaces", of_bytes("calls.txt", text.replace(b",", b" ")), {}
    yield "title rows", of_bytes("titled.csv", b"Calls, March\n\n" + text), {}
    quoted = partial(rows.write_csv, quote_style="always", line_terminator="\r\n")
    yield "quoted, CRLF", saved("quoted.csv", quoted), {}
    yield "UTF-16", of_bytes("wide.csv", text.decode().encode("utf-16")), {"encoding": "utf-16"}
    yield "Parquet", saved("calls.parquet", rows.write_parquet), {}
    yield "JSON Lines", saved("calls.jsonl", rows.write_ndjson), {}


def forms(calls, folder):
    """As `same_rows`, with every other kind of input."""
    import networkx as nx

    yield from same_rows(calls, folder)
    rows, saved = pl.read_csv(calls, infer_schema=False), partial(_saved, folder)
    some = rows.head(SLOW_FORM_ROWS)
    seconds = pl.int_range(pl.len()) * 2 + 1_709_251_200
    timed = rows.with_columns(Time=pl.from_epoch(seconds).dt.to_string("%F %T"))
    yield "with times", saved("timed.csv", timed.write_csv), {"since": "2024-03-01"}
    yield "two layers", [calls, *saved("trades.csv", some.write_csv)], {}
    rooms = rows.select(room=pl.int_range(pl.len()) // 3, member="Subscriber_A")
    yield "rooms", saved("rooms.csv", rooms.write_csv), {"group": "room", "member": "member"}
    both = pl.concat_str("Subscriber_B", pl.col("Subscriber_B").reverse(), separator=";")
    mails = rows.select(sender="Subscriber_A", recipient=both)
    yield "several recipients", saved("mails.csv", mails.write_csv), {"split_targets": ";"}
    yield "workbook*", saved("calls.xlsx", some.write_excel), {}
    graph = sna_tui.load(some).to_networkx()
    for name, write in (
        ("graphml", nx.write_graphml),
        ("gexf", nx.write_gexf),
        ("gml", nx.write_gml),
    ):
        yield f"{name}*", saved(f"calls.{name}", lambda path, write=write: write(graph, path)), {}
    plain = nx.DiGraph(list(graph.edges))
    yield "Pajek*", saved("calls.net", lambda path: nx.write_pajek(plain, path)), {}
    busiest = sorted(graph, key=graph.degree, reverse=True)[:_MATRIX_NODES]
    matrix = pl.DataFrame(nx.to_numpy_array(graph, busiest), busiest, orient="row")
    matrix.insert_column(0, pl.Series("node", busiest))
    yield "matrix*", saved("matrix.csv", matrix.write_csv), {"matrix": True}


def lists(calls, folder):
    """A watchlist of 140, and 30 labelled members of each of five communities."""
    nodes = sna_tui.load(calls).run("leiden").table()
    watchlist, labels = folder / "watchlist.txt", folder / "labels.csv"
    watchlist.write_text("\n".join(nodes["node"].sample(140, seed=1)))
    members = nodes.filter(pl.col("C_leiden") <= 5).group_by("C_leiden").head(30)
    members.select("node", label=pl.format("group{}", "C_leiden")).sort("node").write_csv(labels)
    return watchlist, labels
