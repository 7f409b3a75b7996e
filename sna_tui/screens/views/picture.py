"""A map with a cursor, and a chart."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from sna_tui.analysis.scenes import Map
from sna_tui.analysis.study import Study
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.pictures.terminal import draw, nearest
from sna_tui.screens.views.base import View
from sna_tui.widgets import look

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace


class MapView(View, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "left,h", "step(-1, 0)", "Move", key_display="←↑↓→", tooltip="To the mark at the left"
        ),
        Binding("right,l", "step(1, 0)", tooltip="To the mark at the right"),
        Binding("up,k", "step(0, -1)", tooltip="To the mark above"),
        Binding("down,j", "step(0, 1)", tooltip="To the mark below"),
        Binding("space", "trace", "Links", tooltip="Light up the cursor's links, or stop"),
    ]
    prominence = 6
    has_detail = follows_network = False
    map: Map

    def __init__(self, space: Workspace, title: str, make: Callable[[Study, Job], Map]) -> None:
        super().__init__(space, title)
        self._make = make
        self._mark, self._traced = 0, False

    def prepare(self, study: Study, job: Job) -> Callable[[], None]:
        if self.loaded and study.recipe.runs == self.study.recipe.runs:
            return lambda: None
        made = self._make(study, job)

        def show() -> None:
            self.map, self._mark = made, int(made.scene.sizes.argmax())

        return show

    @property
    def count(self) -> int:
        return 1

    @property
    def position(self) -> str:
        return look.safe(self.map.scene.caption) if self.loaded else ""

    def body(self, places: range) -> list[Text]:
        return draw(
            self.map.scene,
            *self.size,
            cursor=self._mark,
            ascii_only=look.ascii_only,
            traced=self._traced,
        )

    @property
    def behind(self) -> Array:
        return self.map.behind(self._mark)

    @property
    def node(self) -> str | None:
        if not self.loaded or self.map.scene.of_communities:
            return None
        return self.study.network.ids[int(self.behind[0])]

    def action_trace(self) -> None:
        self._traced = not self._traced
        self.repaint()

    def action_step(self, dx: int, dy: int) -> None:
        if self.loaded:
            self._mark = nearest(self.map.scene, self._mark, dx, dy)
            self.repaint()
