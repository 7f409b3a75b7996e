"""How far a seeded method's communities depend on its seed."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sna_tui.algorithms.comparison import overlaps
from sna_tui.algorithms.declaration import Result
from sna_tui.job import Job
from sna_tui.network import Array


def with_stability(find: Callable[[int], Result], seed: int, further: int, job: Job) -> Result:
    """The result for `seed`, with the share of `further` seeds in which each node stays.

    A node stays if it is in the group that takes most members of its community.
    """
    result = find(seed)
    if not further:
        return result
    ((column, communities),) = result.columns.items()
    stays = np.zeros(len(communities))
    for tried in range(1, further + 1):
        job.step(tried / (further + 1))
        stays += _with_most(communities, find(seed + tried).columns[column])
    stays /= further
    return replace(
        result,
        columns={column: communities, "S" + column[1:]: stays},
        facts={**result.facts, "mean_stability": float(stays.mean()) if len(stays) else 1.0},
    )


def _with_most(communities: Array, other: Array) -> Array:
    own, theirs, _ = overlaps(communities, other)
    # Every community from 1 up occurs, and its largest overlap comes first.
    heirs = theirs[np.unique(own, return_index=True)[1]]
    return heirs[communities - 1] == other
