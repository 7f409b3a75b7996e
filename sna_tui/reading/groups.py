"""Two-mode data: everyone who shares a group is linked, by the number of groups shared."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from sna_tui.errors import DataError
from sna_tui.network import Array
from sna_tui.reading import limits
from sna_tui.reading.pairs import ALWAYS, FIRST, LAST, NEVER, SOURCE, TARGET, Batch, batch_of

_PAIRS_A_BATCH = 1_000_000


def large_groups(memberships: Batch, most: int | None, ids: pl.Series, name: str) -> Array:
    """The groups to drop. Memberships have the group as source and the member as target."""
    sizes = np.bincount(memberships[SOURCE], minlength=1)
    large = np.flatnonzero(sizes > (limits.GROUP_MEMBERS if most is None else most))
    if most is None and len(large):
        size = int(sizes.max())
        raise DataError(
            f'In {name}, the group "{ids[int(sizes.argmax())]}" has {size:,} members, which would '
            f"make {size * (size - 1) // 2:,} pairs. The limit is {limits.GROUP_MEMBERS:,} "
            "members. Give --max-group N to drop and count the groups with more than N members; "
            f"--max-group {size} keeps them all."
        )
    sizes[large] = 0
    # The members of one group are certainly distinct pairs.
    limits.check_memory(int(sizes.max()) ** 2 // 2, len(ids))
    return large


def co_members(memberships: Batch, layer: int | None) -> Iterator[Batch]:
    """One link for each two members of each group. Memberships are sorted by group."""
    groups, members = memberships[SOURCE], memberships[TARGET]
    later = np.searchsorted(groups, groups, "right") - np.arange(len(groups)) - 1
    ends = np.cumsum(later)
    start = 0
    while start < len(groups):
        stop = max(int(np.searchsorted(ends, ends[start] + _PAIRS_A_BATCH)), start + 1)
        counts = later[start:stop]
        ones = np.repeat(np.arange(start, stop), counts)
        others = ones + 1 + np.arange(len(ones)) - np.repeat(np.cumsum(counts) - counts, counts)
        batch = batch_of(members[ones], members[others], None, None, layer)
        if FIRST in memberships:
            # Two members meet once both have appeared, and part when either last does.
            met = np.maximum(memberships[FIRST][ones], memberships[FIRST][others])
            parted = np.maximum(met, np.minimum(memberships[LAST][ones], memberships[LAST][others]))
            batch[FIRST], batch[LAST] = met, np.where(met == ALWAYS, NEVER, parted)
        yield batch
        start = stop
