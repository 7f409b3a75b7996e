"""The way in: load inputs as a Dataset, or look at one first."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePath

import polars as pl

from sna_tui import threads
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
from sna_tui.reading.receipt import Receipt, input_receipt, row_sum
from sna_tui.reading.table import unique_names
from sna_tui.text import suggestion, visible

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
    table = open_edges(replace(input, matrix=False))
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
            warnings += doubts.check_for_lists(layers[-1], first_code, nodes, assembly)

    job.begin("Building the network")
    directed, direction = _direction(layers, shaping.directed)
    ids, number_of_code = assembly.number_nodes()
    several = names if len(inputs) > 1 else ()
    with ThreadPoolExecutor(min(2, threads.count())) as pool:
        edges = pool.submit(
            assembly.edges, number_of_code, directed, shaping.unweighted, several, job
        )
        id_warnings = pool.submit(list, doubts.id_warnings(ids))
    network = Network(ids, edges.result(), directed)
    attributes = join_attributes(layers, shaping.nodes, inputs[0].encoding, ids, nodes)
    warnings += [*doubts.time_warnings(layers), *id_warnings.result(), *attributes.warnings]
    warnings += doubts.exclusion_warnings(layers, nodes)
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

    def name(options: Input, path: PurePath, stem: str) -> str:
        if stems.count(stem) == 1:
            return "stdin" if options.path == "-" else stem
        if options.sheet:
            return f"{stem}-{options.sheet}"
        if sum(other.name == path.name for other in paths) == 1:
            return path.name
        return "-".join(filter(None, (path.parent.name, stem)))

    # A bar separates layers on an edge, and a comma in --layers.
    names = map(name, inputs, paths, stems)
    return unique_names(visible(each).replace("|", "-").replace(",", "-") for each in names)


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
