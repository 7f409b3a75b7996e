"""A run of an algorithm, and a focus on a part of the network, each with its written form."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sna_tui.algorithms.catalogue import find
from sna_tui.algorithms.declaration import Algorithm, Kind, Value
from sna_tui.errors import UsageError

FOCUS_FORMS = "leiden=3,7 (any community method), 2-hops=ID, core=5, largest, nodes=A,B or file=F"


def cells(text: str) -> tuple[str, ...]:
    """Split at commas, as a CSV row, so that a quoted ID may hold one."""
    return tuple(next(csv.reader(io.StringIO(text, newline="")), ()))


def joined(values: Iterable[object]) -> str:
    """The inverse of `cells`."""
    line = io.StringIO()
    csv.writer(line).writerow(values)
    return line.getvalue().removesuffix("\r\n")


def whole_numbers(text: str, option: str) -> tuple[int, ...]:
    parts = [part.strip() for part in text.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
        raise UsageError(f"{option} takes whole numbers, such as 3,7, not {text!r}.")
    return tuple(map(int, parts))


@dataclass(frozen=True)
class Run:
    """Written as `leiden`, or with parameters as `leiden:resolution=2:seed=7`."""

    name: str
    changed: tuple[tuple[str, Value], ...] = ()
    """The parameters that differ from their defaults."""

    @classmethod
    def of(cls, name: str, given: Mapping[str, object]) -> Run:
        algorithm = find(name)
        settings = algorithm.settings(given)
        changed = [p.name for p in algorithm.parameters if settings[p.name] != p.default]
        return cls(algorithm.name, tuple((key, settings[key]) for key in changed))

    @classmethod
    def parse(cls, text: str, shared: Mapping[str, object] | None = None) -> Run:
        """`shared` holds the parameter flags, which reach every run that takes them."""
        name, *assignments = text.strip().split(":")
        given = cls(name).among(shared or {})
        for assignment in assignments:
            key, equals, value = assignment.partition("=")
            given[key.replace("-", "_")] = value if equals else True
        return cls.of(name, given)

    @property
    def algorithm(self) -> Algorithm:
        return find(self.name)

    @property
    def kind(self) -> Kind:
        return self.algorithm.kind

    @property
    def settings(self) -> dict[str, Value]:
        return self.algorithm.settings(dict(self.changed))

    def among(self, shared: Mapping[str, object]) -> dict[str, object]:
        """Those of the values that this run has a parameter for."""
        return {p.name: shared[p.name] for p in self.algorithm.parameters if p.name in shared}

    def but(self, **changes: object) -> Run:
        return Run.of(self.name, {**self.settings, **changes})

    def __str__(self) -> str:
        written = (key if value is True else f"{key}={value}" for key, value in self.changed)
        return ":".join([self.name, *written])


@dataclass(frozen=True)
class Focus:
    """One step of narrowing the network."""

    rule: str
    """"largest", "core", "nodes", "file", "K-hops", or a community method as a written Run."""
    values: tuple[str, ...] = ()
    outer_runs: tuple[Run, ...] = ()
    """The runs to return to, so that a costly one made on the part never runs on the whole."""

    @classmethod
    def parse(cls, text: str) -> Focus:
        rule, _, value = text.partition("=")
        if text == "largest":
            return cls(text)
        if value and rule == "file":
            return cls(rule, (value,))
        if value and (rule == "nodes" or cls(rule).hops):
            return cls(rule, cells(value))
        if rule == "core" and len(whole_numbers(value, "--focus core=")) == 1:
            return cls(rule, (value,))
        method, _, numbers = text.rpartition("=")
        try:
            is_partition = find(method.partition(":")[0]).kind is Kind.PARTITION
        except UsageError:
            is_partition = False
        if not is_partition:
            raise UsageError(f"--focus takes {FOCUS_FORMS}, not {text!r}.")
        return cls(str(Run.parse(method)), tuple(map(str, whole_numbers(numbers, "--focus"))))

    @property
    def hops(self) -> int | None:
        found = re.fullmatch(r"([0-9]{1,6})-hops?", self.rule)
        return int(found[1]) if found else None

    @property
    def partition(self) -> Run | None:
        plain = self.hops or self.rule in ("largest", "core", "nodes", "file")
        return None if plain else Run.parse(self.rule)

    @property
    def brief(self) -> str:
        """For a status line."""
        listed = self.rule == "nodes" or (self.hops and len(self.values) > 1)
        return f"{self.rule} ({len(self.values):,})" if listed else str(self)

    def __str__(self) -> str:
        if self.rule == "file":
            return f"file={self.values[0]}"
        return f"{self.rule}={joined(self.values)}" if self.values else self.rule
