"""What the name and the first values of one column show."""

import re
from functools import cached_property
from itertools import pairwise

from sna_tui.reading import names
from sna_tui.reading.cells.numbers import MISSING, mostly_numeric
from sna_tui.reading.cells.times import CLOCK, looks_like_times
from sna_tui.reading.table import Table

_ROW_NUMBER_NAMES = {"", "id", "num", "no", "nr", "n", "row", "index", "idx", "rownum", "rowid"}
_TIME_SAMPLE = 40


class Profile:
    def __init__(self, table: Table, place: int) -> None:
        self.name, self.place, self._table = table.columns[place], place, table
        unnamed = self.name == f"column_{place + 1}" or self.name.startswith("Unnamed: ")
        self.words = () if unnamed else names.words(self.name)

    @cached_property
    def values(self) -> list[str]:
        values = self._table.sample[self.name].drop_nulls().to_list()
        return [value for value in values if value not in MISSING and value != self.name]

    @cached_property
    def numeric(self) -> bool:
        return mostly_numeric(self.values)

    @property
    def fractional(self) -> bool:
        """Whether it holds numbers such as 2.5, which 7.0 and 3.59E+11 are not."""
        return self.numeric and any(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", v) for v in self.values)

    @cached_property
    def dated(self) -> bool:
        """Whether it holds dates that are written as such."""
        return not self.numeric and looks_like_times(self.values[:_TIME_SAMPLE])

    @cached_property
    def timed(self) -> bool:
        """Whether it holds times in any form. Ten digits may be a phone, so the name counts."""
        may_be = not self.words or self.named(names.TIME_WORDS) or self.words[-1] == "at"
        return self.dated or (
            self.numeric and may_be and looks_like_times(self.values[:_TIME_SAMPLE], self.name)
        )

    @property
    def clock(self) -> bool:
        """Whether it holds the time of day alone."""
        return bool(self.values and CLOCK.fullmatch(self.values[0]))

    @property
    def named_as_row_number(self) -> bool:
        return bool(self._table.header) and "".join(self.words) in _ROW_NUMBER_NAMES

    @cached_property
    def counts_rows(self) -> bool:
        numbers = [int(value) for value in self.values if re.fullmatch(r"[0-9]{1,12}", value)]
        if not numbers or len(numbers) < len(self.values) - 1:  # the last may be "Total"
            return False
        if self.named_as_row_number:
            return len(set(numbers)) == len(numbers)
        consecutive = all(b == a + 1 for a, b in pairwise(numbers))
        return consecutive and len(numbers) > 1 and numbers[0] <= 1

    def named(self, vocabulary: frozenset[str] | set[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    def share_among(self, words: set[str]) -> float:
        return sum(value.lower() in words for value in self.values) / max(len(self.values), 1)

    def overlap(self, other: "Profile") -> float:
        """The share of their distinct values that both have."""
        ones, others = set(self.values), set(other.values)
        return len(ones & others) / max(len(ones | others), 1)

    def described(self) -> str:
        """Such as "2 Callee (0888027400)"."""
        heading = f" {self.name}" if self._table.header else ""
        return f"{self.place + 1}{heading} ({self.values[0][:30] if self.values else 'empty'})"
