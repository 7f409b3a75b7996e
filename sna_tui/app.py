"""The Textual shell: the terminal, the keyboard and the way out."""

import locale
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widgets import Input

from sna_tui.case import Case
from sna_tui.errors import UsageError, message_of
from sna_tui.recipe.model import Recipe
from sna_tui.screens.jobs import Jobs
from sna_tui.screens.opening import Opening, Request
from sna_tui.widgets import look

_LEAVING = Binding.Group("Leaving")
_ASCII = look.AsciiFilter()


class SnaApp(App[None], inherit_bindings=False):
    TITLE = "sna-tui"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "ctrl+c",
            "interrupt",
            tooltip="Cancel a run, or else quit",
            priority=True,
            group=_LEAVING,
        ),
        Binding(
            "ctrl+z",
            "suspend_process",
            tooltip="Suspend to the shell",
            priority=True,
            group=_LEAVING,
        ),
    ]

    def __init__(self, request: Request, *, ascii_only: bool = False) -> None:
        super().__init__()
        look.ascii_only = ascii_only
        self.request = request
        self.jobs = Jobs(self)
        self.animation_level = "none"
        self.register_theme(look.THEME)
        self.theme = look.THEME.name

    def get_default_screen(self) -> Screen[None]:
        return Opening(self.jobs, self.request)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[_ASCII] * look.ascii_only]

    def on_mount(self) -> None:
        for name in () if self.is_headless else ("SIGHUP", "SIGTERM"):
            if number := getattr(signal, name, None):
                signal.signal(number, self._end_on_signal)

    def _end_on_signal(self, number: int, frame: object) -> None:
        assert self._loop
        self._loop.call_soon_threadsafe(self.exit, None, 128 + number)

    async def on_event(self, event: events.Event) -> None:
        """Finish with each key before the next.

        Textual routes a whole burst of keys before it acts on the first. Over a slow link, the
        letters typed after `/` would then run as commands.
        """
        if not isinstance(event, events.Key):
            await super().on_event(event)
            return
        self.app_focus = True
        if before_key := getattr(self.screen, "before_key", None):
            before_key()
        if isinstance(self.focused, Input) and event.is_printable and event.character:
            self.focused.replace(event.character, *self.focused.selection)
        elif found := self.screen.active_bindings.get(event.key):
            await self.run_action(found.binding.action, found.node)

    async def action_interrupt(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            return
        leave = next(
            (each.leave_app for each in self.screen_stack if hasattr(each, "leave_app")), None
        )
        await (leave or self.action_quit)()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own report prints local variables, which here are people's numbers."""
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
        self.exit(return_code=1)


def open_app(
    recipe: Recipe,
    case: Case | None,
    named: tuple[str, ...],
    *,
    out: Path | None,
    ascii_only: bool,
    mouse: bool,
) -> int:
    """Returns the exit status."""
    if not os.isatty(0):
        _take_keyboard_back()
    old_terminal = os.environ.get("TERM", "").startswith("vt")
    ascii_only = ascii_only or old_terminal or not _speaks_utf8()
    app = SnaApp(Request(recipe, case, named, out), ascii_only=ascii_only)
    app.run(mouse=mouse and not old_terminal)
    if app._exception:
        print(message_of(app._exception), file=sys.stderr)
    return app.return_code or 0


def _take_keyboard_back() -> None:
    try:
        os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)
    except OSError as error:
        raise UsageError("There is no keyboard to read. Add --headless.") from error


def _speaks_utf8() -> bool:
    # Python reads LANG=C as UTF-8 on its own, which says nothing of the terminal.
    coerced = sys.flags.utf8_mode and os.environ.get("LANG") in ("C", "POSIX")
    encodings = [sys.stderr.encoding, *[locale.getencoding()] * (os.name != "nt")]
    return not coerced and all(name.lower().replace("-", "") == "utf8" for name in encodings)
