"""Dates and times as people and programs write them. Times with a zone become UTC."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import polars as pl

from sna_tui.errors import UsageError
from sna_tui.reading.errors import NeedsAnswer
from sna_tui.reading.names import words
from sna_tui.reading.table import Table, as_text

TIME = pl.Datetime("us")
CLOCK = re.compile(r"(1899-12-3[01] )?\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[AaPp][Mm])?")

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# Each rule turns one part of a value's shape, in which every digit is 9, into a directive.
_RULES = [
    (re.compile(pattern, re.IGNORECASE), directive)
    for pattern, directive in (
        (r"^(mon|tue|wed|thu|fri|sat|sun)\b", "%a"),
        (r"^(mon|tues|wednes|thurs|fri|satur|sun)day\b", "%A"),
        (r"^9{8}(T| )?9{6}", r"%Y%m%d\1%H%M%S"),
        (r"^9{8}(?= |$)", "%Y%m%d"),
        (r"99?:99(:99)?( ?)[ap]m\b", r"%I:%M\1\2%p"),
        (r"99?:99", "%H:%M"),
        (r"(?<=%M):99", ":%S"),
        (r"(?<=%S)\.9+", "%.f"),
        (r"(?<=%S),999", ",%3f"),
        (r"(%[.3]?[MSfp] ?)([+-]99(:?99)?|Z\b)", r"\1%#z"),
        (rf"(?<![a-z%])({_MONTHS})(?![a-z])", "%b"),
        (rf"(?<![a-z%])({_MONTHS})[a-z]{{1,6}}", "%B"),
        (r"^9999([-/.])99?(?:\1)99?", r"%Y\1%m\1%d"),
        (r"^99?([-/.] ?)99?(?:\1)(?=99)", r"%1\1%2\1"),
        (r"(?<!9)9999(?!9)", "%Y"),
        (r"(?<!9)99?(?=[-/. ]*%[bB])|(?<=%[bB] )99?(?!9)", "%d"),
        (r"(?<!9)99(?!9)", "%y"),
    )
]
_DAY_AND_MONTH = r"^(\d\d?)[-/.] ?(\d\d?)[-/.]"
_UNIX_SECONDS = (3e8, 4.2e9)
_SERIAL_DAYS = (10_000, 80_000)
_SERIAL_OF_1970 = 25_569


@lru_cache(maxsize=1024)
def _format_of_shape(shape: str) -> str | None:
    """A strptime format, with %1 and %2 for a day and a month in unknown order."""
    if len(shape) > 50 or "%" in shape:
        return None
    for rule, directive in _RULES:
        shape = rule.sub(directive, shape, count=1)
    left = re.sub(r"%[#.3]?\w|UTC|GMT|T", "", shape)
    parts = (("%Y", "%y"), ("%m", "%b", "%B", "%1"), ("%d", "%2"))
    complete = all(sum(map(shape.count, part)) == 1 for part in parts)
    return shape if complete and not re.search(r"\w", left) else None


def _format_of(text: str) -> str | None:
    return _format_of_shape(re.sub(r"\d", "9", text[:60]))


def looks_like_date(text: str) -> bool:
    """Whether it is a date in words or with separators. A bare number may be anything."""
    return not text.isdigit() and _format_of(text) is not None


def looks_like_times(values: Sequence[str], name: str = "") -> bool:
    """Whether most values are dates, or numbers in the ranges that stand for dates."""
    if not values:
        return False
    enough = 0.75 * len(values)
    if sum(map(looks_like_date, values)) >= enough:
        return True
    if words(name) == ("year",):
        return sum(bool(re.fullmatch(r"[12]\d{3}", value)) for value in values) >= enough
    if sum(bool(re.fullmatch(r"\d{5,}([.,]\d+)?|[\d.]+[eE]\+?\d+", v)) for v in values) < enough:
        return False
    times = _from_numbers(pl.Series(values), _counts_days(name, values))
    return bool(times.dt.year().is_between(1985, 2045).sum() >= enough)


class TimeColumn:
    """Reads one column with one day and month order, which the user names or its values prove."""

    def __init__(self, table: Table, column: str, order: str | None) -> None:
        self._table, self.column, self._given_order = table, column, order
        sample = table.sample[column].drop_nulls().to_list()
        self._usual = next(filter(None, map(_format_of, sample)), None)
        if not any(map(looks_like_date, sample)):
            self._usual = None
        self._serials = _counts_days(column, sample)
        self.clock_column = self._find_clock() if not any(":" in v for v in sample) else None

    def read(self, cells: pl.DataFrame) -> pl.Series:
        """Times, and null for a cell that is none."""
        times = self.dates(cells[self.column])
        if self.clock_column:
            clock = as_text(cells[self.clock_column]).str.strip_chars()
            on_day_zero = "1970-01-01 " + clock.str.replace(r"^1899-12-3[01] ", "")
            since_midnight = self._written(on_day_zero).dt.epoch("us").fill_null(0)
            times = (times.dt.epoch("us") + since_midnight).cast(TIME)
        return times

    def settle(self) -> None:
        """Ask now what would have to be asked while reading."""
        self.read(self._table.sample)

    def dates(self, cells: pl.Series) -> pl.Series:
        if isinstance(cells.dtype, pl.Datetime) and cells.dtype.time_zone:
            return cells.dt.convert_time_zone("UTC").dt.replace_time_zone(None).cast(TIME)
        if cells.dtype in (pl.Datetime, pl.Date):
            return cells.cast(TIME)
        text = as_text(cells)
        times = (
            self._parsed(text, self._usual) if self._usual else _from_numbers(text, self._serials)
        )
        rest = (times.is_null() & text.is_not_null()).arg_true()
        if rest.is_empty():
            return times
        others = text.gather(rest).str.strip_chars().str.replace_all(r"\s+", " ")
        return times.scatter(
            rest, self._written(others).fill_null(_from_numbers(others, self._serials))
        )

    def _written(self, text: pl.Series) -> pl.Series:
        times = pl.Series([None], dtype=TIME).new_from_index(0, len(text))
        dated = text.str.contains(r"^.{0,20}\d.{0,30}\d.{0,20}$") & text.str.contains(
            r"[^\d.]|\..*\."
        )
        shapes = pl.DataFrame({"shape": text.str.replace_all(r"\d", "9")}).with_row_index()
        for shape, rows in shapes.filter(dated).group_by("shape").agg("index").iter_rows():
            if form := _format_of_shape(shape):
                times.scatter(rows, self._parsed(text.gather(rows), form))
        return times

    def _parsed(self, text: pl.Series, form: str) -> pl.Series:
        return _parsed(text, _ordered(form, self.order) if "%1" in form else form)

    @cached_property
    def order(self) -> str:
        if self._given_order:
            return self._given_order
        example = None
        for values in self._table.values(self.column):
            dates = values.str.strip_chars().str.head(12).unique(maintain_order=True)
            dates = dates.filter(dates.str.contains(_DAY_AND_MONTH))
            first, second = (
                dates.str.extract(_DAY_AND_MONTH, n).cast(pl.Int8, strict=False) for n in (1, 2)
            )
            days_first, months_first = (first > 12).sum(), (second > 12).sum()
            if days_first or months_first:
                return "dmy" if days_first >= months_first else "mdy"
            example = example or dates.filter(first != second).first()
        if example is None:
            return "dmy"
        raise NeedsAnswer(
            f"In {self._table.name}, column {self.column}, {str(example).split()[0]} may have the "
            "day or the month first. Say which with --date-order dmy or --date-order mdy."
        )

    def _find_clock(self) -> str | None:
        """The column that holds the time of day, where this one holds only the date."""
        for column in self._table.sample:
            values = column.drop_nulls().head(20).to_list()
            named = set(words(column.name)) <= {"time", "hour", "clock", "start", "call", "zeit"}
            if named and values and all(map(CLOCK.fullmatch, values)):
                return column.name
        return None


def window_end(text: str, option: str, order: str | None) -> int:
    """The first microsecond of --since, or the last of --until: a date covers its whole day."""
    text, last = text.strip(), option == "--until"
    period = "1d"
    if re.fullmatch(r"\d{4}(-\d\d?)?", text):
        text, period = (text + "-01-01", "1y") if text.isdigit() else (text + "-01", "1mo")
    form = _format_of(text)
    series = pl.Series([text])
    if form is None:
        found = {_from_numbers(series, serials=False).item()}
    else:
        orders = [order] if order else ["dmy", "mdy"]
        found = {_parsed(series, _ordered(form, each)).item() for each in orders}
    found.discard(None)
    if len(found) != 1:
        cause = "may have the day or the month first" if found else "is not a date"
        raise UsageError(f"{option} {text} {cause}. Write it as 2024-01-31 or 2024-01-31T18:30.")
    moment = pl.Series([found.pop()], dtype=TIME)
    if last and form and "%M" not in form:
        moment = moment.dt.offset_by(period).dt.offset_by("-1us")
    return int(moment.dt.epoch("us").item())


def _ordered(form: str, order: str) -> str:
    first, second = ("%d", "%m") if order == "dmy" else ("%m", "%d")
    return form.replace("%1", first).replace("%2", second)


def _parsed(text: pl.Series, form: str) -> pl.Series:
    try:
        times = text.str.to_datetime(form, strict=False, time_unit="us", cache=False)
    except pl.exceptions.PolarsError:  # a format with, say, an hour twice
        return pl.Series([None] * len(text), dtype=TIME)
    times = times.dt.replace_time_zone(None)
    # %Y also takes the 24 of 1/2/24, for the year 24.
    return times.set(~times.dt.year().is_between(1000, 9998).fill_null(True), None)


def _counts_days(name: str, values: Sequence[str]) -> bool:
    """Spreadsheets count days since 1900, in a range that seconds since midnight share."""
    named = set(words(name))
    has_fraction = any(not value.isdigit() for value in values)
    return bool(
        named & {"date", "day", "datum"} or (has_fraction and any("time" in w for w in named))
    )


def _from_numbers(text: pl.Series, serials: bool) -> pl.Series:
    number = pl.col("text").str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    value, digits = pl.col("value"), pl.col("text")
    low, high = _UNIX_SECONDS
    micros = [
        pl.when(value.is_between(low * per_second, high * per_second)).then(
            value * (1e6 / per_second)
        )
        for per_second in (1, 1e3, 1e6, 1e9)
    ]
    if serials:
        seconds = ((value - _SERIAL_OF_1970) * 86_400).round()
        micros.append(pl.when(value.is_between(*_SERIAL_DAYS)).then(seconds * 1e6))
    frame = text.to_frame("text").with_columns(value=number)
    times = frame.select(pl.coalesce(micros).round().cast(pl.Int64).cast(TIME)).to_series()
    if times.null_count() > text.null_count():
        for length, padding in ((4, "0101000000"), (8, "000000"), (14, "")):
            packed = frame.select(pl.when(digits.str.len_bytes() == length).then(digits + padding))
            times = times.fill_null(_parsed(packed.to_series(), "%Y%m%d%H%M%S"))
    return times
