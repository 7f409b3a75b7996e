"""What the workspace and its commands may ask of any view."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from rich.text import Text

from sna_tui.analysis.study import Study
from sna_tui.errors import Cancelled, message_of
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.recipe.selection import Selection
from sna_tui.widgets import look
from sna_tui.widgets.lines import CursorList

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace


class View(CursorList):
    prominence = 1
    """Of the hints for its own keys."""
    has_detail = True
    """Whether a wide terminal puts the pane beside it."""
    follows_network = True
    """Whether it still means the same once the nodes or their communities have changed."""

    def __init__(self, space: Workspace, title: str) -> None:
        super().__init__()
        self.space, self.title = space, title
        self.study = space.study
        """The study that is on show. It lags behind the workspace's while the view loads."""
        self.loaded = False
        self.trouble = ""
        self._latest: object = None
        self._job = Job()

    def prepare(self, study: Study, job: Job) -> Callable[[], None]:
        """Do any slow work, in a thread, and return what puts it on show."""
        raise NotImplementedError

    async def load(self) -> None:
        self._latest = attempt = object()
        study = self.space.study

        async def ready(show: Callable[[], None]) -> None:
            if self._latest is attempt:
                self.study, self.loaded, self.trouble = study, True, ""
                show()
                self.repaint()

        async def failed(error: BaseException) -> None:
            if self._latest is attempt:
                cancelled = isinstance(error, Cancelled)
                self.loaded, self.trouble = False, "Cancelled." if cancelled else message_of(error)
                self.repaint()

        def work(job: Job) -> Callable[[], None]:
            self._job = job
            return self.prepare(study, job)

        await self.space.jobs.run(self.title, work, ready, failed, in_turn=False)

    def on_unmount(self) -> None:
        self._latest = None
        self._job.cancel()

    def repaint(self) -> None:
        if self.loaded:
            super().repaint()
        else:
            lines = look.wrapped(self.trouble or "Working…", self.size.width - 4, look.MUTED)
            self.show([Text(), *(Text("  ") + line for line in lines)])
            self.painted()

    def painted(self) -> None:
        self.space.draw_bars()

    @property
    def position(self) -> str:
        return ""

    @property
    def node(self) -> str | None:
        """The ID under the cursor."""
        return None

    @property
    def community(self) -> int | None:
        """The community under the cursor, where rows are communities."""
        return None

    @property
    def score(self) -> str | None:
        """The score column that the analyst is looking at."""
        return self.space.score

    def subject(self) -> tuple[str, Array]:
        """What a map of this view shows: a name, and node numbers."""
        return "Map", np.arange(self.study.network.node_count)

    def exports(self) -> dict[str, Selection]:
        """What can be written from here, the likeliest first."""
        return self.space.nodes_view.exports()

    def cells(self) -> dict[str, object]:
        """The whole of the row under the cursor."""
        return {}

    def marked_exports(self) -> dict[str, Selection]:
        marked = self.space.marked_nodes
        if not marked:
            return {}
        return {
            f"the {len(marked):,} marked nodes": self.space.nodes_view.ordered(nodes=marked),
            "the edges among the marked nodes": Selection("edges", nodes=marked),
        }
