"""Carrying out a recipe's runs, and naming their columns."""

from __future__ import annotations

import time
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

import polars as pl

from sna_tui.algorithms.declaration import Kind, Result
from sna_tui.algorithms.kernels.announce import announcing
from sna_tui.analysis.scope import Scope
from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.recipe.runs import Run


@dataclass(frozen=True, eq=False)
class Computed:
    result: Result
    seconds: float
    series: Mapping[str, pl.Series]

    @property
    def values(self) -> pl.Series:
        """The main column."""
        return next(iter(self.series.values()))


@dataclass(frozen=True, eq=False)
class Outcome:
    """A finished run. A second run of the same name stands beside the first, with a suffix."""

    run: Run
    computed: Computed
    suffix: str = ""

    @property
    def name(self) -> str:
        return self.run.name + self.suffix

    @property
    def result(self) -> Result:
        return self.computed.result

    @property
    def columns(self) -> dict[str, pl.Series]:
        return {name + self.suffix: values for name, values in self.computed.series.items()}

    @property
    def column(self) -> str:
        """The main one."""
        return next(iter(self.columns))

    @property
    def values(self) -> pl.Series:
        return self.computed.values

    @property
    def facts(self) -> dict[str, Any]:
        return {"exact": self.result.exact, "parameters": self.run.settings, **self.result.facts}


def check_cost(run: Run, scope: Scope) -> None:
    cost = scope.remember(("cost", run), lambda: run.algorithm.cost(scope.network, **run.settings))
    if cost.refusal:
        raise DataError(cost.refusal)


def computed(
    run: Run, scope: Scope, job: Job, given: Mapping[str, Any] | None = None, key: Hashable = None
) -> Computed:
    """Run once on this scope. `key` tells apart what is `given` beside the parameters."""

    def work() -> Computed:
        algorithm, settings = run.algorithm, run.settings
        job.begin(algorithm.title)
        started = time.perf_counter()
        if settings.get("groups"):  # another cut of the same sequence needs no rerun
            result = computed(run.but(groups=None), scope, job).result.detail.cut(
                settings["groups"]
            )
        else:
            check_cost(run, scope)
            with announcing(job):
                result = algorithm.run(scope.network, job, **settings, **(given or {}))
        series = {name: pl.Series(name, values) for name, values in result.columns.items()}
        return Computed(result, time.perf_counter() - started, series)

    return scope.remember((run, key), work)


def named(finished: Mapping[Run, Computed]) -> tuple[Outcome, ...]:
    """Give each run the first suffix under which its name and columns are free."""
    outcomes: list[Outcome] = []
    taken: set[str] = set()
    for run, done in finished.items():
        for number in count(1):
            outcome = Outcome(run, done, f"_{number}" if number > 1 else "")
            if taken.isdisjoint(names := {outcome.name, *outcome.columns}):
                break
        taken |= names
        outcomes.append(outcome)
    return tuple(outcomes)


def of_kind(outcomes: tuple[Outcome, ...], *kinds: Kind) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.run.kind in kinds]
