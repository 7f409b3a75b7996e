"""Where the nodes of a map go: a seeded force layout of each component, and their packing."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from threadpoolctl import threadpool_limits

from sna_tui.job import Job
from sna_tui.network import Array

_PIVOTS = 24
_FEWEST_ROUNDS, _MOST_ROUNDS = 80, 400
_PAIR_BUDGET = 2e8
"""Pairs of nodes that may repel each other, over all rounds."""
_BLOCK = 64
"""Rows of the distance matrix that are made at a time, so that they stay in the CPU's cache."""
_ASPECT = 1.8
_GAP = 1.2
_EVENING = 0.5


def layout(springs: csr_array, job: Job) -> Array:
    """An x and a y for each node of a symmetric matrix of attractions without loops."""
    if not springs.shape[0]:
        return np.zeros((0, 2))
    _, component = connected_components(springs, directed=False)
    sizes = np.bincount(component)
    members = np.split(np.argsort(component, kind="stable"), np.cumsum(sizes)[:-1])
    members.sort(key=len, reverse=True)
    # Components of about one size are laid out together, or a thousand small ones would be slow.
    batches: dict[int, list[Array]] = {}
    for nodes in members:
        batches.setdefault(len(nodes).bit_length(), []).append(nodes)
    shapes = []
    with threadpool_limits(1, "blas"):  # more threads could round differently
        for batch in batches.values():
            shapes += _shapes(springs, batch, job)
    positions = np.empty((len(component), 2))
    positions[np.concatenate(members)] = np.concatenate(_packed(shapes))
    return positions


def _shapes(springs: csr_array, batch: list[Array], job: Job) -> list[Array]:
    """Lay out each component of a batch, the largest first, as if it were alone."""
    size = len(batch[0])
    if size <= 3:
        turns = [np.arange(len(nodes)) * 2 * np.pi / len(nodes) for nodes in batch]
        return [0.6 * np.column_stack([np.cos(turn), np.sin(turn)]) for turn in turns]
    rng = np.random.default_rng(0)
    real = np.arange(size) < np.array([len(nodes) for nodes in batch])[:, None]
    together = np.concatenate(batch)
    links = springs[together][:, together]
    start = rng.normal(scale=0.05, size=(*real.shape, 2))
    for place, nodes in enumerate(batch):
        outline = _outline(springs[nodes][:, nodes]) if size > 7 else start[place, : len(nodes)]
        start[place, : len(nodes)] += _standardised(outline)
    settled = _settled(start.astype(np.float32), real, links, job)
    return [_evened(shape[: len(nodes)]) for shape, nodes in zip(settled, batch, strict=True)]


def _outline(links: csr_array) -> Array:
    """Pivot MDS (Brandes and Pich 2006), which unfolds the chains that forces leave tangled."""
    count = links.shape[0]
    pivots = np.random.default_rng(0).permutation(count)[:_PIVOTS]
    squares = dijkstra(links, unweighted=True, indices=pivots).T ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    axes, lengths, _ = np.linalg.svd(squares, full_matrices=False)
    return axes[:, :2] * np.sqrt(lengths[:2])


def _settled(places: Array, real: Array, links: csr_array, job: Job) -> Array:
    """Fruchterman and Reingold's forces, with steps that shrink. `real` masks out the padding."""
    size = real.shape[1]
    rounds = int(np.clip(_PAIR_BUDGET / (real.size * max(size, 500)), _FEWEST_ROUNDS, _MOST_ROUNDS))
    degree = np.diff(links.indptr)
    starts, strength = links.indptr[:-1], links.data.astype(np.float32)
    # Hubs push harder, or those that share their contacts would lie on top of each other.
    mass = np.zeros(real.shape, np.float32)
    mass[real] = np.sqrt(degree / degree.mean())
    for done, step in enumerate(np.geomspace(0.25 * np.sqrt(size), 0.01, rounds)):
        job.step(done / rounds)
        force = _repulsion(places, mass)[real] * mass[real, None]
        points = places[real]
        along = points.take(links.indices, axis=0) - points.repeat(degree, axis=0)
        pull = strength * np.sqrt(along[:, 0] ** 2 + along[:, 1] ** 2)
        force += np.add.reduceat(along * pull[:, None], starts)
        stiffness = 2 * np.add.reduceat(pull, starts) + 1
        move = force / stiffness[:, None]
        length = np.hypot(move[:, 0], move[:, 1])[:, None]
        places[real] = points + move * (step / np.maximum(length, step))
    return places


def _repulsion(places: Array, mass: Array) -> Array:
    """For each a, the sum of mass × (a - b) / |a - b|² over its component, by matrix products."""
    ones = np.ones_like(places[..., :1])
    squares = (places**2).sum(axis=2, keepdims=True)
    # Rounding must never make a squared distance zero or negative.
    softening = 0.01 + 4e-6 * squares
    left = np.concatenate([-2 * places, squares + softening, ones], axis=2)
    right = np.concatenate([places, ones, squares], axis=2).transpose(0, 2, 1).copy()
    masses = np.concatenate([places, ones], axis=2) * mass[..., None]
    sums = np.empty_like(masses)
    for first in range(0, mass.shape[1], _BLOCK):
        rows = slice(first, first + _BLOCK)
        distances = left[:, rows] @ right
        sums[:, rows] = np.reciprocal(distances, out=distances) @ masses
    return places * sums[..., 2:] - sums[..., :2]


def _standardised(shape: Array) -> Array:
    """Centred, with its long side level and about one unit of area for each node."""
    centred = shape.astype(np.float64) - shape.mean(axis=0)
    (xx, xy), (_, yy) = centred.T @ centred
    angle = np.arctan2(2 * xy, xx - yy) / 2
    cos, sin = np.cos(angle), np.sin(angle)
    level = centred @ np.array([[cos, -sin], [sin, cos]])
    width, height = np.ptp(level, axis=0)
    return level * np.sqrt((len(shape) - 1) / (width * max(height, width / 4)))


def _evened(shape: Array) -> Array:
    """Move each node part of the way to even spacing on each axis, which opens up a dense core."""
    level = _standardised(shape)
    ranks = np.argsort(np.argsort(level, axis=0, kind="stable"), axis=0) / (len(level) - 1)
    even = level.min(axis=0) + ranks * np.ptp(level, axis=0)
    return level + _EVENING * (even - level)


def _packed(shapes: list[Array]) -> list[Array]:
    """Set the shapes, which come largest first, in columns that fill a wide rectangle."""
    boxes = np.array([np.ptp(shape, axis=0) for shape in shapes]) + _GAP
    room = max(boxes[:, 1].max(), np.sqrt(boxes.prod(axis=1).sum() / _ASPECT))
    left = top = right = 0.0
    placed = []
    for shape, (width, height) in zip(shapes, boxes, strict=True):
        if top + height > room + _GAP / 2:
            left, top = right, 0.0
        placed.append(shape - shape.min(axis=0) + (left, top))
        top, right = top + height, max(right, left + width)
    return placed
