"""A node's contacts, one step at a time, and the network's shape as a whole."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from sna_tui.analysis.outcomes import computed
from sna_tui.analysis.rows import holding, selected
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables import nodes
from sna_tui.job import Job
from sna_tui.network import Array, Network, neighbours
from sna_tui.recipe.runs import Run
from sna_tui.recipe.selection import Selection


@dataclass(frozen=True)
class Tie:
    node: int
    weight: float
    outward: bool
    inward: bool


def contact_count(network: Network, node: int) -> int:
    return len(neighbours(network.undirected, node))


def ties(network: Network, node: int, count: int) -> list[Tie]:
    """The node's strongest contacts, with both directions added."""
    view = network.undirected
    contacts, weights = neighbours(view, node), view.data[view.indptr[node] : view.indptr[node + 1]]
    page = np.argsort(-weights, kind="stable")[:count]
    ways = (
        np.isin(contacts[page], neighbours(v, node)) for v in (network.outgoing, network.incoming)
    )
    columns = (contacts[page], weights[page], *ways)
    return [Tie(*values) for values in zip(*(column.tolist() for column in columns), strict=True)]


def layers_between(network: Network, a: int, b: int) -> str:
    """The layers in which two nodes are linked, either way."""
    names: set[str] = set()
    for source, target in ((a, b), (b, a)):
        first, last = np.searchsorted(network.sources, np.array([source, source + 1], np.int32))
        for place in np.flatnonzero(network.targets[first:last] == target):
            names.update(network.edges["layers"][int(first + place)].split("|"))
    return "|".join(sorted(names))


def nodes_like(study: Study, text: str, most: int) -> list[int]:
    """The nodes with this text in their ID or name: an exact ID first, then by score."""
    everyone = nodes.nodes(study, Selection(), Job())
    found = holding(everyone, text, everyone.frame.columns[: 1 + (study.names is not None)])
    best = selected(replace(everyone, keep=found, uncounted=None), Selection(top=most))
    exact = [number for number in study.scope.numbers([text]).tolist() if number >= 0]
    return list(dict.fromkeys([*exact, *best.tolist()]))


def places_gained(study: Study, before: Study, column: str, now: Array) -> list[int | None]:
    """How many places these nodes have risen by a score; None for one that is new."""
    then = before.network.numbers(study.network.ids.gather(now))
    gained = before.ranks(column, then) - study.ranks(column, now)
    return [
        places if node >= 0 else None for places, node in zip(gained.tolist(), then, strict=True)
    ]


@dataclass(frozen=True)
class Shape:
    components: int
    largest_component: int
    reciprocity: float | None
    """The share of links that are returned; None when undirected."""
    degrees: pl.Series


def shape(study: Study, job: Job) -> Shape:
    def work() -> Shape:
        network = study.network
        components = computed(Run("components"), study.scope, job).values
        degrees = np.diff(network.contacts.indptr)
        links, pairs = network.edge_count - network.loop_count, int(degrees.sum()) // 2
        returned = 2 * (links - pairs) / links if network.directed and links else None
        return Shape(
            components.n_unique(), int((components == 1).sum()), returned, pl.Series(degrees)
        )

    return study.scope.remember("shape", work)
