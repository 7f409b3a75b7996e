"""Short ways to load text and to look at the result."""

from dataclasses import fields

from sna_tui.job import Job
from sna_tui.reading.load import load
from sna_tui.reading.options import Input, Shaping

_SHAPING = {field.name for field in fields(Shaping)}


def read(content, name="links.csv", **options):
    """Load text, bytes, a frame, a graph or a Path, with the options of Input and Shaping."""
    shaping = {key: options.pop(key) for key in _SHAPING & options.keys()}
    if hasattr(content, "read_bytes"):
        given = Input(str(content), **options)
    else:
        given = Input(
            name, data=content.encode() if isinstance(content, str) else content, **options
        )
    return load([given], Shaping(**shaping), Job())


def edges_of(dataset, column="weight"):
    """{(source ID, target ID): value}"""
    network = dataset.network
    ids, edges = network.ids, network.edges
    ends = zip(ids.gather(edges["source"]), ids.gather(edges["target"]), strict=True)
    return dict(zip(ends, edges[column], strict=True))


def said(dataset):
    return "\n".join([*dataset.receipt.lines(), *dataset.receipt.warnings])
