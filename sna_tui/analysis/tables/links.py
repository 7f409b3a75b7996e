"""Tables of links: the edges, the rows behind one, and the ways between two nodes."""

from dataclasses import replace

import numpy as np
import polars as pl

from sna_tui.analysis.rows import Table, selected
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables import nodes
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.recipe.selection import Selection


def edges(study: Study, selection: Selection, job: Job) -> Table:
    return replace(_pairs(study.network.edges, study, selection, job), lasting={"weight": "edges"})


def _pairs(pairs: pl.DataFrame, study: Study, selection: Selection, job: Job) -> Table:
    mask = nodes.chosen(study, selection)
    if selection.per_community:
        leaders = Selection(per_community=selection.per_community)
        kept = study.network.mask(selected(nodes.nodes(study, leaders, job), leaders))
        mask = kept if mask is None else mask & kept
    ends = {end: pairs[end].to_numpy() for end in ("source", "target")}
    keep = None if mask is None else mask[ends["source"]] & mask[ends["target"]]
    return Table(pairs, sort="weight", keep=keep, scope=study.scope, numbered=ends)


def overlaps(study: Study, selection: Selection, job: Job) -> Table:
    """A chat from A to B and a trade from B to A link the same pair."""
    network = study.network
    if "layers" not in network.edges.columns:
        raise UsageError("--table overlaps compares layers. Open two or more files together.")
    ends = ("source", "target")
    pairs = (
        network.edges.group_by(source=pl.min_horizontal(ends), target=pl.max_horizontal(ends))
        .agg(pl.col("weight", "rows").sum(), pl.col("layers").str.join("|"))
        .with_columns(pl.col("layers").str.split("|").list.unique().list.sort())
        .filter(pl.col("layers").list.len() > 1)
        .with_columns(pl.col("layers").list.join("|"))
        .sort(ends)
    )
    return _pairs(pairs, study, selection, job)


def source_rows(study: Study, selection: Selection, job: Job) -> Table:
    ends = selection if len(selection.nodes) != 1 else replace(selection, nodes=selection.nodes * 2)
    a, b = (study.network.ids[node] for node in nodes.subjects(study, ends, 2))
    job.begin("Fetching the rows")
    return Table(
        study.scope.remember(("rows", a, b), lambda: study.scope.dataset.source_rows(a, b, job))
    )


def paths(study: Study, selection: Selection, job: Job) -> Table:
    """Each row is a node with the link that leads to it."""
    from sna_tui.algorithms.association.paths import common_contacts, shortest_path, strongest_path

    network = study.network
    a, b = nodes.subjects(study, selection, 2)
    steps = [
        (way, step, path[step], path[step - 1] if step else None)
        for way, find in (("shortest path", shortest_path), ("strongest path", strongest_path))
        for path in [find(network, a, b)]
        for step in range(len(path))
    ]
    steps += [("common contact", 1, node, a) for node in common_contacts(network, a, b).tolist()]
    ids, weights = network.ids, network.undirected
    rows = [
        (way, step, ids[int(node)], None, None)
        if before is None
        else (way, step, ids[int(node)], ids[int(before)], np.float64(weights[before, node]))
        for way, step, node, before in steps
    ]
    text = pl.String
    schema = {"way": text, "step": pl.Int64, "node": text, "from": text, "weight": pl.Float64}
    return Table(pl.DataFrame(rows, schema, orient="row"))
