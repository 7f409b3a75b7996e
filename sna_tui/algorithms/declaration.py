"""What an algorithm declares, and what it returns.

Flags, menus, forms, validation, the reference page and the contract tests all derive from these
declarations. `--help` imports every one, so an algorithm's module imports NumPy, SciPy, Polars and
its kernels inside its functions.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any

from sna_tui.errors import UsageError
from sna_tui.text import suggestion

if TYPE_CHECKING:
    from sna_tui.network import Array

Value = bool | int | float | str | None

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


class Kind(Enum):
    RANKING = "ranking"
    PARTITION = "communities"
    CLIQUES = "cliques"
    WATCHLIST = "watchlist"
    """Its `run` also takes `listed`, the sorted node numbers on the watchlist."""
    LABELS = "labels"
    """Its `run` also takes `known`, a `KnownGroups`."""


@dataclass(frozen=True)
class Parameter:
    """One setting. Algorithms that use the same name share a flag, so they share this object."""

    name: str
    type: type[bool | int | float | str]
    default: Value
    help: str
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def checked(self, value: object) -> Value:
        """The value in this parameter's type, whether it came as text or from Python."""
        if value is None or value == "":
            return self.default
        text = str(value).strip()
        if self.type is str:
            if self.choices and text not in self.choices:
                raise UsageError(f"{self.flag} has no {text!r}. {suggestion(text, self.choices)}")
            return text
        try:
            number = _TRUTH[text.lower()] if self.type is bool else float(self.type(text))
        except (KeyError, ValueError, OverflowError):
            number = math.nan
        low = -math.inf if self.minimum is None else self.minimum
        high = math.inf if self.maximum is None else self.maximum
        if not (math.isfinite(number) and low <= number <= high):
            raise UsageError(f"{self.flag} takes {self.accepted}, not {text!r}.")
        return self.type(number)

    @property
    def accepted(self) -> str:
        """The values that it takes, in words."""
        if self.type is str:
            return ", ".join(self.choices) or "text"
        if self.type is bool:
            return "yes or no"
        words = "a whole number" if self.type is int else "a number"
        if self.minimum is not None:
            words += f" from {self.minimum:.10g}"
        if self.maximum is not None:
            words += f" up to {self.maximum:.10g}"
        return words


SEED = Parameter("seed", int, 0, "Seed of the random choices.", minimum=0, maximum=2**32 - 1)


@dataclass(frozen=True)
class Cost:
    """What a run will take on a network, worked out from its size and never from the clock."""

    seconds: float
    sampled: bool = False
    """The run will give an estimate from a sample."""
    refusal: str | None = None
    """Why the run is hopeless, with the estimate and what to do instead."""


@dataclass(frozen=True, eq=False)
class KnownGroups:
    """The labelled nodes. A node may be in several groups."""

    names: tuple[str, ...]
    nodes: Array
    """Distinct node numbers, ascending."""
    membership: Array
    """Booleans, one row for each of `nodes` and one column for each of `names`."""


@dataclass(frozen=True, eq=False)
class Result:
    columns: Mapping[str, Any]
    """A NumPy array or Polars Series for each column, in node order. The main one comes first."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON values for the summary. No timings: they must repeat exactly."""
    exact: bool = True
    notes: tuple[str, ...] = ()
    """Sentences that the user must see with this result."""
    detail: Any = None
    """What does not fit a column: a sequence of cuts, cliques, embeddings."""


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    kind: Kind
    question: str
    """What it answers, in plain words of at most 70 characters."""
    method: str
    """Its exact definition, for the reference page."""
    columns: tuple[str, ...]
    uses_direction: bool
    uses_weights: bool
    citation: str
    run: Callable[..., Result]
    """Called as `run(network, job, **parameters)`, with every parameter given."""
    cost: Callable[..., Cost]
    """Called as `cost(network, **parameters)`. Menus call it, so it takes a few milliseconds."""
    parameters: tuple[Parameter, ...] = ()
    needs_partition: bool = False
    """Its `run` also takes `communities`, the numbers of a chosen partition."""

    def settings(self, given: Mapping[str, object]) -> dict[str, Value]:
        """Every parameter, checked, with the default where none is given."""
        names = [parameter.name for parameter in self.parameters]
        for name in given:
            if name not in names:
                way_on = suggestion(name, names) if names else "It takes none."
                raise UsageError(f"{self.name} has no parameter {name!r}. {way_on}")
        return {p.name: p.checked(given.get(p.name)) for p in self.parameters}
