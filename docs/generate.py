"""Write the reference pages that come from declarations: `python -m docs.generate`."""

from itertools import groupby
from pathlib import Path

from textual.binding import Binding

from sna_tui.algorithms.catalogue import ALGORITHMS
from sna_tui.app import SnaApp
from sna_tui.cli.options import sections
from sna_tui.recipe.command import RUN_FLAGS, flag_of
from sna_tui.recipe.runs import Run
from sna_tui.recipe.selection import TABLES
from sna_tui.screens.views.picture import MapView
from sna_tui.screens.views.table import TableView
from sna_tui.screens.views.tree import TreeView
from sna_tui.screens.workspace import Workspace
from sna_tui.widgets.keys import key_name
from sna_tui.widgets.lines import CursorList

MARK = "<!-- Everything below is written by `python -m docs.generate`. -->\n"
_FAMILIES = dict(zip(RUN_FLAGS, ("Rankings", "Community methods", "Association"), strict=True))


def table(titles, rows):
    cells = [titles, ["---"] * len(titles), *rows]
    escaped = (
        [cell.replace("|", "\\|").replace("<label>", "\\<label>") for cell in row] for row in cells
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in escaped)


def algorithms():
    for flag, family in _FAMILIES.items():
        yield f"## {family} (`{flag}`)"
        for each in (each for each in ALGORITHMS if flag_of(Run(each.name)) == flag):
            uses = {"direction": each.uses_direction, "weights": each.uses_weights}
            yield f"### `{each.name}`"
            yield f"**{each.question}** {each.method}"
            used = " and ".join(name for name, it_does in uses.items() if it_does)
            facts = [
                f"- Columns: {', '.join(f'`{column}`' for column in each.columns)}",
                f"- Uses: {used or 'neither direction nor weights'}",
                f"- Parameters: {', '.join(f'`{p.flag}`' for p in each.parameters)}"
                * bool(each.parameters),
                f"- Source: {each.citation}" * bool(each.citation),
            ]
            yield "\n".join(filter(None, facts))


def command_line():
    for title, options in sections():
        yield f"## {title} options"
        rows = [[f"`{f'{flag} {value}'.strip()}`", about] for _, flag, value, about, _ in options]
        yield table(["Option", "Meaning"], rows)
    yield "## Tables"
    yield table(["`--table`", "Holds"], [[f"`{name}`", about] for name, about in TABLES.items()])


def keys():
    def rows(bindings: list[Binding]):
        names = (" ".join(f"`{key_name(key)}`" for key in each.key.split(",")) for each in bindings)
        return [[name, each.tooltip] for name, each in zip(names, bindings, strict=True)]

    views = {"any list": CursorList, "a table": TableView, "the tree": TreeView, "a map": MapView}
    for title, view in views.items():
        yield from (f"## In {title}", table(["Key", "Does"], rows(view.BINDINGS)))
    for group, bindings in groupby([*Workspace.BINDINGS, *SnaApp.BINDINGS], lambda b: b.group):
        yield from (f"## {group.description}", table(["Key", "Does"], rows(list(bindings))))


def pages():
    """Each page's path, and its text with the generated part brought up to date."""
    for name, parts in (("algorithms", algorithms), ("command-line", command_line), ("keys", keys)):
        path = Path(__file__).with_name(f"{name}.md")
        written = path.read_text(encoding="utf-8").partition(MARK)[0]
        yield path, written + MARK + "\n" + "\n\n".join(parts()) + "\n"


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, encoding="utf-8")
