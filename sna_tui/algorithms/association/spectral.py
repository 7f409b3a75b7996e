"""A spectral embedding: the leading eigenvectors of the normalised adjacency matrix."""

from functools import partial

import numpy as np
from scipy.sparse import csr_array

from sna_tui.algorithms.association.diffusion import Diffusion
from sna_tui.algorithms.association.embeddings import unit_rows
from sna_tui.job import Job
from sna_tui.network import Array, Network

_SLACK = 0.25
_SPARE = 16
_ROUNDS, _DEGREE = 4, 6
# Fixed slices, whatever the thread count, so that sums repeat exactly.
_COLUMNS, _ROWS = 36, 16_384


def spectral_embedding(network: Network, job: Job, dimensions: int, seed: int) -> Array:
    """Rows of unit length; each eigenvector counts by its eigenvalue, and negative ones not at all.

    Filtered subspace iteration (Zhou and Saad 2007) takes a fixed 25 passes over the edges. ARPACK
    takes thousands, as the eigenvalues of a large social graph lie close together.
    """
    job.begin("Embedding the nodes")
    matrix = Diffusion(network, _SLACK).matrix
    nodes, width = network.node_count, dimensions + _SPARE
    if nodes <= 3 * width:
        basis = np.eye(nodes, dtype=np.float32)
    else:
        basis = np.random.default_rng(seed).random((nodes, width), np.float32) - 0.5
        for _ in range(_ROUNDS):
            filtered = np.hstack(list(job.map(partial(_filter, matrix, job), _strips(basis))))
            sizes, turn = np.linalg.eigh(_inner_products(filtered, filtered, job))
            basis = _turned(filtered, turn / np.sqrt(np.maximum(sizes, sizes[-1] * 1e-14)), job)
    image = np.hstack(list(job.map(matrix.dot, _strips(basis))))
    values, turn = np.linalg.eigh(_inner_products(basis, image, job))
    leading = (turn * np.maximum(values, 0))[:, ::-1][:, :dimensions]
    embedding = _turned(basis, leading, job)
    embedding[np.diff(matrix.indptr) == 0] = 0
    return unit_rows(embedding)


def _strips(block: Array) -> list[Array]:
    return [block[:, first : first + _COLUMNS] for first in range(0, block.shape[1], _COLUMNS)]


def _filter(matrix: csr_array, job: Job, strip: Array) -> Array:
    """A Chebyshev polynomial that stays small on eigenvalues up to 0 and grows fast above."""
    before = np.ascontiguousarray(strip)
    now = 2 * (matrix @ before) + before
    for _ in range(_DEGREE - 1):
        job.step()
        following = matrix @ now
        following *= 2
        following += now
        following *= 2
        following -= before
        before, now = now, following
    return now


def _bands(block: Array) -> list[slice]:
    return [slice(first, first + _ROWS) for first in range(0, len(block), _ROWS)]


def _inner_products(left: Array, right: Array, job: Job) -> Array:
    def of(band: slice) -> Array:
        return left[band].T.astype(np.float64) @ right[band].astype(np.float64)

    return np.sum(list(job.map(of, _bands(left))), axis=0)


def _turned(block: Array, turn: Array, job: Job) -> Array:
    single = turn.astype(np.float32)
    return np.vstack(list(job.map(lambda band: block[band] @ single, _bands(block))))
