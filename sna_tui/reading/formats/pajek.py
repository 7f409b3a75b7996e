"""Pajek networks.

NetworkX's reader loses edges without a word where a file mixes *Arcs and *Edges, has lists of
arcs, or repeats a label.
"""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.reading import limits
from sna_tui.reading.cells.numbers import looks_numeric
from sna_tui.reading.formats.graphs import ids_from_labels
from sna_tui.reading.source import Source
from sna_tui.reading.table import Declared, Roles, Table, chunks_of

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_DIRECTED = {
    "*arcs": True,
    "*arcslist": True,
    "*matrix": True,
    "*edges": False,
    "*edgeslist": False,
}


def open_pajek(source: Source) -> Table:
    labels: list[str] = []
    links: list[tuple[int, int, int, str, bool]] = []
    first_mode = matrix_row = 0
    for number, section, words in _lines(source):
        try:
            if words[0].lower() == "*vertices":
                limits.check_memory(0, int(words[1]))
                labels = [str(vertex) for vertex in range(1, int(words[1]) + 1)]
                first_mode = int(words[2]) if words[2:] else 0
            elif words[0].startswith("*"):
                matrix_row = 0
            elif section == "*vertices":
                labels[_place(words[0], labels)] = words[1] if words[1:] else words[0]
            else:
                if section == "*matrix":
                    matrix_row += 1
                    cells = enumerate(words, first_mode + 1)
                    found = [(str(matrix_row), str(n), value) for n, value in cells if float(value)]
                elif section.endswith("list"):
                    found = [(words[0], target, "1") for target in words[1:]]
                else:
                    weighted = len(words) > 2 and (looks_numeric(words[2]) or len(words) == 3)
                    found = [(words[0], words[1], words[2] if weighted else "1")]
                directed = _DIRECTED[section] and not (first_mode and section == "*matrix")
                links += [
                    (number, _place(a, labels), _place(b, labels), w, directed) for a, b, w in found
                ]
        except (ValueError, IndexError) as error:
            raise DataError(
                f"{source.name}, line {number:,} does not fit its Pajek section {section}, whose "
                f"vertices are numbered from 1 to {len(labels):,}. Correct it."
            ) from error
    return _table(source.name, labels, links)


def _lines(source: Source) -> Iterator[tuple[int, str, list[str]]]:
    """The number, section and words of each line that belongs to the network."""
    section, networks = "*network", 0
    for number, line in enumerate(source.text().split("\n"), 1):
        words = (
            [quoted or bare for quoted, bare in _WORD.findall(line)]
            if '"' in line
            else line.split()
        )
        if not words or words[0].startswith(("%", "#")):
            continue
        if words[0].startswith("*"):
            heading = words[0].lower().split(":")[0]
            # In a project file, a partition or a vector has a *Vertices of its own.
            if section in ("*network", "*vertices", *_DIRECTED) or heading != "*vertices":
                section = heading
            networks += section == "*vertices"
            if networks > 1:
                raise DataError(
                    f"{source.name}, line {number:,} starts a second network. Save one alone."
                )
            if section not in (
                "*network",
                "*vertices",
                "*partition",
                "*vector",
                "*permutation",
                "*cluster",
                *_DIRECTED,
            ):
                raise DataError(
                    f"{source.name}, line {number:,} starts the unknown Pajek section {words[0]}."
                )
        if section == "*vertices" or section in _DIRECTED:
            yield number, section, words


def _place(word: str, labels: list[str]) -> int:
    if not 1 <= int(word) <= len(labels):
        raise ValueError(word)
    return int(word) - 1


def _table(name: str, labels: list[str], links: list[tuple[int, int, int, str, bool]]) -> Table:
    schema = {
        "line": pl.Int64,
        "source": pl.Int64,
        "target": pl.Int64,
        "weight": pl.String,
        "directed": pl.Boolean,
    }
    found = pl.DataFrame(links, schema, orient="row")
    ids = pl.Series(
        "node", ids_from_labels(labels) or map(str, range(1, len(labels) + 1)), pl.String
    )
    frame = pl.DataFrame(
        {
            "source": ids.gather(found["source"]),
            "target": ids.gather(found["target"]),
            "weight": found["weight"],
        }
    )
    if found["directed"].n_unique() > 1:
        frame = frame.with_columns(
            type=pl.Series(np.where(found["directed"], "Directed", "Undirected"))
        )
    declared = Declared(
        roles=Roles("source", "target", "weight"),
        directed=bool(found["directed"].any()),
        nodes=pl.DataFrame([ids, pl.Series("label", labels, pl.String)]),
    )
    return Table(
        name, tuple(frame.columns), chunks_of(frame, found["line"].to_numpy()), declared=declared
    )
