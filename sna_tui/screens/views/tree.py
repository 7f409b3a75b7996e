"""A node's neighbourhood, as a tree that grows on demand."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType

from sna_tui.analysis.neighbourhood import Tie, contact_count, layers_between, ties
from sna_tui.analysis.study import Study
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.recipe.selection import Selection
from sna_tui.screens.views import markers
from sna_tui.screens.views.base import View
from sna_tui.text import counted
from sna_tui.widgets import look

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

_PAGE = 50
_GUIDES_SHOWN = 8

Path = tuple[str, ...]


@dataclass(frozen=True)
class Branch:
    path: Path
    """The IDs from the root to this line's node, or to the node of which it offers more."""
    guides: str
    tie: Tie | None
    """None on the line that offers more."""
    more: int = 0

    @property
    def on_path(self) -> bool:
        return self.path[-1] in self.path[:-1]


class TreeView(View):
    prominence = 6
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l", "expand", "Expand", tooltip="Show this node's contacts"),
        Binding("left,h", "collapse", "Fold", tooltip="Fold this node, or go to its parent"),
        Binding("space", "mark", "Mark", tooltip="Mark this node, or unmark it"),
    ]

    def __init__(self, space: Workspace, root: str) -> None:
        super().__init__(space, root)
        self.root = root
        self._open: dict[Path, int] = {(root,): _PAGE}
        """How many contacts each expanded node shows. It holds IDs, so it outlives a recompute."""
        self._branches: list[Branch] = []

    def prepare(self, study: Study, job: Job) -> Callable[[], None]:
        branches = self._grown(study)
        return lambda: setattr(self, "_branches", branches)

    def _grown(self, study: Study) -> list[Branch]:
        network = study.network

        def below(path: Path, node: int, guides: str) -> Iterator[Branch]:
            page = ties(network, node, self._open[path])
            more = contact_count(network, node) - len(page)
            for tie in page:
                last = tie is page[-1] and not more
                branch = Branch(
                    (*path, network.ids[tie.node]), guides + ("└" if last else "├"), tie
                )
                yield branch
                if branch.path in self._open:
                    yield from below(branch.path, tie.node, guides + (" " if last else "│"))
            if more:
                yield Branch(path, guides + "└", None, more)

        (root,) = study.scope.found([self.root]).tolist()
        return [
            Branch((self.root,), "", Tie(root, 0, False, False)),
            *below((self.root,), root, ""),
        ]

    @property
    def count(self) -> int:
        return len(self._branches)

    @property
    def branch(self) -> Branch:
        return self._branches[self.cursor]

    @property
    def node(self) -> str | None:
        return self.branch.path[-1] if self.loaded and self.branch.tie else None

    @property
    def link(self) -> Path:
        """The two ends of the link under the cursor, or nothing."""
        return self.branch.path[-2:] if self.node and self.cursor else ()

    @property
    def position(self) -> str:
        if not self.loaded or not (root := self._branches[0].tie):
            return ""
        return counted(contact_count(self.study.network, root.node), "contact")

    def subject(self) -> tuple[str, Array]:
        from sna_tui.analysis.scenes import neighbourhood

        return "Map", neighbourhood(self.study, int(self.study.scope.found([self.root])[0]))

    def exports(self) -> dict[str, Selection]:
        shown = tuple(dict.fromkeys(branch.path[-1] for branch in self._branches))
        return self.marked_exports() | {
            f"the {len(shown):,} nodes shown": self.space.nodes_view.ordered(nodes=shown),
            "the edges among the nodes shown": Selection("edges", nodes=shown),
        }

    def _figures(self) -> list[tuple[str, int]]:
        """The title and width of each column at the right."""
        score, partition = self.study.score(self.score), self.study.partition
        titles = ["weight", *filter(None, [score, partition.column if partition else None])]
        return [
            (title, min(max(cell_len(title), 9 if title == score else 6), 14) + 2)
            for title in titles
        ]

    def _row(self, left: Text, figures: list[tuple[str, str]]) -> Text:
        right = Text()
        for (text, style), (_, width) in zip(figures, self._figures(), strict=False):
            right.append(look.fitted(text, width, right=True), style or None)
        return look.spread(left, right + " ", min(self.size.width, 110))

    def head(self) -> list[Text]:
        legend = "→ links to  ← is linked from  ↔ both" if self.study.network.directed else ""
        titles = [(look.safe(title), "bold") for title, _ in self._figures()]
        return [self._row(Text(f"    {legend}", look.MUTED), titles)]

    def body(self, places: range) -> list[Text]:
        lines = [self._line(self._branches[place]) for place in places]
        here = self.cursor - places.start
        lines[here] = Text(look.fitted(lines[here].plain, self.size.width), look.CURSOR)
        return lines

    def _line(self, branch: Branch) -> Text:
        study, tie = self.study, branch.tie
        deep = "…" * (len(branch.guides) > _GUIDES_SHOWN)
        guides = " ".join(deep + branch.guides[-_GUIDES_SHOWN:]) + "─" * bool(branch.guides)
        if tie is None:
            return Text(f"    {guides}… {branch.more:,} more: Enter shows the next", look.MUTED)
        arrow = markers.arrow(tie.outward, tie.inward, study.network.directed)
        left = Text.assemble(
            markers.gutter(study, tie.node, branch.path[-1] in self.space.marks),
            (f" {guides}", look.MUTED),
            "↺ " if branch.on_path else "▾ " if branch.path in self._open else "▸ ",
            f"{arrow} " * bool(branch.guides and study.network.directed),
            (markers.node_label(study, tie.node), markers.listing(study, tie.node)[1]),
            ("  on the path" * branch.on_path, look.MUTED),
        )
        if branch.guides and "layers" in study.network.edges.columns:
            ends = study.network.numbers(branch.path[-2:]).tolist()
            left.append(f"  {look.safe(layers_between(study.network, *ends))}", look.MUTED)
        figures = [(look.safe(tie.weight) * bool(branch.guides), "")]
        for title, _ in self._figures()[1:]:
            value = study.nodes[title][tie.node]
            figures.append((look.safe(value), markers.cell_style(study, title, value)))
        return self._row(left, figures)

    def _regrow(self) -> None:
        self._branches = self._grown(self.study)
        self.repaint()

    def action_expand(self) -> None:
        branch = self.branch
        if branch.tie is None:
            self._open[branch.path] += 4 * _PAGE
        elif branch.path in self._open:
            self.cursor += 1
        elif not branch.on_path:
            self._open[branch.path] = _PAGE
        self._regrow()

    def action_collapse(self) -> None:
        branch = self.branch
        if branch.tie and self.cursor and branch.path in self._open:
            del self._open[branch.path]
        else:
            parent = branch.path[:-1] if branch.tie else branch.path
            self.cursor = next((n for n, b in enumerate(self._branches) if b.path == parent), 0)
        self._regrow()

    def action_mark(self) -> None:
        if node := self.node:
            self.space.toggle_mark(node)
        self.action_move(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.loaded
