"""Every algorithm, in the order of the menus."""

from sna_tui.algorithms import (
    components,
    degree,
    leaderrank,
    leiden,
    louvain,
    pagerank,
    strength,
    strong_components,
)
from sna_tui.algorithms.declaration import Algorithm
from sna_tui.errors import UsageError
from sna_tui.text import suggestion

ALGORITHMS: tuple[Algorithm, ...] = (
    pagerank.ALGORITHM,
    leaderrank.ALGORITHM,
    degree.ALGORITHM,
    strength.ALGORITHM,
    leiden.ALGORITHM,
    louvain.ALGORITHM,
    components.ALGORITHM,
    strong_components.ALGORITHM,
)

_BY_NAME = {algorithm.name: algorithm for algorithm in ALGORITHMS}


def find(name: str) -> Algorithm:
    """By its name in any letter case, with hyphens or underscores."""
    plain = name.strip().lower().replace("_", "-")
    if plain not in _BY_NAME:
        raise UsageError(f"There is no algorithm {name!r}. {suggestion(plain, _BY_NAME)}")
    return _BY_NAME[plain]
