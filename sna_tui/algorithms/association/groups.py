"""What every group method shares: hide folds of the labels, score, and fill the columns."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import psutil

from sna_tui import threads
from sna_tui.algorithms.arrays import ratio
from sna_tui.algorithms.association import coverage, validation
from sna_tui.algorithms.association.diffusion import Diffusion, row_shares, steps_until
from sna_tui.algorithms.association.pooling import best_weights, pooled
from sna_tui.algorithms.declaration import KnownGroups, Result
from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.text import counted

MOST_GROUPS = 1000
_FILLED = 0.85

Opinions = Callable[[int, Array], Sequence[Array]]
"""Given a lesson and the shares of its spread labels: values for every node and group."""


def spreading_steps(damping: float) -> int:
    return int(np.clip(steps_until(0.02, damping), 20, 200))


def refuse_unusable(network: Network, known: KnownGroups) -> None:
    groups = len(known.names)
    if not groups or not len(known.nodes):
        raise DataError("No node of this network has a label. Give rows of node,label.")
    if groups > MOST_GROUPS:
        raise DataError(
            f"The labels name {groups:,} groups, and at most {MOST_GROUPS:,} can be scored. "
            "Check that the column holds groups and not names, or keep the groups of interest."
        )
    needed = network.node_count * groups * (56 + 24 * min(threads.count(), validation.FOLDS))
    if needed > psutil.virtual_memory().available:
        raise DataError(
            f"Scoring {counted(network.node_count, 'node')} for {counted(groups, 'group')} needs "
            f"about {needed / 1e9:.1f} GB, more than is free. Keep only the groups of interest."
        )


@dataclass(frozen=True)
class _HeldOut:
    """How each labelled node fared while its fold was hidden."""

    opinions: Array
    """By opinion, labelled node and group."""
    places: Array
    """Its place among the unlabelled nodes by closeness to each group; infinite if not reached."""
    overall_places: Array
    """The same by closeness to all the labels together."""


class GroupScorer:
    """A method learns once in each lesson: without each fold, and last from all the labels."""

    def __init__(
        self, network: Network, job: Job, known: KnownGroups, damping: float, seed: int
    ) -> None:
        refuse_unusable(network, known)
        self.network, self.job, self.known, self.damping = network, job, known, damping
        self.diffusion = Diffusion(network)
        self._unlabelled = np.setdiff1d(np.arange(network.node_count), known.nodes)
        self._sizes = known.membership.sum(axis=0)
        rarest_group = (known.membership / np.maximum(self._sizes, 1)).argmax(axis=1)
        folds = validation.deal_folds(rarest_group, seed)
        self._hidden = [folds == fold for fold in np.unique(folds) if len(folds) > 1]
        self.lessons = [*(~hidden for hidden in self._hidden), np.ones(len(folds), bool)]
        """Each marks the labelled nodes that may be learnt from."""

    def taught(self, lesson: int) -> KnownGroups:
        known, shown = self.known, self.lessons[lesson]
        return KnownGroups(known.names, known.nodes[shown], known.membership[shown])

    def result(self, opinions: Opinions, start: dict[str, float], detail: Any = None) -> Result:
        """Score with the named opinions, whose weights begin at `start`."""
        known, job = self.known, self.job
        job.begin("Scoring the groups")
        held, spread, final = self._learn(opinions, len(start))
        reached = np.isfinite(held.places.min(axis=1))
        # Hiding a group's only member leaves nothing to learn the group from.
        shared = np.any(known.membership[:, self._sizes > 1], axis=1)
        fair = reached & shared
        reach = self._reach(held, fair, spread)

        def weights_from(rows: Array) -> Array:
            first = np.array(list(start.values()))
            return best_weights(held.opinions[:, rows], known.membership[rows], first)

        held_scores = np.zeros(known.membership.shape)
        for hidden in self._hidden:
            weights = weights_from(fair & ~hidden)
            held_scores[hidden] = pooled(held.opinions[:, hidden], weights, job)
        held_scores *= np.isfinite(held.places) if reach is None else held.places <= reach
        weights = weights_from(fair)
        guess = None
        if reach is None and coverage.cut_off_is_usual(reached[shared], np.any(spread, axis=1)):
            guess = int(self._sizes.argmax())
            held_scores[~reached, guess] = 1

        scores, close = self._scores(pooled(final, weights, job), spread, reach)
        left_over = ~close.any(axis=1)
        if guess is not None:
            close[left_over, guess] = True
        facts: dict[str, Any] = {
            "groups": len(known.names),
            "labelled": len(known.nodes),
            **self._quality(held_scores),
            "covers_network": reach is None,
            "close_to_none": int(left_over.sum()) if guess is None else 0,
            "given_largest_group": 0 if guess is None else int(left_over.sum()),
        }
        if len(start) > 1:
            facts["blend"] = dict(zip(start, weights.tolist(), strict=True))
        job.step()
        columns = _columns(known, scores, close)
        return Result(columns, facts, notes=_notes(facts, self._sizes), detail=detail)

    def _spread(self, taught: KnownGroups) -> Array:
        sources = np.zeros((self.network.node_count, len(taught.names)), np.float32)
        sources[taught.nodes] = taught.membership
        return self.diffusion.spread(sources, self.damping, spreading_steps(self.damping), self.job)

    def _learn(self, opinions: Opinions, count: int) -> tuple[_HeldOut, Array, Sequence[Array]]:
        """How the hidden nodes fared, then the spread and the opinions from all the labels."""
        known = self.known
        held = _HeldOut(
            np.ones((count, *known.membership.shape), np.float32),
            np.full(known.membership.shape, np.inf, np.float32),
            np.full(len(known.nodes), np.inf),
        )

        def places(spread: Array, nodes: Array) -> Array:
            self.job.step()
            closeness = spread * self.diffusion.inverse_root
            found = validation.places_among(closeness[nodes], closeness[self._unlabelled])
            return np.where(closeness[nodes] > 0, found, np.inf)

        def learn(lesson: int) -> tuple[Array, Sequence[Array]]:
            hidden, spread = ~self.lessons[lesson], self._spread(self.taught(lesson))
            found = opinions(lesson, row_shares(spread))
            if len(nodes := known.nodes[hidden]):
                held.opinions[:, hidden] = [opinion[nodes] for opinion in found]
                held.places[hidden] = np.column_stack([places(one, nodes) for one in spread.T])
                held.overall_places[hidden] = places(spread.sum(axis=1), nodes)
            return spread, found

        (last,) = deque(self.job.map(learn, range(len(self.lessons))), maxlen=1)
        return held, *last

    def _reach(self, held: _HeldOut, fair: Array, spread: Array) -> Array | None:
        """How many unlabelled nodes each group takes in; None when the groups cover them all."""
        known, rivals = self.known, len(self._unlabelled)
        several = len(known.names) > 1
        if not rivals or (several and coverage.samples_everyone(held.overall_places[fair], rivals)):
            return None
        ties, strength = self.network.undirected, self.diffusion.root**2
        taken = np.zeros(self.network.node_count, bool)
        taken[known.nodes] = True
        reach = []
        for group, inside in enumerate(known.membership.T):
            self.job.step()
            ranked, places = self._ranked(spread[:, group])[0], held.places[inside, group]
            members, found = known.nodes[inside], places[np.isfinite(places)]
            reach.append(coverage.reach(ties, strength, members, ranked, found))
            taken[ranked[: reach[-1]]] = True
        # What little is left between groups that fill the network is their fringe.
        filled = taken.sum() >= _FILLED * (taken | np.any(spread, axis=1)).sum()
        return None if several and filled else np.array(reach)

    def _ranked(self, spread: Array) -> tuple[Array, Array]:
        """The unlabelled nodes that a label reaches, closest first, and every node's closeness."""
        closeness = spread * self.diffusion.inverse_root
        reached = self._unlabelled[closeness[self._unlabelled] > 0]
        return reached[np.argsort(-closeness[reached], kind="stable")], closeness

    def _scores(self, shares: Array, spread: Array, reach: Array | None) -> tuple[Array, Array]:
        """Every node's score for every group, and whether it is close enough to be given it."""
        known, close = self.known, spread > 0
        scores = row_shares(shares * close)
        for group, size in enumerate(() if reach is None else reach):
            self.job.step()
            ranked, closeness = self._ranked(spread[:, group])
            edge = closeness[ranked[size - 1]] if size else closeness.max()
            close[:, group] &= closeness >= edge
            # A share alone would put a stranger on top when the other groups are further still.
            scores[:, group] *= ratio(closeness, closeness + edge)
        close[known.nodes] = known.membership
        alone = self.diffusion.root[known.nodes] == 0
        scores[known.nodes[alone]] = row_shares(known.membership[alone].astype(float))
        return scores, close

    def _quality(self, held_scores: Array) -> dict[str, Any]:
        truth = self.known.membership
        if self._sizes.max() < 2:
            return {"micro_f1": None, "macro_f1": None, "confusion": None}
        chosen = validation.best_groups(held_scores, truth)
        largest = validation.best_groups(np.broadcast_to(self._sizes, truth.shape), truth)
        micro, macro = validation.f1_scores(chosen, truth)
        return {
            "micro_f1": micro,
            "macro_f1": macro,
            "micro_f1_of_largest_group": validation.f1_scores(largest, truth)[0],
            "confusion": validation.confusion(chosen, truth, self.known.names),
        }


