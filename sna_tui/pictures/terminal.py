"""A scene in terminal cells: braille links, a shape and a colour for each group, and a cursor."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from sna_tui.network import Array
from sna_tui.pictures.canvas import DOTS, Canvas, dot_counts
from sna_tui.pictures.colours import group_colour
from sna_tui.pictures.scene import Scene, clipped

# A small and a large mark for each group. Shape tells groups apart where colour cannot.
_LETTERS = [letter + letter.upper() for letter in "oxsvzuwcmnkpaedghtbfyr"]
_SHAPES = ["○●", "△▲", "□■", "◇◆", "▽▼", "☆★", "◁◄", "▷►", *_LETTERS[1:]]
_OTHERS, _ASCII_OTHERS = "∙•", "+*"
_FLAG = "!"
_MEDIUM, _LARGE = 0.15, 0.55
_MOST_LARGE = 10

_LINK_STYLE, _CURSOR_LINK_STYLE = "#767676", "bold"
_INK = 0.16
"""The share of all dots that links may take. More would be a wall."""
_MOST_STRETCH = 2.4
_LABEL_CELLS = 16
_LABEL_SHARE = 0.07
_CELLS_A_SPREAD_MARK = 4
_CROWD = 100
_NEVER_HIDDEN = 8
_NEARBY = sorted(product(range(-4, 5), range(-2, 3)), key=lambda d: d[0] ** 2 + 5 * d[1] ** 2)


@dataclass(frozen=True)
class _Text:
    column: int
    row: int
    text: str
    style: str

    @property
    def cells(self) -> tuple[int, slice]:
        return self.row, slice(self.column, self.column + cell_len(self.text))


def draw(
    scene: Scene,
    width: int,
    height: int,
    *,
    cursor: int | None,
    ascii_only: bool,
    traced: bool = False,
) -> list[Text]:
    """`height` lines of at most `width` cells. The last is the legend, if there is room.

    `traced` lights up the cursor's links, which redraws most of the map at every move.
    """
    if width < 8 or height < 1 or not len(scene.marks):
        return [Text() for _ in range(height)]
    return _sheet(scene, width, height, ascii_only).lines(cursor, traced)


def nearest(scene: Scene, cursor: int, dx: int, dy: int) -> int:
    """The mark that an arrow key moves to; `dy` is 1 for down. Every mark can be reached.

    The four keys own the four quadrants between the diagonals. With no ties in rank along those,
    the key whose quadrant holds a mark always leads strictly closer to it.
    """
    falling, rising = (ranks - ranks[cursor] for ranks in _diagonal_ranks(scene))
    ahead = (falling * (dx + dy) > 0) & (rising * (dx - dy) > 0)
    if not ahead.any():
        offsets = scene.positions - scene.positions[cursor]
        ahead = offsets[:, 0] * dx + offsets[:, 1] * dy > 0
    marks = np.flatnonzero(ahead)
    if not len(marks):
        return cursor
    return int(marks[np.maximum(abs(falling[marks]), abs(rising[marks])).argmin()])


@lru_cache(maxsize=2)
def _diagonal_ranks(scene: Scene) -> list[Array]:
    x, y = scene.positions.T
    return [np.argsort(np.argsort(along, kind="stable")) for along in (x + y, x - y)]


class _Sheet:
    """All that does not depend on the cursor, worked out once for a scene and a size."""

    def __init__(self, scene: Scene, width: int, height: int, ascii_only: bool) -> None:
        self.scene, self.ascii_only = scene, ascii_only
        self.width, self.height = width, height - (height > 4)
        self.has_legend = self.height < height
        self.ellipsis = "~" if ascii_only else "…"
        shapes = _LETTERS if ascii_only else _SHAPES
        self.others = _ASCII_OTHERS if ascii_only else _OTHERS
        self.shapes = {group: shapes[own] for group, own in scene.shapes(len(shapes)).items()}
        if not self.shapes:
            self.others = shapes[0]

        # Where many score high, only the highest stand out.
        ranked = np.sort(scene.sizes)
        self.medium = max(_MEDIUM, ranked[len(ranked) * 2 // 3])
        self.large = max(_LARGE, ranked[-_MOST_LARGE:][0], self.medium)

        # The margins leave room for the brackets and the flag of a mark.
        room = np.array([width - 4, self.height - 1]) * DOTS
        self.cells = np.rint(scene.fitted(room, _MOST_STRETCH) / DOTS + (1, 0)).astype(np.intp)
        self.taken = np.zeros((self.height, self.width), bool)
        self.marks = self._placed_marks()
        self.dots = self.cells * DOTS + np.array([0, 2])
        self.labels = {} if scene.of_points else self._placed_labels()
        self.ground = Canvas(self.width, self.height)
        self.links_drawn = self._draw_links()

    def lines(self, cursor: int | None, traced: bool) -> list[Text]:
        canvas = self.ground.copy()
        texts = [*self.marks.values(), *self.labels.values()]
        if cursor is not None and traced:
            own = self.scene.links[(self.scene.links == cursor).any(axis=1)]
            self._stroke(canvas, own, np.full(len(own), _CURSOR_LINK_STYLE, object))
        if cursor is not None:
            mine = self._cursor_texts(cursor)
            replaced = self.labels.get(cursor)
            texts = [t for t in texts if t is not replaced and not _overlaps(t, mine)] + mine
        for text in texts:
            canvas.write(text.column, text.row, text.text, text.style)
        return canvas.lines() + [self._legend()] * self.has_legend

    def _mark(self, mark: int, column: int, row: int) -> _Text:
        group, size = int(self.scene.groups[mark]), self.scene.sizes[mark]
        text = self.shapes.get(group, self.others)[int(size >= self.medium)]
        style = group_colour(group)
        if size >= self.large:
            text, column, style = f"({text})", column - 1, f"bold {style}"
        if self.scene.flagged[mark]:
            text, style = text + _FLAG, f"bold {group_colour(group)}"
        return _Text(column, row, text, style)

    def _placed_marks(self) -> dict[int, _Text]:
        """Where there is room, a mark steps aside. Elsewhere the first in line hides the others."""
        scene = self.scene
        cell = self.cells[:, 1] * self.width + self.cells[:, 0]
        kin = cell * (scene.groups.max() + 1) + scene.groups
        _, place, counts = np.unique(kin, return_inverse=True, return_counts=True)
        order = np.lexsort((-counts[place] * (scene.groups > 0), -scene.sizes, ~scene.flagged))
        roomy = len(order) * _CELLS_A_SPREAD_MARK <= self.taken.size
        movers = len(order) if roomy else 0 if scene.of_points else _CROWD
        firsts = np.unique(cell[order], return_index=True)[1]
        placed = {}
        for turn in np.union1d(np.arange(min(movers, len(order))), firsts).tolist():
            mark = int(order[turn])
            column, row = self.cells[mark].tolist()
            for dx, dy in _NEARBY if turn < movers else _NEARBY[:1]:
                if _is_free(text := self._mark(mark, column + dx, row + dy), self.taken):
                    placed[mark], self.cells[mark] = text, (column + dx, row + dy)
                    self.taken[text.cells] = True
                    break
        return placed

    def _placed_labels(self) -> dict[int, _Text]:
        """Label the leaders, until labels would hide the map."""
        scene = self.scene
        room = self.taken.size * _LABEL_SHARE * (4 if scene.of_communities else 1)
        labels = {}
        for mark in sorted(self.marks, key=lambda mark: -scene.sizes[mark]):
            label = scene.label(mark, _LABEL_CELLS, self.ellipsis)
            room -= max(cell_len(label), 1)
            if room < 0:
                break
            labels[mark] = label
        # In a crowd, a leader's label matters more than the small marks beside it.
        crowded = len(scene.marks) > _CROWD
        kept = np.zeros_like(self.taken)
        foremost = list(labels)[:_NEVER_HIDDEN]
        for mark, text in self.marks.items():
            kept[text.cells] = not crowded or mark in foremost or scene.flagged[mark]
        placed: dict[int, _Text] = {}
        for mark, label in labels.items():
            own = self.marks[mark]
            if _overlaps(own, list(placed.values())):
                continue
            if spot := label and (_beside(own, label, self.taken) or _beside(own, label, kept)):
                placed[mark] = spot
                self.taken[spot.cells] = kept[spot.cells] = kept[own.cells] = True
        covering = list(placed.values())
        self.marks = {m: text for m, text in self.marks.items() if not _overlaps(text, covering)}
        return placed

    def _draw_links(self) -> int:
        links, groups = self.scene.links, self.scene.groups
        ink = np.cumsum(dot_counts(self.dots[links[:, 0]], self.dots[links[:, 1]]))
        links = links[ink <= _INK * self.taken.size * DOTS.prod()]
        styles = [
            f"dim {group_colour(first)}" if first == second and first else _LINK_STYLE
            for first, second in groups[links].tolist()
        ]
        self._stroke(self.ground, links, np.array(styles, object))
        return len(links)

    def _stroke(self, canvas: Canvas, links: Array, styles: Array) -> None:
        canvas.strokes(self.dots[links[:, 0]], self.dots[links[:, 1]], styles, self.ascii_only)

    def _cursor_texts(self, cursor: int) -> list[_Text]:
        """The cursor's mark, and its label on the side that has more room."""
        scene, group = self.scene, int(self.scene.groups[cursor])
        mark = self._mark(cursor, *self.cells[cursor].tolist())
        row, span = mark.cells
        label = scene.label(cursor, self.width, self.ellipsis)
        if group and not scene.of_communities:
            label += f", group {scene.group_name(group)}"
        rightward = self.width - span.stop >= min(span.start, cell_len(label) + 1)
        label = clipped(
            label, (self.width - span.stop if rightward else span.start) - 1, self.ellipsis
        )
        if rightward:
            column, text = span.start, f"{mark.text} {label}".rstrip()
        else:
            column, text = span.start - cell_len(label) - 1, f"{label} {mark.text}"
        return [_Text(column, row, text, f"bold reverse {group_colour(group)}")]

    def _legend(self) -> Text:
        scene = self.scene
        remarks = [f"{_FLAG} flagged"] * bool(scene.flagged.any())
        if self.links_drawn < scene.link_count:
            remarks.append(f"strongest {self.links_drawn:,} of {scene.link_count:,} links")
        ending = clipped("  ".join(remarks), self.width, self.ellipsis)
        legend = Text(no_wrap=True)
        for group, shape in self.shapes.items():
            name = clipped(scene.group_name(group), _LABEL_CELLS, self.ellipsis)
            entry = f"{shape[0] if scene.of_points else shape} {name}  "
            if legend.cell_len + cell_len(entry) + cell_len(ending) > self.width:
                break
            legend.append(entry, group_colour(group))
        return legend.append(ending, "dim")


