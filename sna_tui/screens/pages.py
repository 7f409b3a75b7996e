"""The overview, the results and the review pages."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from rich.text import Text

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.neighbourhood import shape
from sna_tui.analysis.outcomes import Outcome
from sna_tui.analysis.study import Study
from sna_tui.analysis.summary import golden_found
from sna_tui.analysis.tables import why
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.recipe import edits
from sna_tui.recipe.selection import Selection
from sna_tui.screens.views.page import Link, PageView, heading
from sna_tui.text import counted
from sna_tui.widgets import look

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

Lines = Iterator[Text | Link]

_SERVICES = "Nothing is excluded by itself, since a fraud dialler looks the same."
_LOOK_ALIKES = "Nothing merges by itself. M merges a node into the one that it looks like."


def _table(space: Workspace, title: str, aside: str, table: str, hint: str = "") -> Link:
    return Link(title, aside, partial(space.open_table, title, Selection(table), hint))


def overview(space: Workspace, study: Study, width: int, job: Job) -> Lines:
    from sna_tui.pictures.charts import histogram

    network, found = study.network, shape(study, job)
    share = found.largest_component / max(network.node_count, 1)
    figures = {
        "Nodes": network.node_count,
        "Edges": network.edge_count,
        "Total weight": network.total_weight,
        "Density": network.density,
        "Reciprocity": "undirected" if found.reciprocity is None else f"{found.reciprocity:.1%}",
        "Components": found.components,
        "In the largest": f"{share:.1%}",
        "Median contacts": found.degrees.median(),
        "Most contacts": found.degrees.max(),
    }
    height = max(len(figures), min(space.size.height // 3, 16))
    chart = histogram(found.degrees, width - 33, height, ascii_only=look.ascii_only)
    yield Text(f"{'Network':<33}Nodes by their number of contacts", look.HEADING)
    left = [
        Text.assemble((f"{name:<16}", look.MUTED), (f"{look.safe(value):>13}", "bold"))
        for name, value in figures.items()
    ]
    for figure, bars in zip_longest(left, chart, fillvalue=Text()):
        yield Text.assemble(figure, " " * (33 - figure.cell_len), bars)
    yield from heading("Receipt")
    for line in study.receipt:
        yield from look.wrapped(line, width)
    yield from _dropped(space, study)
    for warning in (*study.scope.dataset.receipt.warnings, *study.focus_notes):
        yield from look.wrapped(warning, width, look.WARNING)


def _dropped(space: Workspace, study: Study) -> Lines:
    for reason, count in study.scope.dataset.receipt.dropped.items():
        quoted = reason.replace("'", "''")
        rows = Selection("dropped", filters=(f"reason = '{quoted}'",))
        yield Link(
            f"{counted(count, 'row')} dropped", reason, partial(space.open_table, "Dropped", rows)
        )


def review(space: Workspace, study: Study, width: int, job: Job) -> Lines:
    recipe = study.recipe
    yield from heading("To decide")
    yield _table(space, "Service numbers", "call centres and the like", "services", _SERVICES)
    yield _table(space, "Look-alike IDs", "probably the same node", "look-alikes", _LOOK_ALIKES)
    if recipe.earlier:
        yield _table(space, "Changes", "since the case's earlier input", "changes")
    if unmatched := sum(len(found.unmatched) for found in study.lists.values()):
        yield _table(space, "Unmatched entries", f"{unmatched:,} name no node", "unmatched")
    if len(study.scope.dataset.layers) > 1:
        yield _table(space, "Overlaps", "pairs linked in more than one layer", "overlaps")
    yield from heading("Decided")
    made = counted(len(list(edits.decided(recipe))), "decision")
    yield _table(space, "Decisions", made, "decisions", "d takes a decision back.")
    if study.scope.dataset.receipt.dropped:
        yield from heading("Left out")
        yield from _dropped(space, study)


def results(space: Workspace, study: Study, width: int, job: Job) -> Lines:
    golden = golden_found(study, None)
    yield from heading("Runs")
    for each in study.outcomes:
        facts = each.result.facts
        parts = [f"{each.computed.seconds:.2f} s", *([] if each.result.exact else ["estimate"])]
        if each.run.kind is Kind.PARTITION:
            groups = counted(facts["communities"], "community", "communities")
            parts += [
                groups,
                f"Q {facts['modularity']:.4f}",
                *["in use"] * (each == study.partition),
            ]
        if hits := golden.get(each.name):
            parts.append(f"{hits['found']} of {hits['known']} known leaders")
        yield Link(str(each.run), " · ".join(parts), partial(_open_run, space, each.name))
    yield from heading("Side by side")
    yield _table(space, "Runs", "groups, modularity, time, known leaders", "runs")
    hint = "Enter on two partitions lists who moved. It takes two runs of a kind."
    yield _table(space, "Comparison", "NMI, top overlap, rank correlation", "comparison", hint)
    if notes := [note for note in study.notes if note not in study.scope.dataset.receipt.warnings]:
        yield from heading("Notes")
        for note in notes:
            yield from look.wrapped(note, width)


async def _open_run(space: Workspace, name: str) -> None:
    await space.open(PageView(space, name, partial(_run, name)))


def _run(name: str, space: Workspace, study: Study, width: int, job: Job) -> Lines:
    outcome = next((each for each in study.outcomes if each.name == name), None)
    if outcome is None:
        raise UsageError("This run has been removed. u brings it back.")
    algorithm = outcome.run.algorithm
    yield from heading(algorithm.title)
    yield from look.wrapped(algorithm.question, width)
    yield from _ways_on(space, study, outcome)
    for note in outcome.result.notes:
        yield from look.wrapped(note, width, look.WARNING)
    yield from heading("Facts")
    yield from _facts(outcome.facts, width)
    yield from heading("Method")
    yield from look.wrapped(algorithm.method, width)
    yield from look.wrapped(algorithm.citation, width, look.MUTED)


def _ways_on(space: Workspace, study: Study, outcome: Outcome) -> Lines:
    async def show_cuts() -> None:
        await space.show_result(outcome.run, cuts=True)

    async def remove() -> None:
        await space.back()
        await space.change(f"removing {outcome.name}", edits.replacing_run(outcome.run))

    yield Link("Show its result", outcome.column, partial(space.show_result, outcome.run))
    if hasattr(outcome.result.detail, "curve"):
        yield Link("Choose another cut", "modularity against the number of groups", show_cuts)
    if outcome.run.kind is Kind.LABELS and why.embedding(study) is not None:
        yield Link("Plot the embeddings", "coloured by group", space.open_embedding)
        yield _table(space, "Embeddings", "one vector a node", "embeddings")
    if len(study.outcomes) > 1:
        yield Link("Remove this run", "", remove)


def _facts(facts: Mapping[str, Any], width: int, indent: str = "") -> Iterator[Text]:
    for key, value in facts.items():
        label = Text(f"{indent}{look.safe(key.replace('_', ' '))}".ljust(26) + " ", look.MUTED)
        if isinstance(value, Mapping) and "matrix" in value:
            yield Text.assemble(label, ("rows are true, columns predicted", look.MUTED))
            yield from _matrix(value["labels"], value["matrix"], width)
        elif isinstance(value, Mapping):
            yield from [label, *_facts(value, width, indent + "  ")] if value else []
        else:
            text = ", ".join(map(look.safe, value)) if isinstance(value, list | tuple) else value
            yield Text.assemble(label, look.fitted(look.safe(text), width - 27))


def _matrix(labels: list[str], matrix: list[list[int]], width: int) -> Iterator[Text]:
    names = [look.safe(label) for label in labels]
    cell = max(min(max(map(len, names)), 10), *(len(str(n)) for row in matrix for n in row)) + 1
    across = max((width - 16) // cell, 1)
    for first in range(0, len(names), across):
        span = slice(first, first + across)
        titles = (look.fitted(name, cell - 1, right=True) for name in names[span])
        yield Text(" " * 17 + " ".join(titles), "bold")
        for name, row in zip(names, matrix, strict=False):
            counts = "".join(f"{count or '·':>{cell}}" for count in row[span])
            yield Text.assemble((f"  {look.fitted(name, 14)}", "bold"), counts)
