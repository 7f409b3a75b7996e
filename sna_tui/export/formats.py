"""The formats that `--out` writes. Each writer loads on use."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from sna_tui.errors import DataError, UsageError
from sna_tui.text import suggestion

if TYPE_CHECKING:
    from pathlib import Path

    from sna_tui.export.handover import Handover


class _Format(NamedTuple):
    description: str
    module: str
    """For `.csv` it has `write_csv(handover, stream)`, which returns notes for the user."""


_FORMATS = {
    ".csv": _Format("Table, separated by commas", "delimited"),
    ".tsv": _Format("Table, separated by tabs", "delimited"),
    ".xlsx": _Format("Excel workbook with text IDs", "workbook"),
    ".parquet": _Format("Typed table for data tools", "records"),
    ".json": _Format("One array of rows", "records"),
    ".jsonl": _Format("One JSON object a line", "records"),
    ".graphml": _Format("Graph with every score", "graph_files"),
    ".gexf": _Format("Graph with every score, for Gephi", "graph_files"),
    ".html": _Format("Self-contained report", "report"),
    ".svg": _Format("Picture that scales", "images"),
    ".png": _Format("Picture in pixels", "images"),
}

FORMATS: Mapping[str, str] = {name: entry.description for name, entry in _FORMATS.items()}

INSTALL_PLOT = "Install sna-tui with its [plot] extra, or run: pip install matplotlib"


# Without a writable home Matplotlib works all the same, but gives advice on every import.
logging.getLogger("matplotlib").setLevel(logging.ERROR)


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def check(path: Path) -> None:
    """Refuse a format that cannot be written here, before any long work."""
    _writable(path.suffix)


def write(handover: Handover, stream: BinaryIO, extension: str) -> list[str]:
    """Write to a stream that need not seek, and return notes for the user."""
    extension = _writable(extension)
    module = import_module(f"sna_tui.export.{_FORMATS[extension].module}")
    writer: Callable[[Handover, BinaryIO], list[str]] = getattr(module, f"write_{extension[1:]}")
    notes = writer(handover, stream)
    stream.flush()
    return notes


def _writable(extension: str) -> str:
    name = extension.lower() or ".csv"
    if name not in _FORMATS:
        raise UsageError(f"Cannot write {extension} files. {suggestion(name, FORMATS)}")
    if _FORMATS[name].module == "images" and not can_plot():
        raise DataError(f"A {name} picture needs Matplotlib. {INSTALL_PLOT}")
    return name
