"""The --where condition: SQL over cells that are text until the condition needs them otherwise."""

import re
from collections.abc import Callable
from itertools import islice, product

import numpy as np
import polars as pl

from sna_tui.errors import UsageError
from sna_tui.network import Array
from sna_tui.reading.cells.ids import clean_ids
from sna_tui.reading.cells.numbers import NumberColumn, is_missing, mostly_numeric
from sna_tui.reading.cells.times import TimeColumn, looks_like_date
from sna_tui.reading.options import Input
from sna_tui.reading.table import Table, as_text

_TOKEN = re.compile(r"""'(?:[^']|'')*'|"((?:[^"]|"")*)"|`([^`]*)`|([^\W\d]\w*)(?!\w|\s*[('])""")
# Polars runs a subquery while it parses, and one can read any file or address.
_READS_FILES = re.compile(r"read_(csv|parquet|ipc|json|ndjson)", re.IGNORECASE)
_EXAMPLE = """Write a SQL condition, such as --where "Duration > 60 AND Type = 'voice'"."""

View = Callable[[pl.DataFrame], pl.Series]


class Where:
    def __init__(self, table: Table, options: Input) -> None:
        self._table, self._options = table, options
        self._text = text = options.where or ""
        self.columns: list[str] = []
        if _READS_FILES.search(text):
            raise self._wrong("a subquery is not allowed")
        sql = _TOKEN.sub(self._renamed, text)
        try:
            self._condition = pl.sql_expr(sql)
        except (pl.exceptions.PolarsError, UnicodeError) as error:
            raise self._wrong(_first_line(error)) from error
        for name in self._condition.meta.root_names():
            if not re.fullmatch(r"_\d+", name):
                table.find(name, "--where")
        if not (self._condition.meta.is_row_separable() and self.columns):
            raise self._wrong("it must test the cells of each row by themselves")
        self._views = self._fitting_views()

    def judge(self, cells: pl.DataFrame) -> tuple[Array, dict[str, Array]]:
        """Which rows it keeps, and by column, the cells that lack the type that it needs."""
        typed = self._typed(cells, self._views)
        unreadable = {}
        for column, values in zip(self.columns, typed, strict=True):
            if values.null_count() > cells[column].null_count():
                unreadable[column] = values.is_null().to_numpy() & ~is_missing(cells[column])
        try:
            kept = typed.select(self._condition).to_series()
        except pl.exceptions.PolarsError as error:
            raise self._wrong(_first_line(error)) from error
        return np.asarray(kept.fill_null(False).to_numpy()), unreadable

    def _renamed(self, token: re.Match[str]) -> str:
        """Give each column a plain name, so that any letter case and "From" both work."""
        quoted, word = token[1] or token[2], token[3]
        if word and word.lower() == "select":
            raise self._wrong("a subquery is not allowed")
        if word and word.casefold() not in map(str.casefold, self._table.columns):
            return token[0]
        if not (quoted or word):
            return token[0]
        if (
            word
            and word.lower() == "from"
            and re.search(r"\(\s*\w+\s+$", token.string[: token.start()])
        ):
            return token[0]  # as in EXTRACT(year FROM time)
        column = self._table.find(word or quoted.replace('""', '"'), "--where")
        if column not in self.columns:
            self.columns.append(column)
        return f"_{self.columns.index(column)}"

    def _fitting_views(self) -> tuple[View, ...]:
        """The likeliest type for each column with which the condition makes sense."""
        cause = "it does not give true or false"
        choices = [self._views_of(column) for column in self.columns]
        for attempt, views in enumerate(islice(product(*choices), 300)):
            try:
                result = self._typed(self._table.sample, views).select(self._condition)
            except pl.exceptions.PolarsError as error:
                cause = cause if attempt else _first_line(error)
                continue
            if result.dtypes == [pl.Boolean]:
                return views
        raise self._wrong(cause)

    def _views_of(self, column: str) -> list[View]:
        values = self._table.sample[column].drop_nulls().to_list()
        numbers = NumberColumn(self._table, column, self._options.decimal)

        def text(cells: pl.DataFrame) -> pl.Series:
            return clean_ids(as_text(cells[column]))

        def number(cells: pl.DataFrame) -> pl.Series:
            if any(len(value) > 15 and value.isdigit() for value in values):
                return text(cells).cast(pl.Int128, strict=False)  # too long for a float
            return numbers.read(cells[column])

        def truth(cells: pl.DataFrame) -> pl.Series:
            known = {"true": True, "false": False, "1": True, "0": False}
            return text(cells).str.to_lowercase().replace_strict(known, default=None)

        if values and sum(map(looks_like_date, values)) > len(values) / 2:
            times = TimeColumn(self._table, column, self._options.date_order)
            form = "%Y-%m-%d %H:%M:%S" if any(":" in value for value in values) else "%Y-%m-%d"
            # In this form, comparing with a date in quotes is comparing times.
            return [
                lambda cells: times.dates(cells[column]).dt.to_string(form),
                lambda cells: times.dates(cells[column]),
            ]
        return [number, text, truth] if mostly_numeric(values) else [text, number, truth]

    def _typed(self, cells: pl.DataFrame, views: tuple[View, ...]) -> pl.DataFrame:
        return pl.DataFrame({f"_{place}": view(cells) for place, view in enumerate(views)})

    def _wrong(self, cause: str) -> UsageError:
        names = {f"_{place}": column for place, column in enumerate(self.columns)}
        cause = re.sub(r"\b_\d+\b", lambda found: names.get(found[0], found[0]), cause)
        return UsageError(f"--where {self._text}: {cause}. {_EXAMPLE}")


def _first_line(error: Exception) -> str:
    return str(error).split("\n")[0].rstrip(".")
