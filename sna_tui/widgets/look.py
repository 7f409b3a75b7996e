"""Colours, symbols, and the one way by which users' text reaches a widget."""

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from sna_tui.text import shown

ACCENT = "#5fafff"
MUTED = "#949494"
GOOD = "#5fd787"
WARNING = "#ffd75f"
ALERT = "#ff8787"
HEADING = f"bold {ACCENT}"
# Reverse video is the one highlight that survives NO_COLOR.
CURSOR = f"reverse {ACCENT}"
VERDICT_STYLES = {"escalated": f"bold {ALERT}", "watch": WARNING, "cleared": GOOD}

THEME = Theme(
    name="sna-tui",
    primary=ACCENT,
    accent=ACCENT,
    warning=WARNING,
    error=ALERT,
    success=GOOD,
    foreground="#dadada",
    # Dark enough that all three become black in sixteen colours.
    background="#121212",
    surface="#1c1c1c",
    panel="#262626",
    variables={"input-cursor-text-style": "reverse", "input-selection-background": "#005f87"},
)

_STAND_INS = {
    symbol: plain
    for plain, symbols in {
        "-": "─━–—·▁▔",
        "|": "│┃▏▕▎▊",
        "+": "┌┐└┘├┤┬┴┼╭╮╰╯▸",
        ">": "›→",
        "<": "‹←",
        "=": "↔",
        "^": "▲↑",
        "v": "▼↓▾",
        "#": "█▉▋▌▍▇▆▅▄▃▂■",
        "*": "●",
        "~": "≈…",
        "x": "×",
        "@": "↺",
    }.items()
    for symbol in symbols
}
_CONSOLE = Console()

ascii_only = False


class AsciiFilter(LineFilter):
    """The last step before the terminal, so it covers Textual's own borders and scrollbars."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment("".join(map(_plain, each.text)), each.style)
            for each in segments
        ]


def _plain(character: str) -> str:
    return (
        character if character.isascii() else _STAND_INS.get(character, "?" * cell_len(character))
    )


def safe(value: object) -> str:
    """Any value as one harmless line. Without Unicode, its letters are spelled out, not lost."""
    text = shown(value)
    if not ascii_only:
        return text
    return "".join(
        c if c in _STAND_INS else c.encode("ascii", "backslashreplace").decode() for c in text
    )


def fitted(text: str, width: int, *, right: bool = False) -> str:
    """Padded or cut to exactly this many cells."""
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def wrapped(message: object, width: int, style: str = "") -> list[Text]:
    lines = (Text(safe(line), style) for line in str(message).split("\n"))
    return [part for line in lines for part in line.wrap(_CONSOLE, max(width, 8))]


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a text at either end. The left one gives way."""
    line = left.copy()
    line.truncate(max(width - right.cell_len, 1), overflow="ellipsis", pad=True)
    return Text.assemble(line, right)


def bar(share: float, width: int) -> str:
    return "━" * round(max(share, 0) * width)
