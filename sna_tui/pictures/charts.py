"""Bar charts and heat maps in terminal cells."""

from itertools import pairwise

import numpy as np
import polars as pl
from rich.cells import cell_len
from rich.text import Text

from sna_tui.network import Array, Network
from sna_tui.pictures.colours import group_colour
from sna_tui.pictures.flows import flows
from sna_tui.pictures.scene import clipped
from sna_tui.text import counted, shown

_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHADES, _ASCII_SHADES = "·░▒▓█", ".:+*#"
_HEAT = ("#5f87af", "#5fafd7", "#87d7d7", "#ffd787", "#ffaf5f")
_MOST_BINS = 20
_SAMPLE = 10_000
_HEAVY_TAIL = 10
"""Bins grow in ratio when the median lies in the lowest such part of the range."""

Bar = tuple[str, int]


def histogram(values: pl.Series, width: int, height: int, *, ascii_only: bool) -> list[Text]:
    """At most `height` bars: ranges for numbers and times, else the commonest values."""
    present = (
        values.filter(values.is_finite()) if values.dtype.is_float() else values
    ).drop_nulls()
    missing = [("(missing)", len(values) - len(present))] * (len(present) < len(values))
    rows = max(min(height - len(missing), _MOST_BINS), 1)
    if present.is_empty():
        bars = []
    elif present.dtype.is_numeric():
        bars = _ranges(present, rows)
    elif present.dtype in (pl.Date, pl.Datetime):
        bars = _periods(present, rows)
    else:
        bars = _commonest(present, rows)
    lines = _bars(bars + missing, width, ascii_only) if len(values) else [Text("No values", "dim")]
    return _cropped(lines, width, height)


