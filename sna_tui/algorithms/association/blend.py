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
_ROWS = 4096


def run(
    network: Network, job: Job, *, known: KnownGroups, dimensions: int, damping: float, seed: int
) -> Result:
    scorer = GroupScorer(network, job, known, damping)
    embedding = spectral_embedding(network, job, dimensions, seed)

    def opinions(taught: KnownGroups, spread: Array) -> list[Array]:
        spectral = _kernel_ridge(embedding, _examples(taught, seed), job)
        smoothed, labels = row_shares(spectral), row_shares(taught.membership.astype(np.float32))
        smoothed[taught.nodes] = labels
        for _ in range(2):
            job.step()
            smoothed = scorer.diffusion.averaged(smoothed)
            smoothed[taught.nodes] = labels
        rarity = np.broadcast_to(1 / (1 + taught.membership.sum(axis=0)), spread.shape)
        return [spectral + _DOUBT, smoothed + _DOUBT, spread + _DOUBT, rarity]

    return scorer.result(opinions, _START, seed, Embedded(embedding))


def _examples(taught: KnownGroups, seed: int) -> KnownGroups:
    """A sample when there are too many, which takes a few members of every group first."""
    if len(taught.nodes) <= _MOST_EXAMPLES:
        return taught
    order = np.random.default_rng(seed).permutation(len(taught.nodes))
    shuffled = taught.membership[order]
    early = (shuffled & (shuffled.cumsum(axis=0, dtype=np.int32) <= 2)).any(axis=1)
    kept = order[np.argsort(~early, kind="stable")[:_MOST_EXAMPLES]]
    return KnownGroups(taught.names, taught.nodes[kept], taught.membership[kept])


def _kernel_ridge(embedding: Array, taught: KnownGroups, job: Job) -> Array:
    """Regress membership on a Gaussian kernel of the embedding, and cut off negative values."""
    examples = embedding[taught.nodes]

    def likeness(rows: Array) -> Array:
        job.step()
        cosines = rows @ examples.T
        cosines -= 1
        return np.exp(cosines, out=cosines)

    wanted = taught.membership.astype(np.float32)
    usual = wanted.mean(axis=0)
    system = likeness(examples)
    system[np.diag_indices_from(system)] += 1
    factor = cho_factor(system.T, overwrite_a=True, check_finite=False)
    influence = cho_solve(factor, wanted - usual, check_finite=False)
    bands = range(0, len(embedding), _ROWS)
    fitted = np.vstack([likeness(embedding[first : first + _ROWS]) @ influence for first in bands])
    return np.maximum(fitted + usual, 0)