def _columns(known: KnownGroups, scores: Array, close: Array) -> dict[str, Any]:
    names = pl.Series(known.names, dtype=pl.String)
    best = names.gather(np.where(close, scores, -1).argmax(axis=1))
    rows, groups = np.nonzero(known.membership)
    labels = pl.DataFrame({"node": known.nodes[rows], "name": names.gather(groups)})
    labels = labels.group_by("node", maintain_order=True).agg(pl.col("name").str.join("|"))
    blank = pl.Series(dtype=pl.String).extend_constant(None, len(scores))
    return {
        **{f"A_{name}": scores[:, g].copy() for g, name in enumerate(known.names)},
        "predicted": best.zip_with(pl.Series(np.any(close, axis=1)), blank).rename("predicted"),
        "label": blank.scatter(labels["node"], labels["name"]).rename("label"),
    }


def _notes(facts: dict[str, Any], sizes: Array) -> tuple[str, ...]:
    notes = []
    if facts["micro_f1"] is None:
        notes.append(
            "No group has two labelled members, so none could be hidden to check the result. "
            "Label more nodes to learn how far to trust it."
        )
    elif len(sizes) == 1:
        notes.append(
            "There is one group, so its score is closeness alone. Self-check: "
            f"{facts['micro_f1']:.0%} of its members were found again while hidden."
        )
    else:
        notes.append(
            f"Self-check on hidden labels: micro-F1 {facts['micro_f1']:.3f}, macro-F1 "
            f"{facts['macro_f1']:.3f}. Always naming the largest group would give micro-F1 "
            f"{facts['micro_f1_of_largest_group']:.3f}."
        )
        if lone := int(np.count_nonzero(sizes == 1)):
            notes.append(
                f"The check cannot find a group's only labelled member again, which lowers F1 "
                f"here ({counted(lone, 'group')})."
            )
    if facts["close_to_none"]:
        cause = (
            "no label reaches them"
            if facts["covers_network"]
            else "the groups cover only a part of the network"
        )
        notes.append(f"Close to no group: {counted(facts['close_to_none'], 'node')}, as {cause}.")
    if facts["given_largest_group"]:
        notes.append(
            f"No label reaches {counted(facts['given_largest_group'], 'node')}. Many labelled "
            "nodes are cut off too, so these get the largest group as a guess, with scores of 0."
        )
    return tuple(notes)
