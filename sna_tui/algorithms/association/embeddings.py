"""What to do with an embedding: find similar nodes, and flatten it for a plot."""

from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from sna_tui.algorithms.association.diffusion import inverse
from sna_tui.network import Array

_MOST_ROWS_FOR_AXES = 20_000


@dataclass(frozen=True, eq=False)
class Embedded:
    embedding: Array
    """Float32, one row a node."""


def unit_rows(embedding: Array) -> Array:
    return embedding * inverse(_lengths(embedding))[:, None]


def most_similar(embedding: Array, node: int, count: int) -> tuple[Array, Array]:
    """The other nodes of highest cosine with this one, ties by ID, and those cosines.

    A node without ties has a row of zeros, and is similar to nobody.
    """
    lengths = _lengths(embedding)
    cosines = np.einsum("ij,j->i", embedding, embedding[node]) * inverse(lengths * lengths[node])
    order = np.argsort(-cosines, kind="stable")
    nodes = order[(order != node) & (lengths[order] * lengths[node] > 0)][:count]
    return nodes, np.clip(cosines[nodes], -1, 1).astype(np.float64)


def projection(embedding: Array) -> Array:
    """Each node's place on the first two principal components."""
    places = np.zeros((len(embedding), 2))
    if embedding.size:
        sample = embedding[:: -(-len(embedding) // _MOST_ROWS_FOR_AXES)].astype(np.float64)
        centre = sample.mean(axis=0)
        sample -= centre
        with threadpool_limits(1, "blas"):
            axes = np.linalg.eigh(sample.T @ sample)[1][:, ::-1][:, :2]
            places[:, : axes.shape[1]] = embedding @ axes.astype(np.float32) - centre @ axes
    return places


def _lengths(embedding: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", embedding, embedding))
