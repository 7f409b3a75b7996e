"""Writing a study's selection to a file or a stream."""

from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis import tables
from sna_tui.analysis.outcomes import of_kind
from sna_tui.analysis.rows import selected
from sna_tui.analysis.study import Study
from sna_tui.analysis.summary import notes, summary
from sna_tui.analysis.tables import nodes, why
from sna_tui.errors import UsageError
from sna_tui.export import formats
from sna_tui.export.handover import Handover
from sna_tui.job import Job
from sna_tui.recipe.command import command_line
from sna_tui.recipe.selection import Selection

_WITH_METHOD = (".xlsx", ".html")
"""The formats that hold more than the selected table, and are worth the work of the rest."""
_LEADS_IN_A_REPORT = 25


def write(study: Study, stream: BinaryIO, extension: str, case: Path | None, job: Job) -> list[str]:
    """Returns what the user must be told about the file."""
    selection = study.recipe.selection
    table = tables.written(study, selection, job)
    everyone = nodes.nodes(study, Selection(), job)
    full = extension in _WITH_METHOD
    communities = Selection("communities", communities=selection.communities)
    partitions = sorted(of_kind(study.outcomes, Kind.PARTITION), key=lambda p: p != study.partition)
    sort = selection.sort if selection.table == "nodes" else None
    hidden = selection.hidden if selection.table == "nodes" else ()
    shown = {"node", *everyone.shown(Selection(hidden=hidden))}
    ranking = study.score(sort and everyone.column(sort, "--sort"))
    handover = Handover(
        table_name=selection.table,
        table=table,
        network=study.network,
        nodes=study.nodes.select(name for name in study.nodes.columns if name in shown),
        chosen=_chosen(study, selection, job),
        ranking=ranking if ranking in shown else None,
        partitions=[each.column for each in partitions if each.column in shown],
        communities=tables.written(study, communities, job) if full and partitions else None,
        leads=_leads(study, hidden, job) if extension == ".html" else None,
        embedding=why.embedding(study),
        picture=selection.picture,
        summary=summary(study, timed=False),
        receipt=study.receipt,
        notes=notes(study),
        # The name of the output is left out of its own bytes, so that a copy compares equal.
        command=command_line(study.recipe, f"result{extension}", case.name if case else None),
        raw=selection.raw,
        names=study.names,
    )
    job.begin("Writing")
    return formats.write(handover, stream, extension)


def check_target(path: Path, kept: list[Path]) -> None:
    """Refuse, before any long work, an output that cannot be written or that is an input."""
    formats.check(path)
    for source in kept:
        same = path.exists() and source.exists() and path.samefile(source)
        if same or path.resolve().is_relative_to(source.resolve()):
            raise UsageError(f"{path} is an input of this analysis. Write to another file.")


def _chosen(study: Study, selection: Selection, job: Job) -> np.ndarray:
    if selection.table in ("nodes", "moved"):
        return study.network.mask(selected(tables.table(study, selection, job), selection))
    mask = nodes.chosen(study, selection)
    return np.ones(study.network.node_count, bool) if mask is None else mask


def _leads(study: Study, hidden: tuple[str, ...], job: Job) -> pl.DataFrame | None:
    """Every node with a verdict or a note, and the unlisted nodes closest to the watchlist."""
    table = nodes.nodes(study, Selection(), job)
    keep = (study.nodes["verdict"].is_not_null() | study.nodes["note"].is_not_null()).to_numpy()
    if table.uncounted is not None:
        associated = ~table.uncounted & (study.nodes[study.score_columns[0]].to_numpy() > 0)
        closest = selected(replace(table, keep=associated), Selection(top=_LEADS_IN_A_REPORT))
        keep = keep | study.network.mask(closest)
    if not keep.any():
        return None
    ids = tuple(study.network.ids.filter(keep))
    explain = bool(study.score_columns)
    return tables.written(study, Selection(nodes=ids, hidden=hidden, explain=explain), job)
