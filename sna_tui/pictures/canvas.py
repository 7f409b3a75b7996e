"""A grid of styled terminal cells, and lines of braille dots on it."""

from __future__ import annotations

import numpy as np
from rich.cells import cell_len
from rich.text import Span, Text

from sna_tui.network import Array

DOTS = np.array([2, 4])
"""Braille dots across and down one cell."""

_BITS = np.array([[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]], np.uint8)
_UPPER_HALF = 0x1B
_BRAILLE = np.array([" ", *(chr(0x2800 + bits) for bits in range(1, 256))], object)
_ASCII = np.array(
    [" '.:"[bool(bits & _UPPER_HALF) + 2 * bool(bits & ~_UPPER_HALF)] for bits in range(256)],
    object,
)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.characters = np.full((height, width), " ", object)
        self.styles = np.full((height, width), "", object)

    def copy(self) -> Canvas:
        twin = Canvas(0, 0)
        twin.characters, twin.styles = self.characters.copy(), self.styles.copy()
        return twin

    def write(self, column: int, row: int, text: str, style: str) -> None:
        """The first cell takes the whole text, so that wide and combining characters stay whole."""
        cells = slice(column, column + cell_len(text))
        self.characters[row, cells] = ""
        self.characters[row, column] = text
        self.styles[row, cells] = style

    def strokes(self, starts: Array, ends: Array, styles: Array, ascii_only: bool) -> None:
        """Lines between dots. A cell takes the style of the first line through it."""
        lengths = dot_counts(starts, ends)
        line = np.repeat(np.arange(len(lengths)), lengths)
        steps = np.arange(len(line)) - (np.cumsum(lengths) - lengths)[line]
        share = steps / np.maximum(lengths - 1, 1)[line]
        x, y = np.rint(starts[line] + (ends - starts)[line] * share[:, None]).astype(np.intp).T
        cell = y // DOTS[1] * self.characters.shape[1] + x // DOTS[0]
        bits = np.zeros(self.characters.size, np.uint8)
        np.bitwise_or.at(bits, cell, _BITS[x % DOTS[0], y % DOTS[1]])
        inked, first = np.unique(cell, return_index=True)
        self.characters.flat[inked] = (_ASCII if ascii_only else _BRAILLE)[bits[inked]]
        self.styles.flat[inked] = styles[line[first]]

    def lines(self) -> list[Text]:
        lines = []
        for characters, own in zip(self.characters.tolist(), self.styles, strict=True):
            # Blank cells go on in the colour before them, which halves the escapes that are sent.
            inked = np.where(own != "", np.arange(len(own)), 0)
            before = own[np.maximum.accumulate(inked)]
            styles = np.where(["reverse" in style for style in before], own, before)
            firsts = [0, *(np.flatnonzero(styles[1:] != styles[:-1]) + 1).tolist()]
            offsets = [0, *np.cumsum(list(map(len, characters))).tolist()]
            spans = [
                Span(offsets[first], offsets[last], styles[first])
                for first, last in zip(firsts, [*firsts[1:], len(styles)], strict=True)
                if styles[first]
            ]
            lines.append(Text("".join(characters), spans=spans, no_wrap=True))
        return lines


def dot_counts(starts: Array, ends: Array) -> Array:
    """How many dots each line takes."""
    return np.abs(ends - starts).max(axis=1).astype(np.intp) + 1
