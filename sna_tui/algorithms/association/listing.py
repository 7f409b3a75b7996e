"""What both watchlist methods share: the columns beside the score, and the self-check."""

from typing import Any

import numpy as np
import polars as pl

from sna_tui.algorithms.association.paths import hops_from
from sna_tui.errors import DataError
from sna_tui.network import Array, Network
from sna_tui.text import counted

_TOP = 100


def listed_mask(network: Network, listed: Array) -> Array:
    if not len(listed):
        raise DataError("No node of this network is on the watchlist. List at least one.")
    mask = np.zeros(network.node_count, bool)
    mask[listed] = True
    return mask


def watchlist_columns(network: Network, listed: Array, scores: Array) -> dict[str, Any]:
    hops = pl.Series("hops", hops_from(network, listed))
    return {
        "A_watchlist": scores,
        "listed": listed_mask(network, listed),
        "hops": hops.cast(pl.Int64, strict=False),
        "listed_contacts": np.bincount(network.contacts[listed].indices, minlength=len(scores)),
    }


def self_check(places: Array, rivals: int) -> tuple[dict[str, Any] | None, str]:
    """Facts and a note on the places that hidden listed nodes took among the unlisted ones."""
    if not rivals:
        return None, "Every node is listed, so none is left to rank."
    if not len(places):
        return None, "No self-check: it needs at least two listed nodes, so that one can be hidden."
    ranks = rivals + 1
    top = min(_TOP, -(-ranks // 10))
    median, by_chance = float(np.median(places)), (ranks + 1) / 2
    in_top, in_top_by_chance = int(np.count_nonzero(places <= top)), len(places) * top / ranks
    auc = float((ranks - places.mean()) / rivals)
    # By chance, -log(place / ranks) has mean 1 and variance 1. Unlike the mean place, it gives
    # credit when only a part of the list is found, but found at the very top.
    surprise = -np.log(places / (ranks + 1)).mean()
    better = bool(surprise > 1 + 2.5 / len(places) ** 0.5)
    facts = {
        "hidden": len(places),
        "ranked": ranks,
        "median_rank": median,
        "median_rank_by_chance": by_chance,
        "top": top,
        "in_top": in_top,
        "in_top_by_chance": in_top_by_chance,
        "auc": auc,
        "better_than_chance": better,
    }
    note = (
        f"Self-check: hidden in turn, the {counted(len(places), 'listed node')} had a median rank "
        f"of {median:,.0f} in {ranks:,} (chance: {by_chance:,.0f}), and {in_top:,} reached the top "
        f"{top} (chance: {in_top_by_chance:.2g})."
    )
    warning = " That is not clearly better than chance, so take these scores as weak leads."
    return facts, note if better else note + warning
