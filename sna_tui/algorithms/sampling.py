"""When a path measure is estimated from a sample of sources, and from which."""

from dataclasses import dataclass

import numpy as np

from sna_tui.algorithms.arrays import running_total
from sna_tui.algorithms.declaration import Cost, Result
from sna_tui.algorithms.shape import component_sizes
from sna_tui.network import Array, Network
from sna_tui.text import duration

_LONGEST_EXACT_SECONDS = 60
_SAMPLE_SECONDS = 10
_FEWEST = 512
_FEWEST_IN_COMPONENT = 32


@dataclass(frozen=True)
class Plan:
    samples: int | None
    """None for an exact run."""
    seconds: float
    exact_seconds: float

    @property
    def cost(self) -> Cost:
        return Cost(self.seconds, sampled=self.samples is not None)

    def result(self, column: str, scores: Array, estimated: bool) -> Result:
        if not estimated:
            return Result({column: scores})
        note = (
            f"{column} is an estimate from a sample of {self.samples:,} nodes. "
            f"Exact scores (--exact) take {duration(self.exact_seconds)}."
        )
        return Result({column: scores}, {"samples": self.samples}, exact=False, notes=(note,))


def plan(
    network: Network,
    rates: tuple[float, float],
    exact: bool,
    samples: int | None,
    quickly: bool,
    sample_overhead: float = 1,
) -> Plan:
    """`rates` are the nanoseconds that a search spends on each node and each link that it meets.

    They are fixed, so that the same network is sampled alike on every machine.
    """
    nodes, edges = component_sizes(network, quickly)
    links = edges if network.directed else 2 * edges
    beyond_cache = (0.6 + nodes / 100_000).clip(max=3)
    seconds = float((nodes * beyond_cache * (rates[0] * nodes + rates[1] * links)).sum()) * 1e-9
    each = sample_overhead * seconds / max(network.node_count, 1)
    if samples is None and seconds > _LONGEST_EXACT_SECONDS:
        samples = max(2 ** round(np.log2(_SAMPLE_SECONDS / each)), _FEWEST)
    if exact or samples is None or samples >= network.node_count:
        return Plan(None, seconds, seconds)
    return Plan(samples, samples * each, seconds)


def draw(component: Array, degree: Array, mass: Array, samples: int, seed: int) -> Array:
    """How many nodes each node stands for as a source; 0 for those that are left out.

    Every component has its own share of the sample, so a small one is searched in full. Within
    it, picks are spaced evenly over the nodes by degree, each node being as wide as its `mass`.
    """
    random = np.random.default_rng(seed)
    order = np.lexsort((random.random(len(mass)), degree, component))
    size = np.bincount(component, mass)
    picks = np.round(samples * size / size.sum()).clip(min(samples, _FEWEST_IN_COMPONENT))
    whole = (picks >= np.bincount(component))[component]
    home = component[order]
    spacing = (size / picks)[home]
    after = np.cumsum(mass[order]) - running_total(size)[home]
    offset = random.random()
    hits = np.floor(after / spacing + offset) - np.floor((after - mass[order]) / spacing + offset)
    stands_for = np.empty(len(mass))
    stands_for[order] = hits * spacing
    return np.where(whole, mass, stands_for)