_sheet = lru_cache(maxsize=2)(_Sheet)


def _overlaps(text: _Text, others: list[_Text]) -> bool:
    return any(
        text.row == other.row
        and text.column < other.cells[1].stop
        and other.column < text.cells[1].stop
        for other in others
    )


def _is_free(text: _Text, taken: Array) -> bool:
    row, span = text.cells
    inside = 0 <= row < len(taken) and span.start >= 0 and span.stop <= taken.shape[1]
    return inside and not taken[row, span].any()


def _beside(mark: _Text, label: str, taken: Array) -> _Text | None:
    """A place for a label, with a gap at the far end so that it is not read as another's."""
    row, span = mark.cells
    gap = " " * mark.text[0].isalpha()  # or the mark would be read as part of the label
    cells = cell_len(label)
    centred = (span.start + span.stop - cells) // 2
    for column, line, text, before, after in (
        (span.stop, row, gap + label, 0, 1),
        (span.start - cells - len(gap), row, label + gap, 1, 0),
        (centred, row - 1, label, 1, 1),
        (centred, row + 1, label, 1, 1),
        *((span.stop - 1, line, label, 0, 1) for line in (row - 1, row + 1)),
        *((span.start + 1 - cells, line, label, 1, 0) for line in (row - 1, row + 1)),
    ):
        spot = _Text(column, line, text, mark.style)
        around = slice(max(column - before, 0), spot.cells[1].stop + after)
        if _is_free(spot, taken) and not taken[line, around].any():
            return spot
    return None
