"""The first screen. It imports nothing heavy, so it draws while the file is read."""

from __future__ import annotations

from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from sna_tui import __version__, samples
from sna_tui.algorithms.declaration import Kind
from sna_tui.case import Case, ChangedInput, is_case
from sna_tui.errors import SnaError
from sna_tui.job import Job
from sna_tui.recipe.command import with_files
from sna_tui.recipe.model import Recipe
from sna_tui.screens.jobs import Jobs
from sna_tui.screens.picker import file_menu
from sna_tui.widgets import look
from sna_tui.widgets.lines import Lines
from sna_tui.widgets.menu import Entry, Menu

if TYPE_CHECKING:
    from sna_tui.analysis.session import Session


@dataclass(frozen=True)
class Request:
    """What to open."""

    recipe: Recipe
    case: Case | None = None
    named: tuple[str, ...] = ()
    out: Path | None = None

    def of_file(self, path: str) -> Request:
        """The same options on a data file, or else the case that the file holds."""
        if is_case(Path(path)) and (case := Case(path)).recipe:
            return Request(case.recipe, case)
        return replace(self, recipe=with_files(self.recipe, [path]), named=(path,))


_FRESH = Request(Recipe().having(Kind.RANKING))


class Opening(Screen[None]):
    """It lies under the workspace, which comes back here to open something else."""

    DEFAULT_CSS = """
    Opening > Lines { height: 1; background: $panel; }
    Opening > #middle { height: 1fr; background: $background; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]

    def __init__(self, jobs: Jobs, request: Request) -> None:
        super().__init__()
        self._jobs, self._request = jobs, request
        self._top, self._middle, self._bottom = Lines(), Lines(id="middle"), Lines()

    def compose(self) -> ComposeResult:
        yield from (self._top, self._middle, self._bottom)

    def on_mount(self) -> None:
        self._jobs.on_change = self._draw
        self._draw()
        start = self.open(self._request) if self._request.recipe.inputs else self._pick()
        self.call_after_refresh(self._jobs.spawn, start)

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width, height = self.app.size
        self._top.show([Text.assemble((" sna-tui ", look.HEADING), (__version__, look.MUTED))])
        names = ", ".join(Path(each.path).name for each in self._request.recipe.inputs)
        title = Text(look.safe(f"Opening {names}…" if names else ""))
        title.align("center", width)
        self._middle.show([*[Text()] * (height // 2 - 2), title])
        self._bottom.show([self._jobs.progress(width) or Text()])

    async def _pick(self) -> None:
        async def leave() -> None:
            if self.app.screen is self:
                self.app.exit()

        await file_menu("Open a network or a case", self.open_file, samples.NETWORKS, leave).open(
            self.app
        )

    async def open_file(self, path: str) -> None:
        try:
            await self.open(self._request.of_file(path))
        except SnaError as error:
            await self._jobs.report(error, self._give_up)

    async def open(self, request: Request) -> None:
        # A case's own selection is its last export, which should not narrow the view.
        saved = request.case and request.case.recipe and request.case.recipe.selection
        asked = None if request.recipe.selection == saved else request.recipe.selection

        def work(job: Job) -> Session:
            from sna_tui.algorithms.warm import warm_meanwhile
            from sna_tui.analysis.session import Session

            warm_meanwhile(run.name for run in request.recipe.runs)
            session = Session(request.recipe, job, request.case, request.named)
            import_module("sna_tui.screens.workspace")
            return session

        async def opened(session: Session) -> None:
            from sna_tui.screens.workspace import Workspace

            while self.app.screen is not self:
                await self.app.pop_screen()
            self._request = _FRESH
            space = Workspace(session, self._jobs, self, request.out)
            await self.app.push_screen(space)
            await space.begin(asked, repointed=session.recipe.earlier != request.recipe.earlier)

        async def failed(error: BaseException) -> None:
            await self._ask(request, error)

        if self.app.screen is self:
            self._request = request
            self._draw()
        await self._jobs.run("Starting", work, opened, failed)

    async def _ask(self, request: Request, error: BaseException) -> None:
        """Offer the way on from a failed opening."""
        from sna_tui.screens.mapping import ask_mapping, is_about_reading

        async def retry(recipe: Recipe) -> None:
            await self.open(replace(request, recipe=recipe))

        async def accept() -> None:
            await self.open(replace(request, named=tuple(request.recipe.paths)))

        if isinstance(error, ChangedInput):
            choices = [
                Entry("Go on with the file as it is now, and keep the decisions", accept),
                Entry("Leave the case untouched", self._give_up),
            ]
            message = f"{error.path} has changed since the case was saved."
            await Menu("Changed input", choices, message=message, closed=self._give_up).open(
                self.app
            )
        elif is_about_reading(error, request.recipe):
            await ask_mapping(self.app, self._jobs, request.recipe, retry, error, self._give_up)
        else:
            await self._jobs.report(error, self._give_up)

    async def _give_up(self) -> None:
        if self.app.screen is self:
            self._request = _FRESH
            self._draw()
            await self._pick()
