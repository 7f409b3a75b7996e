"""Delimited text: its comments, its separator and its header."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sna_tui.errors import DataError, UsageError
from sna_tui.reading import limits
from sna_tui.reading.formats.records import SPACES, WHOLE_LINE, Cutter, lines_of, records
from sna_tui.reading.guessing.layout import SURVEY_ROWS, Layout, Row, Surveyor, shape_of
from sna_tui.reading.source import HEAD_BYTES, Block, Source
from sna_tui.reading.table import Chunk, Table, unique_names
from sna_tui.text import counted

_SEPARATORS = ("\t", ";", "|", ",", SPACES)
"""In the order that settles a tie: a comma is more often part of a value than a tab is."""
_SPELLED = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";", "pipe": "|"}
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_RULER = re.compile(r"[-+=: ]{3,}")
"""What Markdown and SQL consoles draw under a header."""
_SURELY_COMMENT = re.compile(r"\s*([#%]([\s#%=*-]|$)|```|$)")
_MAYBE_COMMENT = re.compile(r'\s*([#%]|"[#%] |```|$)')


class _Reading(NamedTuple):
    """The head of a file, as one separator cuts it."""

    separator: str
    layout: Layout
    rows: list[Row]
    first_line: int


def head_lines(source: Source) -> list[str]:
    """The leading comments and the first lines after them."""
    lines: list[str] = []
    size = rows = 0
    for block in source.blocks(HEAD_BYTES):
        new = lines_of(block.data)
        lines += new
        size += len(block.data)
        rows += sum(1 for line in new[-SURVEY_ROWS:] if not _SURELY_COMMENT.match(line))
        if rows >= 10 or size > (limits.LINE_BYTES if not rows else 8 * HEAD_BYTES):
            break
    return lines


def open_delimited(source: Source, separator: str | None, surveyor: Surveyor) -> Table:
    lines = head_lines(source)
    if not surveyor.one_column and not any(line.strip() for line in lines):
        raise DataError(f"{source.name} is empty. Give a file with one row a link.")
    separators: Sequence[str] = (WHOLE_LINE, *_SEPARATORS) if surveyor.one_column else _SEPARATORS
    if lines and (stated := _SEPARATOR_LINE.fullmatch(lines[0])):
        lines[0], separator = "", separator or stated[1]
    if separator is not None:
        separators = [_checked(separator)]
    comments = _comment_count(lines, surveyor)
    readings = (_survey(lines, comments, each, surveyor) for each in separators)
    best = max(readings, key=lambda reading: reading.layout.fit)
    layout = _with_commented_header(best, lines[:comments], surveyor)
    names = _with_row_names(layout.names, best.rows) if layout.names else [""] * layout.width
    limits.check_columns(source.name, len(names))
    columns = unique_names(names or [""])
    spare = min(max(shape_of(best.rows)[0] - len(columns), 0), 10)
    cutter = Cutter(source.name, columns, best.separator, spare)

    def chunks(_columns: Collection[str] | None) -> Iterator[Chunk]:
        blocks = from_line(source.blocks(), best.first_line)
        if lines and lines[0].startswith("```"):  # pasted from a chat, with its closing fence
            blocks = (b._replace(data=re.sub(rb"(?m)^```\r?$", b"", b.data)) for b in blocks)
        return cutter.chunks(blocks)

    skipped = layout.titles + sum(1 for line in lines[:comments] if line.strip())
    notes = (f"{counted(skipped, 'line')} of titles or comments skipped",) if skipped else ()
    return Table(source.name, columns, chunks, layout.header, best.separator, notes=notes)


def _checked(separator: str) -> str:
    separator = _SPELLED.get(separator.lower(), separator)
    if (
        len(separator.encode(errors="replace")) != 1
        or not separator.isascii()
        or separator in '"\r\n\0'
    ):
        raise UsageError(
            f"The separator must be one plain character, or tab or space, and not {separator!r}."
        )
    return separator


def _comment_count(lines: Sequence[str], surveyor: Surveyor) -> int:
    """How many lines lead the file as comments. "#rust,#go" is data among other hashtags."""
    count = next((n for n, line in enumerate(lines) if not _MAYBE_COMMENT.match(line)), len(lines))
    body = lines[count : count + SURVEY_ROWS]
    has_tags = any(re.search(r"(^|[,;|\t ])#[^\W\d]", line) for line in body)
    if has_tags or not body or surveyor.one_column:
        while count and not _SURELY_COMMENT.match(lines[count - 1]):
            count -= 1
    return count


def _survey(lines: Sequence[str], comments: int, separator: str, surveyor: Surveyor) -> _Reading:
    body = lines[comments : comments + SURVEY_ROWS]
    found = list(records(body, separator, more=len(lines) > comments + len(body)))
    rows: list[Row] = [[cell.strip() for cell in record.cells] for record in found]
    layout = surveyor.layout(rows, separator)
    if layout.names and rows[layout.start :] and _RULER.fullmatch("".join(rows[layout.start])):
        layout = replace(layout, start=layout.start + 1)
    lines_above = found[layout.start - 1].end if layout.start else 0
    return _Reading(separator, layout, rows[layout.start :], comments + lines_above + 1)


def _with_commented_header(
    reading: _Reading, comments: Sequence[str], surveyor: Surveyor
) -> Layout:
    """SNAP and NumPy write the names of the columns as the last comment."""
    layout = reading.layout
    last = next((line.strip() for line in reversed(comments) if line.strip()), "")
    if layout.names is None and last:
        for text in (last.lstrip("#% \t"), last):
            names = [cell.strip() for cell in next(records([text], reading.separator)).cells]
            if len(names) == layout.width and surveyor.recognises(names):
                return replace(layout, names=names, sure=True, titles=layout.titles - 1)
    return layout


def _with_row_names(names: Row, rows: Sequence[Row]) -> Row:
    """R writes no heading above its row names, so the header is one cell short."""
    rows = [row for row in rows if any(row)]
    if not rows or any(len(row) != len(names) + 1 or not row[-1] for row in rows):
        return names
    labels = [row[0] for row in rows]
    counted_up = labels == [str(n) for n in range(1, len(rows) + 1)]
    is_matrix = all(re.fullmatch(r"[\d.eE+-]+|NA", cell) for row in rows for cell in row[1:])
    return (
        ["", *names]
        if counted_up or (is_matrix and len(set(labels)) == len(labels) and len(names) > 2)
        else names
    )


def from_line(blocks: Iterator[Block], first_line: int) -> Iterator[Block]:
    for block in blocks:
        skip = first_line - block.first_line
        if skip <= 0:
            yield block
        elif skip < block.line_count:
            data = block.data.split(b"\n", skip)[-1]
            yield Block(data, first_line, block.line_count - skip, block.share_read)
