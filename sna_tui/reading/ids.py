"""What makes an ID, and a number for each one as it arrives."""

import threading
from collections.abc import Sequence

import numpy as np
import polars as pl

from sna_tui.network import Array
from sna_tui.reading.numbers import MISSING

NO_ID = -1


def clean_ids(texts: pl.Series) -> pl.Series:
    """Trim and normalise to NFC. A missing ID becomes null."""
    cleaned = texts.str.strip_chars()
    if cleaned.str.len_bytes().sum() != cleaned.str.len_chars().sum():
        cleaned = cleaned.str.strip_prefix("\ufeff").str.normalize("NFC")
    missing = cleaned.is_in(MISSING)
    return cleaned.set(missing.fill_null(False), None) if missing.any() else cleaned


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
        self._slots = np.full(1, -1, np.int32)
        self._high = self._low = np.zeros(0, np.uint64)

    def number(self, texts: pl.Series) -> tuple[Array, Array]:
        """The number of each text, and where the new ones first stand, in their numbers' order."""
        high, low = (texts.hash(seed).to_numpy() for seed in (0x9E3779B9, 0x85EBCA6B))
        self._reserve(self.count + len(texts))
        last_slot = len(self._slots) - 1
        slots = high.view(np.int64) & last_slot
        numbers = self._slots.take(slots)
        pending = np.flatnonzero(self._differ(numbers, high, low))
        slots, firsts = slots[pending], [pending[:0]]
        while len(pending):
            free = self._slots[slots] < 0
            if free.any():
                firsts.append(self._claim(slots[free], pending[free], high, low))
            numbers[pending] = found = self._slots[slots]
            further = self._differ(found, high[pending], low[pending])
            pending, slots = pending[further], (slots[further] + 1) & last_slot
        return numbers, np.concatenate(firsts)

    def _differ(self, numbers: Array, high: Array, low: Array) -> Array:
        return (numbers < 0) | (self._high.take(numbers) != high) | (self._low.take(numbers) != low)

    def _claim(self, slots: Array, rows: Array, high: Array, low: Array) -> Array:
        self._slots[slots] = rows
        won = self._slots[slots] == rows
        rows, start = rows[won], self.count
        self.count += len(rows)
        self._slots[slots[won]] = np.arange(start, self.count)
        self._high[start : self.count], self._low[start : self.count] = high[rows], low[rows]
        return rows

    def _reserve(self, count: int) -> None:
        if count < len(self._high):
            return
        capacity = 2 << count.bit_length()
        self._high, self._low = (np.pad(h, (0, capacity - len(h))) for h in (self._high, self._low))
        self._slots = np.full(2 * capacity, -1, np.int32)
        numbers = np.arange(self.count, dtype=np.int32)
        slots = self._high[: self.count].view(np.int64)
        while len(numbers):
            slots = slots & (2 * capacity - 1)
            free = self._slots[slots] < 0
            self._slots[slots[free]] = numbers[free]
            lost = self._slots[slots] != numbers
            numbers, slots = numbers[lost], slots[lost] + 1


class Nodes:
    """Gives every node a code. Each spelling is cleaned and merged once, and not once a row."""

    def __init__(self, merged: Sequence[tuple[str, str]], excluded: Sequence[str]) -> None:
        self.aliases = _resolved(merged)
        self._spellings, self._nodes = Numbering(), Numbering()
        self._code_of_spelling = np.zeros(0, np.int32)
        self._ids = [pl.Series(dtype=pl.String)]
        self._lock = threading.Lock()
        self.codes(pl.Series(cleaned(excluded), dtype=pl.String))
        self.excluded_count = self.count
        """The excluded nodes have the codes below this."""

    @property
    def count(self) -> int:
        return self._nodes.count

    def ids(self) -> pl.Series:
        """The ID of each code."""
        with self._lock:
            self._ids = [pl.concat(self._ids, rechunk=True).alias("node")]
            return self._ids[0]

    def canonical(self, texts: pl.Series) -> pl.Series:
        ids = clean_ids(texts)
        return ids.replace(self.aliases) if self.aliases else ids

    def codes(self, texts: pl.Series) -> Array:
        """The code of each cell, and NO_ID for a missing one."""
        with self._lock:
            spellings, firsts = self._spellings.number(texts)
            if len(firsts):
                self._learn(texts.gather(firsts))
            return self._code_of_spelling.take(spellings)

    def _learn(self, spellings: pl.Series) -> None:
        ids = self.canonical(spellings)
        present = ids.drop_nulls()
        numbers, firsts = self._nodes.number(present)
        # Adding "" copies the text, which would otherwise keep its whole chunk in memory.
        self._ids.append(present.gather(firsts) + "")
        codes = np.full(len(ids), NO_ID, np.int32)
        codes[ids.is_not_null().to_numpy()] = numbers
        self._code_of_spelling = np.concatenate([self._code_of_spelling, codes])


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
