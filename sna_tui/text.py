"""Users' text and numbers as people should see them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches

# Controls, bidi marks, zero-width spaces, line separators and the surrogates of raw file names.
_HIDDEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


def visible(text: object) -> str:
    """Spell out the characters that would drive a terminal or hide themselves."""
    return _HIDDEN.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def visible_lines(text: object) -> str:
    """As `visible`, for a message of several lines."""
    return "\n".join(map(visible, str(text).split("\n")))


def shown(value: object) -> str:
    """A cell for the eye: four significant digits for a score, separators for a count."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        if abs(value) < 1e15 and (value.is_integer() or abs(value) >= 1000):
            return f"{value:,.0f}"
        rounded = f"{value:.4g}"
        # A column of 0.0004 and 9e-05 is hard to compare by eye.
        return f"{Decimal(rounded):f}" if 1e-6 <= abs(value) < 1e-4 else rounded
    return visible(value)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def duration(seconds: float) -> str:
    """A rough time in the unit that suits it."""
    for unit, size in (("year", 31_557_600), ("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 1.5 * size:
            return f"about {counted(round(seconds / size), unit)}"
    return "under a second" if seconds < 1 else f"about {counted(round(seconds), 'second')}"


def suggestion(name: str, known: Iterable[str]) -> str:
    """The way on from an unknown name: the nearest known one, or all of them."""
    names = list(known)
    near = get_close_matches(name, names, n=1)
    return f"Did you mean {near[0]}?" if near else f"Choose from: {', '.join(names)}."
