"""Scenes as SVG or PNG. It needs Matplotlib, so import it only on use."""

import math
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from rich.cells import cell_len

from sna_tui.network import Array
from sna_tui.pictures.colours import group_colour
from sna_tui.pictures.scene import Scene, clipped
from sna_tui.text import counted

_SETTINGS = {
    "text.parse_math": False,  # a "$" in a name is a dollar sign
    "svg.fonttype": "none",  # text stays text, in the reader's fonts
    "svg.hashsalt": "sna-tui",  # or element IDs would be random
}
_NO_METADATA = {
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "png": {"Software": None},
}
_MARKERS = "o^sDvpP<>Xh"
_INK, _MUTED, _LINK = "#1c2430", "#5b6676", "#8893a2"

# Lengths are in points.
_WIDTH, _PANEL_WIDTH, _HEADER, _FOOTER, _MARGIN = 720, 480, 50, 34, 26
_FONT = 7.5
_CHARACTER = 0.62 * _FONT
_DPI = 160
_MOST_VECTOR_MARKS, _MOST_LINKS = 3_000, 8_000
_MOST_LABELS, _LABEL_CELLS = 24, 20
_ALL_LABELLED = 60
_SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1)])


class Panel(NamedTuple):
    title: str
    scene: Scene


class Picture(NamedTuple):
    content: bytes
    lacks_glyphs: bool
    """The font had no shape for some character of a label."""


def picture(panels: Sequence[Panel], kind: str) -> Picture:
    """The panels side by side, as "svg" or "png". No matplotlibrc has a say in it."""
    columns = len(panels) if len(panels) <= 3 else math.ceil(math.sqrt(len(panels)))
    rows = math.ceil(len(panels) / columns)
    width = _WIDTH if len(panels) == 1 else _PANEL_WIDTH
    height = _HEADER + round(width * 0.6) + _FOOTER
    buffer = BytesIO()
    with (
        matplotlib.style.context(["default", _SETTINGS]),
        warnings.catch_warnings(record=True, action="always") as raised,
    ):
        figure = Figure(figsize=(columns * width / 72, rows * height / 72))
        for place, panel in enumerate(panels):
            row, column = divmod(place, columns)
            axes = figure.add_axes((column / columns, 1 - (row + 1) / rows, 1 / columns, 1 / rows))
            axes.set(xlim=(0, width), ylim=(height, 0))
            axes.set_axis_off()
            _draw_panel(axes, panel, width, height)
        figure.savefig(buffer, format=kind, dpi=_DPI, metadata=_NO_METADATA[kind])
    lacks_glyphs = kind == "png" and any("Glyph" in str(entry.message) for entry in raised)
    return Picture(buffer.getvalue(), lacks_glyphs)


