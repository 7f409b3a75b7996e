"""The default for groups: three opinions, weighted by how well each finds hidden labels."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from sna_tui.algorithms.association.diffusion import row_shares
from sna_tui.algorithms.association.embeddings import Embedded
from sna_tui.algorithms.association.groups import GroupScorer
from sna_tui.algorithms.association.spectral import spectral_embedding
from sna_tui.algorithms.declaration import KnownGroups, Result
from sna_tui.job import Job
from sna_tui.network import Array, Network

# Each opinion already favours large groups; "small_groups" undoes the repeated counting.
_START = {"spectral": 1.0, "smoothed": 0.5, "spreading": 0.5, "small_groups": 0.0}
# No opinion may rule a group out by itself.
_DOUBT = 0.02
# Kernel ridge is cubic in its examples. Smoothing and spreading still use every label.
_MOST_EXAMPLES = 2200
_ROWS = 1024


def run(
    network: Network, job: Job, *, known: KnownGroups, dimensions: int, damping: float, seed: int
) -> Result:
    scorer = GroupScorer(network, job, known, damping, seed)
    embedding = spectral_embedding(network, job, dimensions, seed)
    job.begin("Learning the groups")
    fitted = _kernel_ridge(embedding, known, _examples(known, seed), scorer.lessons, job)

    def opinions(lesson: int, spread: Array) -> list[Array]:
        taught, spectral = scorer.taught(lesson), fitted[:, lesson]
        smoothed, labels = row_shares(spectral), row_shares(taught.membership.astype(np.float32))
        smoothed[taught.nodes] = labels
        for _ in range(2):
            job.step()
            smoothed = scorer.diffusion.averaged(smoothed)
            smoothed[taught.nodes] = labels
        rarity = np.broadcast_to(1 / (1 + taught.membership.sum(axis=0)), spread.shape)
        return [spectral + _DOUBT, smoothed + _DOUBT, spread + _DOUBT, rarity]

    return scorer.result(opinions, _START, Embedded(embedding))


def _examples(known: KnownGroups, seed: int) -> Array:
    """Places among the labelled nodes: all, or a sample with a few members of every group."""
    order = np.random.default_rng(seed).permutation(len(known.nodes))
    shuffled = known.membership[order]
    early = (shuffled & (shuffled.cumsum(axis=0, dtype=np.int32) <= 2)).any(axis=1)
    return np.sort(order[np.argsort(~early, kind="stable")[:_MOST_EXAMPLES]])


def _kernel_ridge(
    embedding: Array, known: KnownGroups, examples: Array, lessons: list[Array], job: Job
) -> Array:
    """Membership regressed on a Gaussian kernel of the embedding, by node, lesson and group.

    The kernel is the costly part, so all lessons share one pass over it.
    """
    anchors = embedding[known.nodes[examples]]
    wanted = known.membership[examples].astype(np.float32)

    def likeness(rows: Array) -> Array:
        cosines = rows @ anchors.T
        cosines -= 1
        return np.exp(cosines, out=cosines)

    system = likeness(anchors)
    system[np.diag_indices_from(system)] += 1

    def solve(lesson: Array) -> tuple[Array, Array]:
        shown = lesson[examples]
        usual, influence = wanted[shown].mean(axis=0), np.zeros_like(wanted)
        factor = cho_factor(system[shown][:, shown], overwrite_a=True, check_finite=False)
        influence[shown] = cho_solve(factor, wanted[shown] - usual, check_finite=False)
        return usual, influence

    usual, influence = map(np.hstack, zip(*job.map(solve, lessons), strict=True))
    fitted = np.empty((len(embedding), len(usual)), np.float32)

    def fill(first: int) -> None:
        band = slice(first, first + _ROWS)
        fitted[band] = np.maximum(likeness(embedding[band]) @ influence + usual, 0)

    list(job.map(fill, range(0, len(embedding), _ROWS)))
    return fitted.reshape(len(embedding), len(lessons), -1)
