"""A dialog of fields. Enter submits from any of them."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input

from sna_tui.errors import SnaError
from sna_tui.widgets import look
from sna_tui.widgets.dialog import Dialog, Then
from sna_tui.widgets.lines import Lines

Values = Mapping[str, str]
Answer = TypeVar("Answer")
SWITCH = ("no", "yes")


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    value: str = ""
    help: str = ""
    choices: Sequence[str] = ()
    blank: str = ""
    """What an empty value means."""


class _Choice(Lines, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,l,space", "turn(1)"),
        Binding("left,h", "turn(-1)"),
    ]

    def __init__(self, field: Field) -> None:
        super().__init__()
        self._choices = list(dict.fromkeys([*field.choices, field.value]))
        self._blank, self.value = field.blank, field.value
        self.action_turn(0)

    def action_turn(self, step: int) -> None:
        place = (self._choices.index(self.value) + step) % len(self._choices)
        self.value = self._choices[place]
        text = (look.safe(self.value), "") if self.value else (look.safe(self._blank), look.MUTED)
        self.show([Text.assemble(("‹ ", look.MUTED), text, (" ›", look.MUTED))])
        if step and isinstance(self.screen, Form):
            self.screen.describe()

    def on_click(self) -> None:
        self.action_turn(1)


class Form(Dialog):
    """`read` turns the texts into what `accept` gets. Its errors show in the form, which stays."""

    DEFAULT_CSS = """
    Form Horizontal, Form _Choice { height: 1; }
    Form Input, Form _Choice { width: 1fr; }
    Form VerticalScroll { scrollbar-size-vertical: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,tab", "step(1)", priority=True),
        Binding("up,shift+tab", "step(-1)", priority=True),
        Binding("enter", "submit", priority=True),
    ]

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        read: Callable[[Values], Answer],
        accept: Callable[[Answer], Awaitable[None]],
        *,
        verb: str = "apply",
        above: Callable[[int], list[Text]] = lambda width: [],
        below: Callable[[Values], str] | None = None,
        foot_height: int = 3,
        closed: Then | None = None,
    ) -> None:
        moves = "↑↓ field · " * (len(fields) > 1) + "←→ change · " * any(f.choices for f in fields)
        super().__init__(title, f"{moves}Enter {verb} · Esc close", closed)
        self._fields, self._read, self._accept = fields, read, accept
        self._above, self._below = above, below
        self._inputs = [_Choice(each) if each.choices else _text_field(each) for each in fields]
        self._labels = [Lines() for _ in fields]
        self._foot = Lines()
        self._foot_height = foot_height

    @property
    def values(self) -> dict[str, str]:
        """A value that could not be shown as it is comes back whole, unless it was edited."""
        return {
            field.key: field.value if widget.value == look.safe(field.value) else widget.value
            for field, widget in zip(self._fields, self._inputs, strict=True)
        }

    def contents(self) -> Iterable[Widget]:
        room = self.app.size.height - 2 - self._foot_height
        above = Lines()
        above.lines = self._above(self.room)[: max(room - min(len(self._fields), 5), 0)]
        above.styles.height = len(above.lines)
        yield above
        for label in self._labels:
            label.styles.width = max(len(field.label) for field in self._fields) + 3
        rows = VerticalScroll(*map(Horizontal, self._labels, self._inputs), can_focus=False)
        rows.styles.height = max(min(len(self._fields), room - len(above.lines)), 1)
        yield rows
        self._foot.styles.height = self._foot_height
        yield self._foot

    def describe(self, error: str = "") -> None:
        """Mark the current field, and say what it is for, or what is wrong."""
        foot: list[Text] = []
        for field, label, widget in zip(self._fields, self._labels, self._inputs, strict=True):
            here = widget is self.focused
            label.show(
                [Text(f"{'›' if here else ' '} {field.label}", look.HEADING if here else "")]
            )
            if here:
                foot = look.wrapped(field.help, self.room, look.MUTED)
        if error:
            foot = look.wrapped(error, self.room, look.ALERT)
        elif self._below:
            with suppress(SnaError):  # half-typed values have nothing to show yet
                foot = [
                    foot[0] if foot else Text(),
                    *look.wrapped(self._below(self.values), self.room),
                ]
        self._foot.show([Text(), *foot] if len(foot) < self._foot_height else foot)

    def on_descendant_focus(self) -> None:
        self.describe()

    def on_input_changed(self) -> None:
        self.describe()

    def action_step(self, step: int) -> None:
        place = next((n for n, each in enumerate(self._inputs) if each is self.focused), 0)
        following = self._inputs[(place + step) % len(self._inputs)]
        self.set_focus(following)
        if isinstance(following, Input):
            following.select_all()

    async def action_submit(self) -> None:
        try:
            answer = self._read(self.values)
        except SnaError as error:
            self.call_after_refresh(self.describe, str(error))
            return
        await self.leave()
        await self._accept(answer)


def _text_field(field: Field) -> Input:
    widget = Input(look.safe(field.value), field.blank, compact=True, select_on_focus=False)
    widget.cursor_blink = False  # a blinking cursor would send bytes while idle
    return widget
