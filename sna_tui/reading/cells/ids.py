"""What makes an ID, and a number for each one as it arrives."""

import threading
from collections.abc import Sequence

import numpy as np
import polars as pl

from sna_tui.network import Array
from sna_tui.reading.cells.numbers import MISSING

NO_ID = -1

_SEEDS = (0x9E3779B9, 0x85EBCA6B)
_MAY_CHANGE = r"[^ -~]|^ | $|^(NULL|\\N|)$"


def clean_ids(texts: pl.Series) -> pl.Series:
    """Trim and normalise to NFC. A missing ID becomes null."""
    if not texts.str.contains(_MAY_CHANGE).any():
        return texts
    tidy = texts.str.replace_all(r"^[\s\ufeff]+|\s+$", "").str.normalize("NFC")
    return tidy.set(tidy.is_in(MISSING).fill_null(False), None)


def cleaned(texts: Sequence[str]) -> list[str]:
    """As `clean_ids`, with "" for a missing ID."""
    writable = [text.encode(errors="replace").decode() for text in texts]
    return clean_ids(pl.Series(writable, dtype=pl.String)).fill_null("").to_list()


class Numbering:
    """Numbers distinct texts in order of arrival, and keeps no text.

    It is an open-addressing table of 128-bit hashes, probed a whole column at a time. That
    overlaps the cache misses which make a Categorical cast three times as slow.
    """

    def __init__(self) -> None:
        self.count = 0
        self._slots = np.zeros(0, np.int32)
        self._hashes = np.zeros((0, 2), np.int64)

    def number(self, texts: pl.Series) -> tuple[Array, Array]:
        """The number of each text, and where the new ones first stand, in their numbers' order."""
        high, low = (texts.hash(seed).to_numpy().view(np.int64) for seed in _SEEDS)
        self._reserve(self.count + len(texts))
        last_slot = len(self._slots) - 1
        slots = high & last_slot
        numbers = self._slots.take(slots)
        pending = np.flatnonzero(self._differ(numbers, high, low))
        slots, firsts = slots[pending], [pending[:0]]
        while len(pending):
            found = self._slots.take(slots)
            if (free := found < 0).any():
                firsts.append(self._claim(slots[free], pending[free], high, low))
                found = self._slots.take(slots)
            numbers[pending] = found
            further = np.flatnonzero(self._differ(found, high[pending], low[pending]))
            pending, slots = pending[further], (slots[further] + 1) & last_slot
        return numbers, np.concatenate(firsts)

    def _differ(self, numbers: Array, high: Array, low: Array) -> Array:
        # An empty slot's -1 finds the last row, which is never filled.
        stored = self._hashes.take(numbers, axis=0)
        return (stored[:, 0] != high) | (stored[:, 1] != low)

    def _claim(self, slots: Array, rows: Array, high: Array, low: Array) -> Array:
        """Give each free slot to one of the rows that want it."""
        self._slots[slots] = rows
        won = self._slots[slots] == rows
        rows, start = rows[won], self.count
        self.count += len(rows)
        self._slots[slots[won]] = np.arange(start, self.count)
        self._hashes[start : self.count] = np.column_stack([high[rows], low[rows]])
        return rows

    def _reserve(self, count: int) -> None:
        if count < len(self._hashes):
            return
        capacity = 2 << count.bit_length()
        filled, self._hashes = self._hashes[: self.count], np.zeros((capacity, 2), np.int64)
        self._hashes[: self.count] = filled
        self._slots = np.full(2 * capacity, -1, np.int32)
        numbers, slots = np.arange(self.count, dtype=np.int32), filled[:, 0]
        while len(numbers):
            slots = slots & (2 * capacity - 1)
            free = self._slots[slots] < 0
            self._slots[slots[free]] = numbers[free]
            lost = self._slots[slots] != numbers
            numbers, slots = numbers[lost], slots[lost] + 1


class Nodes:
    """Gives every node a code: the number of its ID among all the spellings that have been seen.

    So each spelling is cleaned and merged once, and not once a row.
    """

    def __init__(self, merged: Sequence[tuple[str, str]], excluded: Sequence[str]) -> None:
        self.aliases = _resolved(merged)
        self._spellings = Numbering()
        self._code_of_spelling = np.zeros(0, np.int32)
        self._all_clean = True
        self._texts = [pl.Series(dtype=pl.String)]
        self._lock = threading.RLock()
        self.codes(self.canonical(pl.Series(cleaned(excluded), dtype=pl.String)).drop_nulls())
        self.excluded_count = self.count
        """The excluded nodes have the codes below this."""

    @property
    def count(self) -> int:
        return self._spellings.count

    def ids(self) -> pl.Series:
        """The ID of each code."""
        with self._lock:
            self._texts = [pl.concat(self._texts, rechunk=True).alias("node")]
            return self._texts[0]

    def canonical(self, texts: pl.Series) -> pl.Series:
        ids = clean_ids(texts)
        return ids.replace(self.aliases) if self.aliases else ids

    def codes(self, texts: pl.Series) -> Array:
        """The code of each cell, and NO_ID for a missing one."""
        with self._lock:
            numbers, firsts = self._spellings.number(texts)
            if len(firsts):
                self._learn(texts.gather(firsts))
            return numbers if self._all_clean else self._code_of_spelling.take(numbers)

    def _learn(self, spellings: pl.Series) -> None:
        start, ids = len(self._code_of_spelling), self.canonical(spellings)
        # Adding "" copies the text, which would otherwise keep its whole chunk in memory.
        self._texts.append(ids.fill_null("") + "")
        codes = np.arange(start, self.count, dtype=np.int32)
        codes[ids.is_null().to_numpy()] = NO_ID
        self._code_of_spelling = np.concatenate([self._code_of_spelling, codes])
        changed = (ids != spellings).arg_true().to_numpy()
        self._all_clean &= not (len(changed) or ids.has_nulls())
        if len(changed):
            standing_for = self.codes(ids.gather(changed))
            self._code_of_spelling[start + changed] = standing_for


def _resolved(merged: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Follow each chain of aliases to its end. A ring of them ends at its smallest ID."""
    if not merged:
        return {}
    sides = (cleaned([pair[side] for pair in merged]) for side in (0, 1))
    steps = {
        alias: node for alias, node in zip(*sides, strict=True) if alias and node and alias != node
    }
    ends: dict[str, str] = {}
    for node in steps:
        path: dict[str, None] = {}
        while node in steps and node not in path and node not in ends:
            path[node] = None
            node = steps[node]
        if node in path:
            node = min(list(path)[list(path).index(node) :])
        ends.update(dict.fromkeys(path, ends.get(node, node)))
    return {alias: node for alias, node in ends.items() if alias != node}