def _ranges(values: pl.Series, rows: int) -> list[Bar]:
    numbers = values.cast(pl.Float64).to_numpy()
    low, high = float(numbers.min()), float(numbers.max())
    if low == high:
        return [(shown(values[0]), len(values))]
    whole = max(-low, high) < 1e15 and (values.dtype.is_integer() or not (numbers % 1).any())
    sample = numbers[:: len(numbers) // _SAMPLE + 1]
    heavy = low >= 0 and rows > 2 and (np.median(sample) - low) * _HEAVY_TAIL < high - low
    end = high + whole
    if whole and end - low <= rows:
        edges = np.arange(low, end + 1)
    elif heavy:
        # A few tiny scores must not take all the bins.
        least = low or max(numbers.min(where=numbers > 0, initial=high), high * 1e-9)
        edges = np.geomspace(least, end, rows + bool(low))
        edges = np.concatenate([[low], np.rint(edges[:-1]) if whole else edges[:-1], [end]])
    elif whole:
        step = np.ceil((end - low) / rows)
        edges = np.append(np.arange(low, end, step), end)
    else:
        edges = np.linspace(low, high, rows + 1)
    edges = np.unique(edges)
    below = [np.count_nonzero(numbers < edge) for edge in edges[:-1]]
    counts = np.diff([*below, len(numbers)]).tolist()
    if whole:
        spans = [(int(first), int(after) - 1) for first, after in pairwise(edges)]
        names = [f"{a:,}" if a == b else f"{a:,} to {b:,}" for a, b in spans]
    else:
        names = [f"{a} to {b}" for a, b in pairwise(_distinctly(edges.tolist()))]
    return list(zip(names, counts, strict=True))


def _distinctly(edges: list[float]) -> list[str]:
    """With as few digits as tell them apart."""
    for digits in range(2, 18):
        texts = [f"{e:,.0f}" if 10**digits <= abs(e) < 1e9 else f"{e:.{digits}g}" for e in edges]
        if len(set(texts)) == len(texts):
            break
    return texts


def _periods(values: pl.Series, rows: int) -> list[Bar]:
    ticks = values.to_physical().to_numpy().astype(np.int64)
    low, high = int(ticks.min()), int(ticks.max())
    step = (high - low) // rows + 1
    counts = np.bincount((ticks - low) // step).tolist()
    firsts = (
        pl.Series(range(low, high + 1, step)).cast(values.to_physical().dtype).cast(values.dtype)
    )
    for pattern in ("%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S"):
        names = firsts.dt.to_string(pattern)
        if names.is_unique().all():
            break
    return [(f"from {name}", count) for name, count in zip(names, counts, strict=True)]


def _commonest(values: pl.Series, rows: int) -> list[Bar]:
    # Sorting hashes is several times as quick as grouping a million different texts.
    hashes = values.hash().to_numpy()
    distinct, counts = np.unique(hashes, return_counts=True)
    kept = len(counts) if len(counts) <= rows else rows - 1
    bars = []
    for _ in range(kept):
        best = counts.argmax()
        value = values[int((hashes == distinct[best]).argmax())]
        name = ", ".join(map(shown, value)) if isinstance(value, pl.Series) else shown(value)
        bars.append((name, int(counts[best])))
        counts[best] = 0
    bars.sort(key=lambda bar: (-bar[1], bar[0]))
    if others := len(counts) - kept:
        bars.append((f"({counted(others, 'other')})", int(counts.sum())))
    return bars


def _bars(bars: list[Bar], width: int, ascii_only: bool) -> list[Text]:
    most = max(count for _, count in bars)
    count_cells = len(f"{most:,}")
    names = [clipped(name, width // 2, "~" if ascii_only else "…") for name, _ in bars]
    name_cells = max(map(cell_len, names))
    room = max(width - name_cells - count_cells - 2, 0)
    lines = []
    for name, (_, count) in zip(names, bars, strict=True):
        # A bin with anything in it must look different from an empty one.
        eighths = max(round(8 * room * count / most), bool(count))
        if ascii_only:
            bar = "#" * -(-eighths // 8)
        else:
            bar = "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()
        start = f"{' ' * (name_cells - cell_len(name))}{name} "
        lines.append(
            Text.assemble(start, (f"{count:>{count_cells},} ", "dim"), (bar, group_colour(1)))
        )
    return lines


def heat_map(
    network: Network, communities: Array, width: int, height: int, *, ascii_only: bool
) -> list[Text]:
    """The weight between the largest communities. Shade says as much as colour does."""
    digits = len(str(int(communities.max(initial=1))))
    most = max(min(height - 3, (width - digits - 1) // 3), 1)
    flow = flows(network, communities.astype(np.int64), most)
    if not flow.weights.any():
        return _cropped([Text("No links among these communities", "dim")], width, height)
    digits = len(str(flow.communities.max()))
    numbers = flow.communities[: max((width - digits - 1) // (digits + 1), 1)].tolist()
    weights = flow.weights[: len(numbers), : len(numbers)]
    cell = max(min((width - digits - 1) // len(numbers), 6), digits + 1)

    # The inside of a community outweighs all else, so it would leave no shades for the rest.
    between = weights[~np.eye(len(numbers), dtype=bool) & (weights > 0)]
    scale = between if len(between) else flow.weights[flow.weights > 0]
    steps = np.geomspace(scale.min(), scale.max(), len(_HEAT) + 1)[:-1]
    floors = np.unique([float(f"{step:.2g}") for step in steps])
    shades = _ASCII_SHADES if ascii_only else _SHADES
    levels = np.maximum(np.searchsorted(floors, weights, "right") - 1, 0)
    palette = list(zip(shades, _HEAT, strict=True))[-len(floors) :]

    lines = [Text(" " * (digits + 1))]
    for row, number in enumerate(numbers):
        lines[0].append(f"{number:^{cell - 1}} ", group_colour(number))
        line = Text.assemble((f"{number:>{digits}} ", group_colour(number)))
        for weight, level in zip(weights[row], levels[row], strict=True):
            shade, colour = palette[level]
            line.append((shade if weight else " ") * (cell - 1) + " ", colour)
        lines.append(line)
    legend = Text()
    for (shade, colour), floor in zip(palette, floors.tolist(), strict=True):
        legend.append(shade * 2, colour).append(f" {shown(floor)}+  ")
    how = "from row to column" if network.directed else "between communities"
    which = f", the {len(numbers)} largest of {flow.total:,}" * (len(numbers) < flow.total)
    return _cropped([*lines, legend, Text(f"Weight {how}{which}", "dim")], width, height)


def _cropped(lines: list[Text], width: int, height: int) -> list[Text]:
    for line in lines:
        line.truncate(max(width, 0), overflow="crop")
    return lines[: max(height, 0)]
