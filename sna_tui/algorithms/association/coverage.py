"""How far each group reaches, so that a node can be close to none.

The evidence is where hidden members stood among the unlabelled nodes. When the labels sample the
whole network they stand anywhere; when they mark a few small groups they crowd the top.
"""

import numpy as np
from scipy.sparse import csr_array

from sna_tui.algorithms.arrays import ratio
from sna_tui.network import Array, row_numbers

_FEWEST_TO_TEST = 10
_FEWEST_TO_MEASURE = 3
# The furthest that a group may reach for each known member, when too few can be hidden.
_UNMEASURED_REACH = 200
# A stretch of the network is uncovered when hidden members are this much rarer there than chance.
_RARITY = 8
_CHANCE = 0.001


def samples_everyone(places: Array, rivals: int) -> bool:
    """Whether hidden members turn up even among the nodes that are furthest from all labels."""
    from scipy.special import bdtr

    if len(places) < _FEWEST_TO_TEST:
        return False
    beyond = np.sort(1 - places / (rivals + 1))
    strays = np.arange(len(places))
    empty = beyond > np.maximum(_RARITY * strays / len(places), 0.1)
    return not (empty & (bdtr(strays, len(places), beyond) < _CHANCE)).any()


def cut_off_is_usual(hidden_reached: Array, all_reached: Array) -> bool:
    """Whether the few nodes that no label reaches are about as common among labelled nodes.

    Then being cut off says nothing about belonging, and the largest group is the best guess.
    """
    if np.count_nonzero(~hidden_reached) < _FEWEST_TO_TEST:
        return False
    return bool(np.mean(~all_reached) <= min(0.1, 3 * np.mean(~hidden_reached)))


def reach(ties: csr_array, strength: Array, members: Array, ranked: Array, places: Array) -> int:
    """How many of the ranked nodes a group takes in, given its hidden members' places.

    Those places give the size roughly. Near it, the cut goes where the least weight crosses
    (a sweep cut: Andersen, Chung and Lang 2006).
    """
    if len(places) >= _FEWEST_TO_MEASURE:
        size, spare = _rough_size(places), 1 + 4 / len(places)
        fewest, most = int(size / spare), int(size * spare**2) + 1
    else:
        fewest, most = 0, _UNMEASURED_REACH * len(members)
    swept = np.concatenate([members, ranked[:most]])
    among = ties[swept][:, swept]
    inside = np.bincount(np.maximum(row_numbers(among), among.indices), among.data, len(swept))
    volume = strength[swept].cumsum()
    crossing = volume - inside.cumsum()
    by_chance = volume * (1 - volume / strength.sum()) if volume[-1] else volume
    leak = np.where(by_chance > 1e-9 * volume, ratio(crossing, by_chance), np.inf)
    fewest = min(fewest, len(ranked))
    return fewest + int(leak[len(members) - 1 + fewest :].argmin())


def _rough_size(places: Array) -> float:
    """The cut that takes in most members for its size, so that one stray cannot widen it.

    Lee and Liu (2003) maximise recall² / size. The fourth power leans toward recall, which a
    handful of members would otherwise give up by luck.
    """
    ordered = np.sort(places)
    found = np.arange(1.0, len(ordered) + 1)
    return float(ordered[np.where(2 * found > len(ordered), found**4 / ordered, 0).argmax()])
