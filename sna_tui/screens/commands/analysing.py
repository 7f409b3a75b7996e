"""The menus of algorithms, and the focus on a part."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from sna_tui import samples
from sna_tui.algorithms.catalogue import ALGORITHMS
from sna_tui.algorithms.declaration import Algorithm, Kind, Parameter
from sna_tui.recipe.model import Recipe
from sna_tui.recipe.runs import FOCUS_FORMS, Focus, Run
from sna_tui.screens.commands.registry import Group, at_the_top, in_table, table_of
from sna_tui.screens.picker import file_menu
from sna_tui.text import counted, duration
from sna_tui.widgets.form import SWITCH, Field, Form, Values
from sna_tui.widgets.menu import Entry, Menu, among

if TYPE_CHECKING:
    from sna_tui.screens.workspace import Workspace

command = Group("Analysing").command


@command("r", "Rank the nodes: who leads?", "Rank", at_the_top)
async def rank(space: Workspace) -> None:
    golden = Entry(
        "Known leaders", partial(_ask_golden, space), "", "How many does each ranking find?"
    )
    await _menu(space, "Rankings", [Kind.RANKING], golden)


@command("c", "Find communities or cliques: which groups exist?", "Groups", at_the_top)
async def communities(space: Workspace) -> None:
    await _menu(space, "Community methods", [Kind.PARTITION, Kind.CLIQUES])


@command("a", "Score association: who is close to known nodes?", "Associate", at_the_top)
async def associate(space: Workspace) -> None:
    fit = partial(space.change, "fitting the weights", partial(replace, fit_weights=True))
    about = "Which Low, Medium and High values best find the known nodes?"
    entry = Entry("Fit the weights", partial(fit, partial(space.go, "Results")), "", about)
    extra = [entry] * space.study.scope.dataset.has_words
    await _menu(space, "Association", [Kind.WATCHLIST, Kind.LABELS], *extra)


async def _menu(space: Workspace, title: str, kinds: list[Kind], *extra: Entry) -> None:
    entries = [
        Entry(
            each.title,
            partial(_chosen, space, each),
            _cost(space, Run(each.name)),
            each.question,
            each.name,
        )
        for each in ALGORITHMS
        if each.kind in kinds
    ]
    hint = f"Type to search all {len(entries) + len(extra)}"
    await Menu(title, search=among([*entries, *extra]), hint=hint).open(space.app)


def _cost(space: Workspace, run: Run) -> str:
    cost = run.algorithm.cost(space.study.network, **run.settings)
    if cost.refusal:
        return "too costly: focus (F) first"
    return duration(cost.seconds) + ", as an estimate" * cost.sampled


async def _chosen(space: Workspace, algorithm: Algorithm) -> None:
    if algorithm.kind in (Kind.WATCHLIST, Kind.LABELS):
        await _ask_list(space, algorithm)
    else:
        await _ask_parameters(space, algorithm, {})


async def _ask_list(space: Workspace, algorithm: Algorithm) -> None:
    """The file to score against, or nodes that are at hand."""
    study, marked = space.study, space.marked_nodes
    watching = algorithm.kind is Kind.WATCHLIST
    file, entries = ("watchlist", "watched") if watching else ("labels", "labelled")
    offers: dict[str, tuple[str, dict[str, Any]]] = {}
    if watching and marked:
        offers["the marked nodes"] = counted(len(marked), "node"), {file: None, entries: marked}
    if file in study.lists:
        offers["the list in use"] = counted(len(study.lists[file].nodes), "node"), {}
    escalated = tuple(node for node, v in study.recipe.decisions.verdicts if v == "escalated")
    if watching and escalated:
        offers["the escalated nodes"] = (
            counted(len(escalated), "node"),
            {file: None, entries: escalated},
        )
    if study.recipe.inputs[0].path == samples.DEMO:
        sample = samples.DEMO_WATCHLIST if watching else samples.DEMO_LABELS
        offers[sample] = "the demo's own", {file: sample, entries: ()}
    for name in [] if watching else study.scope.attributes.columns:
        offers[name] = "node attribute", {file: name, entries: ()}

    async def chosen(path: str) -> None:
        if path not in offers:
            space.session.reread(path)
        await _ask_parameters(
            space, algorithm, offers.get(path, ("", {file: path, entries: ()}))[1]
        )

    title = "The watchlist: one ID a line" if watching else "The labels: rows of node,label"
    await file_menu(title, chosen, {name: about for name, (about, _) in offers.items()}).open(
        space.app
    )


async def _ask_golden(space: Workspace) -> None:
    async def chosen(path: str) -> None:
        space.session.reread(path)
        edit = partial(Recipe.changing, part="lists", golden=path)
        await space.change("known leaders", edit, partial(space.go, "Results"))

    await file_menu("The known leaders: one ID a line", chosen, {}).open(space.app)


async def _ask_parameters(space: Workspace, algorithm: Algorithm, lists: dict[str, Any]) -> None:
    async def start(run: Run) -> None:
        def edit(recipe: Recipe) -> Recipe:
            return recipe.changing("lists", **lists).running(run)

        keys_before = space.keys_pressed

        async def show() -> None:
            # If the analyst has gone on meanwhile, their next key is meant for what they see.
            if space.keys_pressed == keys_before:
                await space.show_result(run)
            space.say(f"{algorithm.title} is done. Results (5) leads to it and its facts.")

        await space.change(algorithm.name, edit, show)

    def read(values: Values) -> Run:
        return Run.of(algorithm.name, values)

    def forecast(values: Values) -> str:
        run = read(values)
        return (
            algorithm.cost(space.study.network, **run.settings).refusal
            or f"Takes {_cost(space, run)}."
        )

    if not algorithm.parameters:
        await start(Run(algorithm.name))
        return
    fields = [_field(parameter) for parameter in algorithm.parameters]
    await Form(
        algorithm.title, fields, read, start, verb="run", below=forecast, foot_height=5
    ).open(space.app)


def _field(parameter: Parameter) -> Field:
    label, default = parameter.name.replace("_", " ").capitalize(), parameter.default
    if parameter.type is bool:
        return Field(parameter.name, label, SWITCH[bool(default)], parameter.help, SWITCH)
    value = "" if default is None else str(default)
    return Field(parameter.name, label, value, parameter.help, parameter.choices, "automatic")


@command(
    "F",
    "Focus on this community, the marked nodes, or another part",
    "Focus",
    in_table("communities"),
)
async def focus(space: Workspace) -> None:
    async def narrow(part: Focus) -> None:
        async def show() -> None:
            await space.go("Nodes")
            space.say("Every run is now on this part alone. Esc returns.")

        await space.work(f"focusing on {part.brief}", partial(space.session.focus, part), show)

    async def ask(start: str) -> None:
        field = Field("part", "Part", start, f"{FOCUS_FORMS}.")
        await Form("Focus", [field], read, narrow, verb="focus").open(space.app)

    def read(values: Values) -> Focus:
        return Focus.parse(values["part"].strip())

    view, partition, table = space.view, space.study.partition, table_of(space)
    chosen = table.communities or table.base.communities if table else ()
    if space.marked_nodes and not (table and table.communities):
        await narrow(Focus("nodes", space.marked_nodes))
        return
    if chosen and partition:
        await narrow(Focus(str(partition.run), tuple(map(str, chosen))))
        return
    entries = []
    if node := view.node:
        for hops in (1, 2, 3):
            part = Focus(f"{hops}-hops", (node,))
            entries.append(Entry(f"Within {counted(hops, 'hop')} of {node}", partial(narrow, part)))
        if partition:
            number = partition.values[int(space.study.scope.found([node])[0])]
            part = Focus(str(partition.run), (str(number),))
            entries.append(Entry(f"Its community, {number}", partial(narrow, part)))
    entries.append(Entry("The largest component", partial(narrow, Focus("largest"))))
    entries.append(Entry("A k-core, or another part…", partial(ask, "core=3")))
    await Menu("Focus on", entries).open(space.app)
