"""Describing the keys, always from the bindings themselves."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from rich.text import Text
from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character
from textual.screen import Screen

from sna_tui.widgets import look

_NAMES = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "space": "Space"}
_NAMES |= {"pageup": "PgUp", "pagedown": "PgDn", "at": "@", "slash": "/", "minus": "-", "plus": "+"}


@dataclass(frozen=True)
class Key:
    names: tuple[str, ...]
    binding: Binding
    owner: DOMNode

    @property
    def written(self) -> str:
        return " ".join(self.names)


def key_name(key: str) -> str:
    character = key_to_character(key)
    printable = character if character and character.isprintable() else None
    return _NAMES.get(key) or printable or key.title()


def active_keys(screen: Screen[None]) -> list[Key]:
    """What applies now and has a tooltip, with the keys of one action together."""
    actions: dict[tuple[DOMNode, str], list[Binding]] = {}
    for owner, binding, _, tooltip in screen.active_bindings.values():
        if tooltip:
            actions.setdefault((owner, binding.action), []).append(binding)
    return [
        Key(tuple(key_name(each.key) for each in same), same[0], owner)
        for (owner, _), same in actions.items()
    ]


def key_line(keys: Iterable[Key], width: int) -> Text:
    """As many of the labelled keys as fit, and always the one for help."""
    hints = [
        Text.assemble(" ", (key.binding.key_display or key.names[0], look.HEADING), f" {label} ")
        for key in keys
        if (label := key.binding.description)
    ]
    last = next((hint for hint in hints if hint.plain.startswith(" ?")), Text())
    line = Text()
    for hint in hints:
        if hint is not last and line.cell_len + hint.cell_len + last.cell_len <= width:
            line.append(hint)
    return look.spread(line, last, width)


def key_help(keys: Iterable[Key], width: int) -> list[Text]:
    lines = []
    for title, group in groupby(keys, lambda key: key.binding.group):
        lines += [Text(), Text(title.description if title else "In this view", "bold")]
        for key in group:
            about = look.fitted(key.binding.tooltip, width - 14)
            lines.append(Text.assemble((f"  {key.written:<12}", look.HEADING), about))
    return lines[1:]