def _draw_panel(axes: Axes, panel: Panel, width: int, height: int) -> None:
    scene = panel.scene
    caption, links = scene.caption, scene.links[:_MOST_LINKS]
    if len(links) < scene.link_count:
        caption += f"; the strongest {len(links):,} are drawn"
    axes.text(_MARGIN, 24, _fit(panel.title, width // 10), size=13, weight="bold", color=_INK)
    axes.text(_MARGIN, 39, _fit(caption, width // 5), size=8.5, color=_MUTED)
    if not len(scene.marks):
        return
    room = np.array([width - 4 * _MARGIN, height - _HEADER - _FOOTER - _MARGIN])
    places = scene.fitted(room, most_stretch=1.5) + np.array([2 * _MARGIN, _HEADER + _MARGIN / 2])
    places = places.round(1)  # further digits would only swell an SVG
    least = float(np.clip(math.sqrt(room.prod() / len(places)) / 9, 0.6, 4.5))
    radii = np.sqrt(least**2 + scene.sizes * (20 if scene.of_communities else least + 6) ** 2)
    markers = {group: _MARKERS[own] for group, own in scene.shapes(len(_MARKERS)).items()}
    _draw_links(axes, places[links])
    _draw_marks(axes, scene, places, radii, markers)
    if not scene.of_points:
        _draw_labels(axes, scene, places, radii, width)
    _draw_legend(axes, scene, markers, width, height)


def _draw_links(axes: Axes, ends: Array) -> None:
    """As a few long paths, which are far smaller and quicker than a line each."""
    faintness = max(len(ends) / 150, 1)
    for first in range(0, len(ends), 500):
        part = ends[first : first + 500]
        path = Path(part.reshape(-1, 2), np.tile([Path.MOVETO, Path.LINETO], len(part)))
        lines = PathPatch(path, fill=False, color=_LINK, zorder=1, clip_on=False)
        lines.set(linewidth=0.8 * faintness**-0.2, alpha=0.6 * faintness**-0.25)
        axes.add_artist(lines)


def _draw_marks(
    axes: Axes, scene: Scene, places: Array, radii: Array, markers: dict[int, str]
) -> None:
    crowded = len(places) > _MOST_VECTOR_MARKS
    present, shade = np.unique(scene.groups, return_inverse=True)
    colours = to_rgba_array([_colour(group) for group in present.tolist()])
    layers = [(~np.isin(scene.groups, list(markers)), "o")]
    layers += [(scene.groups == group, marker) for group, marker in markers.items()]
    for members, marker in layers:
        axes.scatter(
            places[members, 0],
            places[members, 1],
            s=(2 * radii[members]) ** 2 * (0.7 if marker in "sD" else 1),
            c=colours[shade[members]],
            marker=marker,
            edgecolors="white",
            linewidths=0 if crowded else 0.4,
            alpha=0.6 if crowded else None,
            rasterized=crowded,
            zorder=2,
        )
    rings = (2 * radii[scene.flagged] + 5) ** 2
    x, y = places[scene.flagged].T
    axes.scatter(x, y, s=rings, c="none", edgecolors=_INK, lw=0.9, zorder=3)


def _draw_labels(axes: Axes, scene: Scene, places: Array, radii: Array, width: int) -> None:
    """Each leader's label hides as few marks as it can, and never a leader or a label."""
    most = _ALL_LABELLED if len(places) <= _ALL_LABELLED else _MOST_LABELS * width // _WIDTH
    leaders = np.argsort(-scene.sizes, kind="stable")[:most]
    # Each obstacle is a centre and half a width and height.
    obstacles = np.column_stack([places[leaders], radii[leaders], radii[leaders]])
    for mark in leaders.tolist():
        label = scene.label(mark, _LABEL_CELLS)
        half = np.array([cell_len(label) * _CHARACTER, _FONT * 1.2]) / 2
        centres = places[mark] + (half + radii[mark] + 2.5) * _SIDES
        covered = (abs(places - centres[:, None]) < half + radii[:, None]).all(axis=2).sum(axis=1)
        for centre in centres[np.argsort(covered, kind="stable")]:
            clear = (abs(obstacles[:, :2] - centre) > obstacles[:, 2:] + half).any(axis=1)
            if clear.all() and half[0] < centre[0] < width - half[0]:
                backing = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.6}
                x, y = centre
                text = axes.text(x, y, _xml_safe(label), size=_FONT, color=_INK, bbox=backing)
                text.set(ha="center", va="center_baseline", zorder=4)
                obstacles = np.vstack([obstacles, [*centre, *half]])
                break


def _draw_legend(
    axes: Axes, scene: Scene, markers: dict[int, str], width: int, height: int
) -> None:
    entries = [
        (_fit(scene.group_name(group), _LABEL_CELLS), marker, _colour(group), "none")
        for group, marker in markers.items()
    ]
    if markers and (others := len(set(np.unique(scene.groups).tolist()) - {0, *markers})):
        entries.append((f"and {counted(others, 'smaller group')}", "", "none", "none"))
    if scene.flagged.any():
        entries.append(("listed", "o", "none", _INK))
    x, y = float(_MARGIN), height - _FOOTER + 8
    for name, marker, face, edge in entries:
        length = 9 * bool(marker) + cell_len(name) * _CHARACTER
        if x + length > width - _MARGIN:
            x, y = _MARGIN, y + 11
        axes.add_line(Line2D([x + 3], [y], marker=marker, mfc=face, mec=edge, ms=6))
        axes.text(x + 9 * bool(marker), y, name, size=_FONT, color=_MUTED, va="center_baseline")
        x += length + 10


def _colour(group: int) -> str:
    """Darker than on screen, for white paper."""
    return to_hex(tuple(np.array(to_rgb(group_colour(group))) * 0.86)) if group else "#aab2bd"


def _fit(text: str, cells: int) -> str:
    return _xml_safe(clipped(text, cells, "…"))


def _xml_safe(text: str) -> str:
    return text.replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")
