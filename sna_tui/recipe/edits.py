"""The analyst's decisions, each as a function from one Recipe to the next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sna_tui.algorithms.declaration import Kind
from sna_tui.recipe.model import SCORING, Recipe, assigned
from sna_tui.recipe.runs import Focus, Run

Edit = Callable[[Recipe], Recipe]

# Each kind of decision, with the part and the field of the Recipe that holds it.
_DECISIONS = {
    "verdict": ("decisions", "verdicts"),
    "note": ("decisions", "notes"),
    "community name": ("decisions", "community_names"),
    "merged into": ("shaping", "merged"),
    "excluded": ("shaping", "excluded"),
    "not a service": ("decisions", "not_services"),
}
_WITHOUT_VALUE = ("excluded", "not a service")


def deciding(kind: str, nodes: Sequence[str], value: str | None) -> Edit:
    """Record a decision on each node, or take it back when the value is empty."""
    part, field = _DECISIONS[kind]

    def edit(recipe: Recipe) -> Recipe:
        held = getattr(getattr(recipe, part), field)
        if kind not in _WITHOUT_VALUE:
            return recipe.changing(part, **{field: assigned(held, nodes, value)})
        pairs = assigned(tuple((node, kind) for node in held), nodes, value)
        return recipe.changing(part, **{field: tuple(node for node, _ in pairs)})

    return edit


def decided(recipe: Recipe) -> Iterator[tuple[str, str, str | None]]:
    """Every decision, as its node, its kind and its value."""
    for kind, (part, field) in _DECISIONS.items():
        for entry in getattr(getattr(recipe, part), field):
            yield (entry, kind, None) if kind in _WITHOUT_VALUE else (entry[0], kind, entry[1])


def together(*edits: Edit) -> Edit:
    def edit(recipe: Recipe) -> Recipe:
        for each in edits:
            recipe = each(recipe)
        return recipe

    return edit


def replacing_run(old: Run, *new: Run) -> Edit:
    def edit(recipe: Recipe) -> Recipe:
        runs = [each for run in recipe.runs for each in (new if run == old else [run])]
        partition = recipe.partition if new and new[0] not in recipe.runs else None
        return replace(recipe, runs=(), partition=partition).running(*runs)

    return edit


def focusing(focus: Focus, dropped: Sequence[Run] = ()) -> Edit:
    """The same runs are made again on the part, less those that have no meaning there."""

    def edit(recipe: Recipe) -> Recipe:
        step = replace(focus, outer_runs=recipe.runs)
        runs = tuple(run for run in recipe.runs if run not in dropped)
        partition = None if dropped else recipe.partition
        narrowed = replace(recipe, focus=(*recipe.focus, step), runs=runs, partition=partition)
        lost_its_scores = recipe.has(*SCORING) and not narrowed.has(*SCORING)
        return narrowed.having(Kind.RANKING) if lost_its_scores else narrowed

    return edit


def unfocusing(recipe: Recipe) -> Recipe:
    if not recipe.focus:
        return recipe
    runs = recipe.focus[-1].outer_runs or (Run("pagerank"),)
    partition = recipe.partition if runs == recipe.runs else None
    return replace(recipe, focus=recipe.focus[:-1], runs=runs, partition=partition)
