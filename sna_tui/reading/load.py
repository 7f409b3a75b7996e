"""The way in: load inputs as a Dataset, or look at one first."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np
import polars as pl

from sna_tui.errors import DataError, UsageError
from sna_tui.job import Job
from sna_tui.network import Network
from sna_tui.reading import doubts
from sna_tui.reading.assembly import Assembly
from sna_tui.reading.attributes import join_attributes
from sna_tui.reading.background import cancellable
from sna_tui.reading.cells.ids import Nodes
from sna_tui.reading.dataset import Dataset, Origin
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.formats.detect import is_graph, open_edges
from sna_tui.reading.guessing.columns import map_columns
from sna_tui.reading.layer import Layer, read_layer
from sna_tui.reading.options import Input, Shaping
from sna_tui.reading.pairs import SOURCE, TARGET
from sna_tui.reading.receipt import Receipt, input_receipt, row_sum
from sna_tui.reading.table import unique_names
from sna_tui.text import counted, suggestion, visible

PREVIEW_ROWS = 20


@dataclass(frozen=True)
class Preview:
    columns: tuple[str, ...]
    """Empty for a graph file or a matrix, which has none to choose."""
    rows: pl.DataFrame
    source: str | None = None
    target: str | None = None
    weight: str | None = None
    time: str | None = None


def preview(input: Input) -> Preview:
    """The first rows, and the named or guessed columns, also when the guess is unsure."""
    if is_graph(input):
        return Preview((), pl.DataFrame())
    table = open_edges(replace(input, matrix=False) if input.matrix else input)
    rows = table.sample.head(PREVIEW_ROWS)
    if input.matrix:
        return Preview((), rows)
    try:
        roles = map_columns(table, input).roles
    except UsageError:  # the form must open to put a wrong name right
        roles = map_columns(table, Input(input.path)).roles
    if input.group:
        roles = replace(roles, source=None, target=None)
    return Preview(table.columns, rows, **vars(roles))


def load(inputs: Sequence[Input], shaping: Shaping, job: Job) -> Dataset:
    """Read the inputs as one network. Several inputs are its layers."""
    if not inputs:
        raise UsageError("Name a file to read.")
    return cancellable(lambda: _load(inputs, shaping, job), job)


def _load(inputs: Sequence[Input], shaping: Shaping, job: Job) -> Dataset:
    names = _layer_names(inputs)
    chosen = _chosen(names, shaping.layers)
    nodes = Nodes(shaping.merged, shaping.excluded)
    assembly = Assembly(nodes)
    layers, warnings = [], list[str]()
    for index in chosen:
        options, first_code = inputs[index], nodes.count
        job.begin(
            f"Reading {PurePath(options.path).name if options.path != '-' else 'standard input'}"
        )
        with _asking_about(index):
            number = index if len(inputs) > 1 else None
            layers.append(read_layer(names[index], number, options, shaping, nodes, assembly, job))
            warnings += _check_for_lists(layers[-1], first_code, nodes, assembly)

    job.begin("Building the network")
    directed, direction = _direction(layers, shaping.directed)
    ids, number_of_code = assembly.number_nodes()
    with ThreadPoolExecutor(1) as pool:
        id_warnings = pool.submit(list, doubts.id_warnings(ids))
        several = names if len(inputs) > 1 else ()
        edges = assembly.edges(number_of_code, directed, shaping.unweighted, several, job)
    network = Network(ids, edges, directed)
    attributes = join_attributes(layers, shaping.nodes, inputs[0].encoding, ids, nodes)
    warnings += [*_layer_warnings(layers), *id_warnings.result(), *attributes.warnings]
    warnings += _unmatched(layers, nodes)
    left_out = [name for index, name in enumerate(names) if index not in chosen]
    receipt = Receipt(
        tuple(input_receipt(layer, shaping.weight_map, shaping.unweighted) for layer in layers),
        direction,
        (f"Layers not analysed: {', '.join(left_out)}",) if left_out else (),
        tuple(warnings),
    )
    if not network.node_count:
        raise DataError(
            f"No row of {', '.join(each.file for each in receipt.inputs)} gives a link: "
            f"{row_sum(receipt.used, receipt.dropped)}. Check the columns and the filters."
        )
    origin = Origin(layers, network, number_of_code, [word for word, _ in shaping.weight_map])
    network = replace(network, records=origin.records)
    return Dataset(network, receipt, attributes.table, attributes.name_column, names, origin)


@contextmanager
def _asking_about(index: int) -> Iterator[None]:
    try:
        yield
    except NeedsAnswer as question:
        question.input_index = index
        raise


def _layer_names(inputs: Sequence[Input]) -> tuple[str, ...]:
    """File names without their endings, and with their folder or sheet where they would clash."""
    paths = [PurePath(each.path) for each in inputs]
    stems = [PurePath(path.name.removesuffix(".gz").removesuffix(".zst")).stem for path in paths]
    names = [
        "stdin"
        if stem == "-"
        else stem
        if stems.count(stem) == 1
        else f"{stem}-{each.sheet}"
        if each.sheet
        else path.name
        if [other.name for other in paths].count(path.name) == 1
        else "-".join(filter(None, (path.parent.name, stem)))
        for each, path, stem in zip(inputs, paths, stems, strict=True)
    ]
    return unique_names(visible(name).replace("|", "-").replace(",", "-") for name in names)


def _chosen(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    folded = [name.casefold() for name in names]
    for name in wanted:
        if name.casefold() not in folded:
            raise UsageError(f"There is no layer {name}. {suggestion(name, names)}")
    places = {
        names.index(name) if name in names else folded.index(name.casefold()) for name in wanted
    }
    return sorted(places) or list(range(len(names)))


def _direction(layers: Sequence[Layer], asked: bool | None) -> tuple[bool, str]:
    if asked is not None:
        return asked, f"{'Directed' if asked else 'Undirected'}, as asked"
    undirected, declared = [], []
    for layer in layers:
        reader = layer.reader
        by = (
            f"column {reader.mapping.direction}"
            if reader.mapping.direction
            else reader.table.declared.by
        )
        if reader.grouped:
            undirected.append("sharing a group has no direction")
        elif layer.mutual_links or reader.table.declared.directed is False:
            undirected.append(f"{by} declares")
        elif reader.mapping.direction or reader.table.declared.directed:
            declared.append(f"{by} declares")
    if undirected and all(layer.links == layer.mutual_links for layer in layers):
        return False, f"Undirected, as {undirected[0]}"
    if undirected:
        return True, "Directed, as some rows are; each undirected row links both ways"
    if declared:
        return True, f"Directed, as {declared[0]}"
    return True, "Directed, by default (--undirected if the links are mutual)"


def _check_for_lists(layer: Layer, first_code: int, nodes: Nodes, assembly: Assembly) -> list[str]:
    """Never let a list of recipients pass as one node."""
    reader = layer.reader
    if reader.options.split_targets or reader.table.declared.roles:
        return []
    ids = nodes.ids()
    suspect = doubts.may_be_lists(ids).to_numpy(writable=True)
    suspect[:first_code] = False
    if not suspect.any():
        return []
    if layer.memberships is None:
        senders = assembly.ends(SOURCE)
        names_have_separators = bool((suspect & senders).any())
        suspect &= assembly.ends(TARGET) & ~senders
    else:
        suspect &= np.isin(np.arange(len(ids)), layer.memberships[TARGET])
        names_have_separators = False
    cells, column = ids.filter(pl.Series(suspect)), reader.ends[not reader.grouped]
    if found := doubts.find_list(cells, ids):
        separator = found[1].replace("\n", "\\n")
        raise NeedsAnswer(
            f"In {reader.table.name}, column {column} has several recipients in one cell, such "
            f"as \"{found[0][:80]}\". Give --split-targets '{separator}' to link each of them, or "
            "--split-targets none if such a cell is one ID."
        )
    if names_have_separators or cells.is_empty():
        return []
    return [
        f"{counted(len(cells), 'ID')} in column {column} may list several recipients "
        f"({doubts.examples(cells.sort())}). If so, give --split-targets."
    ]


def _layer_warnings(layers: Sequence[Layer]) -> Iterator[str]:
    for layer in layers:
        reader = layer.reader
        if reader.time_doubt:
            yield f"Times were not read. {reader.time_doubt}"
        if reader.untimed_rows and reader.time:
            yield (
                f"In {reader.table.name}, column {reader.time.column} is not a date in "
                f"{counted(reader.untimed_rows, 'row')}. They are used, without a time."
            )


def _unmatched(layers: Sequence[Layer], nodes: Nodes) -> Iterator[str]:
    if not nodes.excluded_count:
        return
    seen = np.logical_or.reduce([layer.reader.excluded_seen for layer in layers])
    absent = nodes.ids().head(nodes.excluded_count).filter(pl.Series(~seen)).sort()
    if len(absent):
        yield (
            f"{len(absent):,} of {counted(nodes.excluded_count, 'excluded ID')} matched no node: "
            f"{doubts.examples(absent)}."
        )
