"""The Python API."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
import numpy as np
import polars as pl

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis import summary, tables
from sna_tui.analysis.session import Session
from sna_tui.analysis.tables import why
from sna_tui.case import Case
from sna_tui.errors import DataError, UsageError
from sna_tui.job import Job
from sna_tui.reading.cells.ids import cleaned
from sna_tui.reading.options import Input, Shaping
from sna_tui.recipe import edits
from sna_tui.recipe.model import Lists, Recipe
from sna_tui.recipe.runs import Focus, Run
from sna_tui.recipe.selection import Selection
from sna_tui.text import counted, suggestion

if TYPE_CHECKING:
    import networkx as nx

FilePath = str | os.PathLike[str]
Part = TypeVar("Part")

# Keywords are spelled as the flags are; these are the fields that hold them.
_FIELDS = {"community": "communities", "node": "nodes", "filter": "filters", "hide": "hidden"}
_TEXT_OPTIONS = {"source", "target", "weight", "time", "group", "member", "since", "until"}


def load(*data: object, **options: Any) -> Analysis:
    """Read files, a DataFrame or a NetworkX graph. Options are the reading flags, as keywords."""
    if not data:
        raise UsageError("Give a file, a DataFrame or a NetworkX graph to load.")
    per_input = {field.name for field in fields(Input)} - {"path", "data"}
    shared = {field.name for field in fields(Shaping)}
    _check_keywords(options, {*per_input, *shared, "exclude", "aliases", "golden"})
    options = {key: _plain(value) for key, value in options.items() if value is not None}
    if not isinstance(options.get("exclude", ""), str):
        options["excluded"] = _ids(options.pop("exclude"))
    if not isinstance(options.get("aliases", ""), str):
        options["merged"] = tuple(map(_ids, options.pop("aliases")))
    for key in _TEXT_OPTIONS & options.keys():  # such as a position, or a date
        options[key] = str(options[key])
    own = {key: options.pop(key) for key in per_input & set(options)}
    common = _typed(Input, {"path": "", **own})
    inputs = tuple(
        replace(common, path=os.fspath(each))
        if isinstance(each, str | os.PathLike)
        else replace(common, path=f"table{number}" if len(data) > 1 else "table", data=each)
        for number, each in enumerate(data, 1)
    )
    shaping = _typed(Shaping, {key: options.pop(key) for key in shared & set(options)})
    return Analysis(Session(Recipe(inputs, shaping, _typed(Lists, options)), Job()))


def open_case(path: FilePath) -> Analysis:
    """Resume saved work. Every later change is saved to the file at once."""
    case = Case(Path(path))
    if case.recipe is None:
        raise DataError(f"There is no case {path}. Create one with Analysis.save.")
    return Analysis(Session(case.recipe, Job(), case))


class Analysis:
    """A network, its results and your decisions. Failures raise `sna_tui.SnaError`."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def __repr__(self) -> str:
        study = self._session.study
        runs = ", ".join(each.name for each in study.outcomes) or "no runs"
        return f"<Analysis of {counted(study.network.node_count, 'node')}: {runs}>"

    def run(
        self,
        name: str,
        *,
        watchlist: FilePath | Iterable[object] | None = None,
        labels: FilePath | Mapping[object, object] | Iterable[tuple[object, object]] | None = None,
        **parameters: object,
    ) -> Analysis:
        """Add an algorithm's columns. The association methods take `watchlist` or `labels`."""
        run = Run.of(name, parameters)
        lists: dict[str, Any] = {}
        if watchlist is not None:
            path, ids = self._file_or_entries(watchlist)
            lists.update(watchlist=path, watched=_ids(ids))
        if labels is not None:
            path, pairs = self._file_or_entries(labels)
            nodes, groups = _ids(node for node, _ in pairs), (str(label) for _, label in pairs)
            lists.update(labels=path, labelled=tuple(zip(nodes, groups, strict=True)))
        return self._change(name, lambda recipe: recipe.changing("lists", **lists).running(run))

    def fit_weights(self) -> Analysis:
        """Choose the strength words' values against the watchlist or the known leaders."""
        return self._change("fit", lambda recipe: replace(recipe, fit_weights=True))

    def use_partition(self, column: str) -> Analysis:
        """Choose the C_ column that community tables and selections refer to."""
        return self._change("partition", lambda recipe: replace(recipe, partition=column))

    def focus(self, part: str) -> Analysis:
        """Work on a part, written as for --focus. The runs so far are made again on it."""
        self._session.focus(Focus.parse(part), Job())
        return self

    def unfocus(self) -> Analysis:
        return self._change("unfocus", edits.unfocusing)

    def exclude(self, *nodes: object) -> Analysis:
        return self._decide("excluded", nodes, "yes")

    def merge(self, node: object, into: object) -> Analysis:
        return self._decide("merged into", [node], _ids([into])[0])

    def verdict(self, node: object, verdict: str | None) -> Analysis:
        """Record "escalated", "cleared" or "watch"; None takes the verdict back."""
        return self._decide("verdict", [node], verdict)

    def note(self, node: object, text: str | None) -> Analysis:
        return self._decide("note", [node], text and str(text))

    def name_community(self, member: object, name: str | None) -> Analysis:
        return self._decide("community name", [member], name and str(name))

    def undo(self) -> Analysis:
        self._session.undo(Job())
        return self

    def redo(self) -> Analysis:
        self._session.redo(Job())
        return self

    def table(self, name: str = "nodes", **selection: Any) -> pl.DataFrame:
        """Any table of --table. Keywords are the output flags, such as `top` and `community`."""
        chosen = _selection({"table": name, **selection})
        return tables.written(self._session.serving(chosen, Job()), chosen, Job())

    def explain(self, node: object, score: str | None = None) -> str:
        """One sentence on a node's score. `table("shares", node=...)` has the parts."""
        chosen = Selection(explain=True, score=score)
        study = self._session.serving(chosen, Job())
        return why.sentences(study, chosen, study.scope.found(_ids([node])), Job())[0]

    def export(self, path: FilePath, **selection: Any) -> list[str]:
        """Write in the format of the extension. Returns any notes on the file."""
        if not self._session.recipe.runs:  # as the command does
            self._change("pagerank", lambda recipe: recipe.having(Kind.RANKING))
        return self._session.export(_selection(selection), Path(path), Job())

    def command(self, out: str | None = None, **selection: Any) -> str:
        """The headless command that writes the same bytes as `export`."""
        return self._session.command(_selection(selection), out)

    def summary(self) -> dict[str, Any]:
        return summary.summary(self._session.study)

    def receipt(self) -> list[str]:
        """What was read, and every note on the lists and the runs."""
        return [*self._session.study.receipt, *summary.notes(self._session.study)]

    def save(self, path: FilePath) -> Analysis:
        """Create a case. Every later change is saved to it at once."""
        if Path(path).exists():
            raise DataError(f"{path} exists. Open it with open_case, or choose another name.")
        self._session.save_as(Case(Path(path)), Job())
        return self

    def to_networkx(self) -> nx.Graph:
        """A graph whose nodes carry the node table's columns, and whose edges the edge table's."""
        import networkx as nx

        graph = nx.DiGraph() if self._session.study.network.directed else nx.Graph()
        for row in self.table(sort="node").iter_rows(named=True):
            graph.add_nodes_from([(row.pop("node"), _present(row))])
        rows = self.table("edges", sort="source").iter_rows(named=True)
        graph.add_edges_from((row.pop("source"), row.pop("target"), _present(row)) for row in rows)
        return graph

    def _change(self, title: str, edit: edits.Edit) -> Analysis:
        self._session.change(title, edit, Job())
        return self

    def _decide(self, kind: str, nodes: Iterable[object], value: str | None) -> Analysis:
        ids = _ids(nodes)
        if value:
            self._session.study.scope.found(ids)
        return self._change(kind, edits.deciding(kind, ids, value))

    def _file_or_entries(self, given: object) -> tuple[str | None, Any]:
        plain = _plain(given)
        if not isinstance(plain, str):
            return None, plain
        self._session.reread(plain)
        return plain, ()


