"""Label spreading: each label flows along the ties, and a node's scores are the shares it gets."""

from sna_tui.algorithms.association.groups import GroupScorer
from sna_tui.algorithms.declaration import KnownGroups, Result
from sna_tui.job import Job
from sna_tui.network import Network


def run(network: Network, job: Job, *, known: KnownGroups, damping: float, seed: int) -> Result:
    scorer = GroupScorer(network, job, known, damping, seed)
    return scorer.result(lambda _, spread: [spread], {"spreading": 1.0})
