"""Every algorithm, in the order of the menus."""

from sna_tui.algorithms import (
    association,
    betweenness,
    bridging,
    cliques,
    closeness,
    components,
    core_leaders,
    coreness,
    degree,
    eigenvector,
    girvan_newman,
    harmonic,
    hits,
    label_propagation,
    leaderrank,
    leiden,
    louvain,
    pagerank,
    python_louvain,
    reciprocity,
    smith_pittman,
    strength,
    strong_components,
    triangles,
)
from sna_tui.algorithms.declaration import Algorithm
from sna_tui.errors import UsageError
from sna_tui.text import suggestion

ALGORITHMS: tuple[Algorithm, ...] = (
    pagerank.ALGORITHM,
    leaderrank.ALGORITHM,
    degree.ALGORITHM,
    strength.ALGORITHM,
    hits.ALGORITHM,
    eigenvector.ALGORITHM,
    betweenness.ALGORITHM,
    closeness.ALGORITHM,
    harmonic.ALGORITHM,
    coreness.ALGORITHM,
    triangles.ALGORITHM,
    core_leaders.ALGORITHM,
    reciprocity.ALGORITHM,
    bridging.ALGORITHM,
    leiden.ALGORITHM,
    louvain.ALGORITHM,
    label_propagation.ALGORITHM,
    components.ALGORITHM,
    strong_components.ALGORITHM,
    cliques.ALGORITHM,
    girvan_newman.ALGORITHM,
    smith_pittman.ALGORITHM,
    python_louvain.ALGORITHM,
    *association.ALGORITHMS,
)

_BY_NAME = {algorithm.name: algorithm for algorithm in ALGORITHMS}


def find(name: str) -> Algorithm:
    """By its name in any letter case, with hyphens or underscores."""
    plain = name.strip().lower().replace("_", "-")
    if plain not in _BY_NAME:
        raise UsageError(f"There is no algorithm {name!r}. {suggestion(plain, _BY_NAME)}")
    return _BY_NAME[plain]
