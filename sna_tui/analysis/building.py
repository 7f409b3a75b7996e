"""From a Recipe to a Study. Earlier work is found again, so small edits are instant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis import known
from sna_tui.analysis.focus import narrowed
from sna_tui.analysis.outcomes import Computed, check_cost, computed, named
from sna_tui.analysis.scope import Scope
from sna_tui.analysis.sources import Sources
from sna_tui.analysis.study import Study, chosen_partition
from sna_tui.errors import UsageError
from sna_tui.job import Job
from sna_tui.recipe.model import Recipe
from sna_tui.recipe.runs import Run

if TYPE_CHECKING:
    from sna_tui.algorithms.association.fit_weights import Fit


def built(recipe: Recipe, sources: Sources, job: Job) -> Study:
    scope = as_read = sources.whole(recipe, job)
    fit = _fitted(recipe, scope, sources, job) if recipe.fit_weights else None
    if fit:
        weighed = recipe.changing("shaping", weight_map=tuple(fit.weight_map.items()))
        scope = sources.whole(weighed, job)
    focus_notes = []
    for focus in recipe.focus:
        scope, notes = narrowed(scope, focus, recipe, sources, job)
        focus_notes += notes

    # Costs and lists are checked before any run, so that a hopeless job fails at once.
    for run in recipe.runs:
        check_cost(run, scope)
    lists: dict[str, known.Matched] = {}
    given: dict[Kind, tuple[dict[str, object], object]] = {}
    if recipe.has(Kind.WATCHLIST):
        found = lists["watchlist"] = known.watchlist(recipe, scope, sources)
        given[Kind.WATCHLIST] = {"listed": found.nodes}, found
    if recipe.has(Kind.LABELS):
        lists["labels"], groups = known.labels(recipe, scope, sources)
        given[Kind.LABELS] = {"known": groups}, groups
    if recipe.lists.golden:
        lists["golden"] = _golden(recipe, scope, sources)

    finished: dict[Run, Computed] = {
        run: computed(run, scope, job, *given.get(run.kind, ({}, None)))
        for run in recipe.runs
        if not run.algorithm.needs_partition
    }
    partition = chosen_partition(named(finished), recipe.partition)
    for run in recipe.runs:
        if run.algorithm.needs_partition:
            if partition is None:
                raise UsageError(f"{run.name} needs a partition. Keep one, or remove {run.name}.")
            communities = {"communities": partition.values.to_numpy()}
            finished[run] = computed(run, scope, job, communities, partition.run)
    outcomes = named({run: finished[run] for run in recipe.runs})
    return Study(recipe, scope, as_read, outcomes, lists, fit, tuple(focus_notes))


def _golden(recipe: Recipe, scope: Scope, sources: Sources) -> known.Matched:
    entries = known.ids_in(recipe.lists.golden, recipe, scope, sources)
    return known.matched("Known leaders", scope, entries, may_be_absent=bool(scope.outer))


def _fitted(recipe: Recipe, scope: Scope, sources: Sources, job: Job) -> Fit:
    from sna_tui.algorithms.association.fit_weights import fit_weights

    watching = recipe.has(Kind.WATCHLIST)
    if not (watching or recipe.lists.golden):
        raise UsageError("--fit-weights needs something to fit to: --watchlist or --golden.")
    if not scope.dataset.has_words or recipe.shaping.unweighted:
        raise UsageError(
            "--fit-weights chooses numbers for strength words such as Low and High, and this "
            "network's weights do not come from words. Leave it out, or name --weight."
        )
    found = (known.watchlist if watching else _golden)(recipe, scope, sources)

    def work() -> Fit:
        job.begin("Fitting the weights")
        return fit_weights(
            scope.network,
            scope.dataset.word_counts(job),
            dict(recipe.shaping.weight_map),
            job,
            listed=found.nodes if watching else None,
            golden=None if watching else found.nodes,
            seed=0,
        )

    return scope.remember(("fit", found), work)
