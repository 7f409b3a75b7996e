"""Pieces of HTML. Every text from the user's data passes through `escaped`."""

from collections.abc import Iterable
from html import escape

import polars as pl

from sna_tui.export.cells import flat
from sna_tui.text import counted, shown

_MOST_COLUMNS, _COLUMNS_ACROSS = 24, 9
_MOST_CHARACTERS = 1_000
_ID_COLUMNS = ("node", "leader", "source", "target")
_VERDICTS = ("escalated", "watch", "cleared")
_SENTENCES = {"why": "Why", "note": "Note"}
"""These columns go on a line of their own, under their row."""


def escaped(value: object, most: int = _MOST_CHARACTERS) -> str:
    text = shown(value)
    if len(text) > most:
        text = f"{text[:most]}… ({counted(len(text) - most, 'more character')})"
    return escape(text)


def aside(text: str) -> str:
    return f'<p class="aside">{escaped(text)}</p>'


def listing(lines: Iterable[str], style: str) -> str:
    items = "".join(f"<li>{escaped(part)}</li>" for line in lines for part in line.split("\n"))
    return f'<ul class="{style}">{items}</ul>' if items else ""


def table(frame: pl.DataFrame, most: int, bars: str | None = None) -> str:
    """The first rows, with bars in the column `bars`. It says what it leaves out."""
    if frame.is_empty():
        return aside("No rows.")
    filled = [column for column in flat(frame.head(most)) if column.null_count() < len(column)]
    sentences = [column for column in filled if column.name in _SENTENCES]
    columns = [column for column in filled if column.name not in _SENTENCES]
    cut_columns = max(len(columns) - _MOST_COLUMNS, 0)
    # What is too wide for a printed page goes on a line under its row.
    ranked = sorted(columns, key=lambda column: _importance(column.name, bars))
    across = {column.name for column in ranked[:_COLUMNS_ACROSS]}
    under = ranked[_COLUMNS_ACROSS:_MOST_COLUMNS]
    columns = [column for column in columns if column.name in across]

    header = "".join(f'<th class="{_style(c)}">{escaped(c.name)}</th>' for c in columns)
    cells = [_cells(column, column.name == bars) for column in columns]
    numbered = "node" in frame.columns
    rows = []
    for row in range(min(frame.height, most)):
        line = "".join(column[row] for column in cells)
        rows.append(f'<tr><td class="number place">{row + 1 if numbered else ""}</td>{line}</tr>')
        said = [f"<b>{_SENTENCES[c.name]}:</b> {escaped(c[row])}" for c in sentences if c[row]]
        more = [f"<b>{escaped(c.name)}</b> {escaped(c[row])}" for c in under if c[row] is not None]
        said += [" · ".join(more)] * bool(more)
        if said:
            reason = f'<td></td><td colspan="{len(columns)}">{"<br>".join(said)}</td>'
            rows.append(f'<tr class="reason">{reason}</tr>')
    body = "\n".join(rows)
    html = (
        f'<div class="scroll"><table><thead><tr><th></th>{header}</tr></thead>\n'
        f"<tbody>{body}</tbody></table></div>"
    )
    cuts = [f"The first {most:,} of {frame.height:,} rows are shown."] * (frame.height > most)
    cuts += [f"{counted(cut_columns, 'column')} did not fit."] * bool(cut_columns)
    return html + (aside(" ".join([*cuts, "A .csv or .xlsx export has all."])) if cuts else "")


def _importance(name: str, main: str | None) -> int:
    """Lower for the columns that a reader needs most."""
    if name in (main, *_ID_COLUMNS, "verdict", "listed", "predicted"):
        return 0
    return 1 if name.startswith(("R_", "C_")) else 2


def _style(column: pl.Series) -> str:
    if column.name in _ID_COLUMNS:
        return "id"
    return "number" if column.dtype.is_numeric() else "text"


def _cells(column: pl.Series, with_bars: bool) -> list[str]:
    texts = [escaped(value) for value in column]
    if column.name == "verdict":
        styles = [value if value in _VERDICTS else "" for value in column]
        texts = [
            text and f'<span class="verdict {style}">{text}</span>'
            for text, style in zip(texts, styles, strict=True)
        ]
    elif with_bars and column.dtype.is_numeric():
        scores = column.cast(pl.Float64).fill_nan(None)
        shares = (scores / scores.abs().max()).fill_nan(0).fill_null(0)
        texts = [f'{t}<meter value="{s:.3f}"></meter>' for t, s in zip(texts, shares, strict=True)]
    return [f'<td class="{_style(column)}">{text}</td>' for text in texts]
