"""GraphML and GEXF. Polars builds the lines: NetworkX needs minutes for a million edges."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import BinaryIO

import polars as pl

from sna_tui.export.cells import flat, pour
from sna_tui.export.handover import Handover
from sna_tui.text import counted

_FORBIDDEN = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
# A parser turns a bare tab or line end inside an attribute into a space.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    space: f"&#{ord(space)};" for space in "\t\n\r"
}
# Gephi and NetworkX put their own values in columns of these names.
_RESERVED = ("id", "label")
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'


@dataclass(frozen=True)
class _Attribute:
    key: str
    """The column that holds its text, and its name inside the file."""
    title: str
    type: str


@dataclass(frozen=True)
class _Graph:
    """The chosen part of the network, with all text ready for XML."""

    nodes: pl.DataFrame
    edges: pl.DataFrame
    node_attributes: list[_Attribute]
    edge_attributes: list[_Attribute]
    direction: str
    notes: list[str]


def write_graphml(handover: Handover, stream: BinaryIO) -> list[str]:
    def data(attributes: Sequence[_Attribute]) -> list[pl.Expr]:
        return [pl.format(f'<data key="{a.key}">{{}}</data>', a.key) for a in attributes]

    graph = _prepared(handover)
    edge_attributes = [_Attribute("weight", "weight", "double"), *graph.edge_attributes]
    keys = [
        f'<key id="{a.key}" for="{owner}" attr.name="{a.title}" attr.type="{a.type}"/>'
        for owner, attributes in (("node", graph.node_attributes), ("edge", edge_attributes))
        for a in attributes
    ]
    _lines(stream, _DECLARATION, '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">', *keys)
    _lines(stream, f'<graph edgedefault="{graph.direction}">')
    node = pl.format('<node id="{}">', "node")
    _elements(stream, graph.nodes, [node, *data(graph.node_attributes), pl.lit("</node>")])
    edge = pl.format('<edge source="{}" target="{}">', "source", "target")
    _elements(stream, graph.edges, [edge, *data(edge_attributes), pl.lit("</edge>")])
    _lines(stream, "</graph>", "</graphml>")
    return graph.notes


def write_gexf(handover: Handover, stream: BinaryIO) -> list[str]:
    def values(attributes: Sequence[_Attribute]) -> list[pl.Expr]:
        each = [pl.format(f'<attvalue for="{a.key}" value="{{}}"/>', a.key) for a in attributes]
        return [pl.lit("<attvalues>"), *each, pl.lit("</attvalues>")]

    graph = _prepared(handover)
    _lines(stream, _DECLARATION, '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">')
    _lines(stream, f'<graph mode="static" defaultedgetype="{graph.direction}">')
    for owner, attributes in (("node", graph.node_attributes), ("edge", graph.edge_attributes)):
        declared = [
            f'<attribute id="{a.key}" title="{a.title}" type="{a.type}"/>' for a in attributes
        ]
        _lines(stream, f'<attributes class="{owner}" mode="static">', *declared, "</attributes>")
    _lines(stream, "<nodes>")
    node = pl.format('<node id="{}" label="{}">', "node", "node")
    _elements(stream, graph.nodes, [node, *values(graph.node_attributes), pl.lit("</node>")])
    _lines(stream, "</nodes>", "<edges>")
    opening = '<edge id="{}" source="{}" target="{}" weight="{}">'
    edge = pl.format(opening, "index", "source", "target", "weight")
    parts = [edge, *values(graph.edge_attributes), pl.lit("</edge>")]
    _elements(stream, graph.edges.with_row_index(), parts)
    _lines(stream, "</edges>", "</graph>", "</gexf>")
    return graph.notes


def _lines(stream: BinaryIO, *lines: str) -> None:
    stream.write("".join(f"{line}\n" for line in lines).encode())


def _elements(stream: BinaryIO, table: pl.DataFrame, parts: Sequence[pl.Expr]) -> None:
    """One line a row. A part that is built from a missing value is left out."""

    def encode(rows: pl.DataFrame, buffer: BytesIO) -> None:
        lines = rows.select(pl.concat_str(parts, ignore_nulls=True))
        lines.write_csv(buffer, include_header=False, quote_style="never")

    pour(table, stream, encode)


def _prepared(handover: Handover) -> _Graph:
    network = handover.network.part(handover.chosen)
    nodes = flat(handover.nodes.filter(handover.chosen))
    edges = flat(network.edges.drop("source", "target", "weight"))
    texts = [column for column in (*nodes, *edges) if column.dtype == pl.String]
    respelled = sum(int(column.str.contains(_FORBIDDEN).sum()) for column in texts)
    notes = []
    if respelled:
        cells = counted(respelled, "cell")
        notes.append(f"XML forbids a character in {cells}. It is spelled out, as in \\x1b.")

    nodes = nodes.drop("node")
    for name in nodes.columns:
        if name.lower() in _RESERVED:
            free = _unused(f"{name}_", set(nodes.columns))
            nodes = nodes.rename({name: free})
            notes.append(f"The column {name} is written as {free}, as Gephi keeps that name.")

    ids = _xml(network.ids)
    node_attributes, node_values = _attributes(nodes, "n")
    edge_attributes, edge_values = _attributes(edges, "e")
    ends = [ids.gather(network.edges[end]).alias(end) for end in ("source", "target")]
    return _Graph(
        pl.DataFrame([ids, *node_values]),
        pl.DataFrame([*ends, network.edges["weight"], *edge_values]),
        node_attributes,
        edge_attributes,
        "directed" if network.directed else "undirected",
        notes,
    )


def _attributes(table: pl.DataFrame, prefix: str) -> tuple[list[_Attribute], list[pl.Series]]:
    attributes, values = [], []
    titles = _xml(pl.Series(table.columns, dtype=pl.String))
    for place, (column, title) in enumerate(zip(table, titles, strict=True)):
        if column.dtype == pl.String:
            kind, text = "string", _xml(column)
        elif column.dtype == pl.Boolean:
            kind, text = "boolean", column
        elif column.dtype.is_integer():
            kind, text = "long", column
        else:
            numbers = column.cast(pl.Float64).fill_nan(None)
            kind, text = "double", numbers.cast(pl.String).str.replace("inf", "Infinity")
        attributes.append(_Attribute(f"{prefix}{place}", title, kind))
        values.append(text.alias(f"{prefix}{place}"))
    return attributes, values


def _xml(text: pl.Series) -> pl.Series:
    """Escaped for XML. Values that differ still differ afterwards, so no two nodes merge."""
    unfit = text.filter(text.str.contains(_FORBIDDEN)).unique().sort()
    if len(unfit):
        taken, spellings = set(text), {}
        for value in unfit:
            spelled = re.sub(_FORBIDDEN, lambda found: ascii(found[0])[1:-1], value)
            spellings[value] = _unused(spelled, taken)
            taken.add(spellings[value])
        text = text.replace(spellings)
    return text.str.replace_many(_ENTITIES)


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    return name
