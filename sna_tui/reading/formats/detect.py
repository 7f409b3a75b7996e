"""Which format an input has: by its content where that tells, and else by its name.

Each reader is imported on use, so that a plain file pays for none of the others.
"""

import re
import sys
from pathlib import PurePath

from sna_tui.errors import DataError
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.formats.delimited import open_delimited
from sna_tui.reading.guessing.layout import EdgeSurveyor, Surveyor
from sna_tui.reading.options import Input
from sna_tui.reading.source import Source
from sna_tui.reading.table import Table

_BY_MAGIC = {b"PAR1": "parquet", b"PK\x03\x04": "workbook", b"\xd0\xcf\x11\xe0": "workbook"}
_COMMENTS = r"(?:\s*(?:[#%]|//|/\*|```)[^\r\n]*[\r\n])*+\s*"
_BY_TEXT = {
    "xml": r"\s*<(\?xml|!--|!doctype|graphml|gexf|html)",
    "gml": _COMMENTS + r'((creator|version|comment)\s+("[^"]*"|[\d.]+)\s+)*graph\s*\[',
    "pajek": _COMMENTS + r"\*(network|vertices)\b",
    "matrixmarket": r"\s*%%?matrixmarket\s",
    "konect": r"%[ \t]*(sym|asym|bip)\s",
    "jsonl": _COMMENTS + r'\{\s*"',
    "json": _COMMENTS + r'\[\s*(\{\s*"|\[)',
    "foreign": _COMMENTS + r"(nodedef>|(strict\s+)?(di)?graph\s+[^\r\n,;]*\{|dl[\s,]+nr?\s*=)",
    "edgelist": _COMMENTS + r"\S+ \S+ \{('[^\r\n]*)?\}\s",
}
_BY_SUFFIX = {
    ".sif": "sif",
    ".gml": "gml",
    ".graphml": "xml",
    ".gexf": "xml",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".mtx": "matrixmarket",
}
_TABLES = {"frame", "parquet", "workbook", "jsonl", "delimited"}


def is_graph(options: Input) -> bool:
    """Whether the format itself says which are the ends of a link."""
    return _identified(options)[0] not in _TABLES


def open_edges(options: Input) -> Table:
    kind, source = _identified(options)
    if kind in _TABLES:
        table = _opened(kind, source, options, EdgeSurveyor(options))
        if options.matrix:
            from sna_tui.reading.formats.matrix import as_links

            return as_links(table)
        return table
    if kind in ("networkx", "xml", "gml"):
        from sna_tui.reading.formats import graphs

        if kind == "networkx":
            return graphs.from_networkx(options.data, source.name)
        return graphs.open_xml(source) if kind == "xml" else graphs.open_gml(source)
    if kind == "pajek":
        from sna_tui.reading.formats.pajek import open_pajek

        return open_pajek(source)
    from sna_tui.reading.formats import listings

    return listings.OPENERS[kind](source)


def open_table(options: Input, surveyor: Surveyor) -> Table:
    kind, source = _identified(options)
    if kind not in _TABLES:
        raise DataError(
            f"{source.name} is a graph file. Give a table or a list with one ID a line."
        )
    return _opened(kind, source, options, surveyor)


def _opened(kind: str, source: Source, options: Input, surveyor: Surveyor) -> Table:
    if kind == "workbook":
        from sna_tui.reading.formats.workbook import open_workbook

        return open_workbook(source, options.sheet, surveyor)
    if kind == "jsonl":
        from sna_tui.reading.formats.json_lines import open_json_lines

        return open_json_lines(source)
    if kind == "delimited":
        return open_delimited(source, options.separator, surveyor)
    from sna_tui.reading.formats import frames

    return (
        frames.open_parquet(source)
        if kind == "parquet"
        else frames.open_frame(options.data, source.name)
    )


def _identified(options: Input) -> tuple[str, Source]:
    data = options.data
    if data is not None and not isinstance(data, bytes):
        networkx = sys.modules.get("networkx")  # whoever holds a graph has imported it
        is_networkx = networkx is not None and isinstance(data, networkx.Graph)
        return "networkx" if is_networkx else "frame", Source(options.path, b"")
    source = Source(options.path, data, options.encoding)
    if source.on_disk and source.path.is_dir():
        return "parquet", source
    head = source.head()
    if kind := _BY_MAGIC.get(head[:4]):
        return kind, source
    text = head.decode(options.encoding or "utf-8", "replace").removeprefix("\ufeff")
    _refuse_binary(source.name, head, text, options.encoding)
    if options.separator:
        return "delimited", source
    suffix = PurePath(re.sub(r"\.(gz|zst)$", "", source.path.name.lower())).suffix
    found = (kind for kind, start in _BY_TEXT.items() if re.match(start, text, re.IGNORECASE))
    kind = next(found, _BY_SUFFIX.get(suffix, "delimited"))
    if kind == "foreign":
        raise DataError(
            f"{source.name} is in GDF, DOT or UCINET's DL, which are not read. Export it as "
            "GraphML, GEXF or CSV."
        )
    if kind == "json":
        raise DataError(
            f"{source.name} is one JSON document. Give JSON Lines, with one object a line; "
            "jq -c '.[]' converts a list of objects."
        )
    return kind, source


def _refuse_binary(name: str, head: bytes, text: str, encoding: str | None) -> None:
    if not encoding and head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise NeedsAnswer(f"{name}, line 1 is not UTF-8 text. It looks like --encoding utf-16.")
    controls = len(re.findall("[\x00-\x08\x0e-\x1a]", text))
    if controls > max(len(text) // 8, 2) or (
        controls > 2 and text.count("\ufffd") > len(text) // 10
    ):
        raise NeedsAnswer(
            f"{name} is a binary file, not a table. Export its rows as CSV, or unpack it if it is "
            "an archive other than gzip or zstd. For UTF-16 text, give --encoding utf-16-le."
        )
