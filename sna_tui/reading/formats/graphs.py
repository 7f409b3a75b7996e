"""GraphML, GEXF and GML through NetworkX, and NetworkX graphs themselves."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import polars as pl

from sna_tui.errors import DataError, SnaError
from sna_tui.reading import limits
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.cells.numbers import mostly_numeric
from sna_tui.reading.source import Source
from sna_tui.reading.table import Declared, Roles, Table, chunks_of, unique_names


def open_xml(source: Source) -> Table:
    import networkx as nx
    from defusedxml import DefusedXmlException, ElementTree

    data = source.whole().lstrip()
    with _reporting(source.name, "GraphML or GEXF"):
        try:  # entities are declared before the root, so the rest needs no such care
            root = next(ElementTree.iterparse(io.BytesIO(data), events=("start",)))[1]
        except DefusedXmlException as error:
            raise DataError(
                f"{source.name} declares XML entities, which can exhaust memory or read other "
                "files. Remove its DOCTYPE."
            ) from error
        kind = root.tag.rpartition("}")[2]
        if kind not in ("graphml", "gexf"):
            raise DataError(
                f"{source.name} is XML, but not GraphML or GEXF. Export it as such, or as CSV."
            )
        if len(re.findall(rb"<graph[\s>]", data)) > 1 and b"yfiles.foldertype" not in data:
            raise DataError(f"{source.name} holds several graphs. Save one alone.")
        # NetworkX keeps only the last of the edges that share their ends and an ID.
        data = re.sub(rb"""(<edge\b[^<>]*?)\sid=("[^"]*"|'[^']*')""", rb"\1", data)
        if kind == "graphml":
            return from_networkx(
                nx.read_graphml(io.BytesIO(data), force_multigraph=True), source.name
            )
        # It also knows only some of the namespaces, whose edges and nodes are all alike.
        data = re.sub(
            rb'xmlns="[^"]*gexf[^"]*"', b'xmlns="http://www.gexf.net/1.2draft"', data, count=1
        )
        return from_networkx(nx.read_gexf(io.BytesIO(data)), source.name)


def open_gml(source: Source) -> Table:
    import networkx as nx

    # Real files repeat edges without declaring it, and NetworkX then refuses them.
    text = re.sub(r"(?m)^\s*multigraph\s+\d\s*$", "", source.text())
    text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
    # It takes 1e-05 for the number 1 and a key, and has no place for text beyond ASCII.
    text = re.sub(
        r'"[^"]*"|(?<=\s)([+-]?\d+)(?=[eE][+-]?\d+\s)',
        lambda m: f"{m[1]}.0" if m[1] else m[0],
        text,
    )
    with _reporting(source.name, "GML"):
        graph = nx.parse_gml(text.encode("ascii", "xmlcharrefreplace").decode(), label=None)
    labels = [str(data.get("label", "")) for _, data in graph.nodes(data=True)]
    return from_networkx(graph, source.name, ids_from_labels(labels))


def ids_from_labels(labels: Sequence[str]) -> list[str] | None:
    """Labels serve as IDs only if every node has one of its own."""
    ids = cleaned(labels)
    return ids if all(ids) and len(set(ids)) == len(ids) else None


def from_networkx(graph: Any, name: str, ids: Sequence[str] | None = None) -> Table:
    id_of = dict(zip(graph, ids or map(str, graph), strict=True))
    edges = list(graph.edges(data=True))
    ends = {
        end: pl.Series([id_of[edge[place]] for edge in edges], dtype=pl.String)
        for place, end in enumerate(("source", "target"))
    }
    frame = _frame(name, ends, [edge[2] for edge in edges], graph.graph.get("edge_default", {}))
    node_data = [data for _, data in graph.nodes(data=True)]
    node_ids = {"node": pl.Series(list(id_of.values()), dtype=pl.String)}
    nodes = _frame(name, node_ids, node_data, graph.graph.get("node_default", {}))
    if weight := _weight_column(frame):  # in a graph, an edge without a weight weighs 1
        frame = frame.with_columns(frame[weight].fill_null("1"))
    declared = Declared(
        "the graph", Roles("source", "target", weight), graph.is_directed(), nodes=nodes
    )
    return Table(name, tuple(frame.columns), chunks_of(frame), unit="edge", declared=declared)


def _frame(
    name: str,
    leading: dict[str, pl.Series],
    rows: Sequence[Mapping[Any, Any]],
    defaults: Mapping[Any, Any],
) -> pl.DataFrame:
    """The leading columns, then as text each attribute that is a plain value."""
    plain = (
        key
        for row in (*rows, defaults)
        for key, value in row.items()
        if not isinstance(value, dict | list)
    )
    keys = list(dict.fromkeys(plain))
    limits.check_columns(name, len(keys))
    columns = dict(leading)
    for key, column in zip(keys, unique_names(map(str, keys), taken=leading), strict=True):
        values = (row.get(key, defaults.get(key)) for row in rows)
        columns[column] = pl.Series(
            [None if v is None else str(v) for v in values], dtype=pl.String
        )
    return pl.DataFrame(columns)


def _weight_column(edges: pl.DataFrame) -> str | None:
    by_name = {column.lower(): column for column in reversed(edges.columns)}
    if "weight" in by_name:
        return by_name["weight"]
    value = by_name.get("value")
    return (
        value if value and mostly_numeric(edges[value].drop_nulls().head(100).to_list()) else None
    )


@contextmanager
def _reporting(name: str, form: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (SnaError, MemoryError):
        raise
    except Exception as error:  # these parsers fail on damaged input with every kind of error
        raise DataError(
            f"Cannot read {name} as {form}: {str(error).rstrip('.')[:200]}. Export it again, "
            "or give its edges as CSV."
        ) from error