def _plain(value: Any) -> Any:
    """Paths as text and collections as tuples, as a Recipe holds them."""
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return tuple(value.items())
    if isinstance(value, pl.DataFrame):
        return tuple(value.iter_rows()) if value.width > 1 else tuple(value.to_series())
    if isinstance(value, np.generic):
        return value.item()
    return tuple(map(_plain, value)) if isinstance(value, Iterable) else value


def _typed(kind: type[Part], values: Mapping[str, Any]) -> Part:
    """Check the types here, or a case could be saved that cannot be read back."""
    several = {field.name for field in fields(kind) if isinstance(field.default, tuple)}  # type: ignore[arg-type]
    given = {
        key: (value,) if key in several and not isinstance(value, tuple) else value
        for key, value in values.items()
        if value is not None
    }
    try:
        return replace(msgspec.convert(given, kind, strict=False))  # type: ignore[type-var]
    except msgspec.ValidationError as error:
        raise UsageError(f"A keyword has the wrong kind of value: {error}.") from error


def _ids(nodes: Iterable[object]) -> tuple[str, ...]:
    return tuple(cleaned([str(node) for node in nodes]))


def _present(row: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in row.items() if value is not None}


def _check_keywords(given: Iterable[str], known: set[str]) -> None:
    for key in given:
        if key not in known:
            raise UsageError(f"There is no option {key!r}. {suggestion(key, sorted(known))}")


def _selection(keywords: Mapping[str, Any]) -> Selection:
    _check_keywords(keywords, {*_FIELDS, *(field.name for field in fields(Selection))})
    values = {_FIELDS.get(key, key): _plain(value) for key, value in keywords.items()}
    nodes = values.get("nodes")
    if nodes is not None:
        values["nodes"] = _ids(nodes if isinstance(nodes, tuple) else [nodes])
    return _typed(Selection, values)
