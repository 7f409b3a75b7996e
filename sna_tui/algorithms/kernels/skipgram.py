"""Skip-gram with negative sampling, and the random walks that can feed it."""

import numpy as np

from sna_tui.algorithms.kernels.compile import kernel
from sna_tui.network import Array

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF = np.uint64(32)


@kernel(fastmath=True)
def train(
    words: Array,
    ends: Array,
    vectors: Array,
    contexts: Array,
    noise: Array,
    window: int,
    rate: float,
    seed: int,
) -> None:
    """One pass over the sentences, of which `ends` holds the limits in `words`.

    Each word of a window comes with one draw from `noise`, where word2vec takes five. The whole
    window is measured before anything moves, so that no product waits for the one before.
    """
    width = vectors.shape[1]
    before = np.empty(width, np.float32)
    rows, pulls = np.empty(4 * window, np.uint32), np.empty(4 * window, np.float32)
    state = np.uint64(seed)
    for sentence in range(len(ends) - 1):
        first, last = ends[sentence], ends[sentence + 1]
        for place in range(first, last):
            state = state * _MULTIPLIER + _INCREMENT
            span = 1 + np.int64(((state >> _HALF) * np.uint64(window)) >> _HALF)
            word = np.uint32(words[place])
            count = 0
            for near in range(max(first, place - span), min(last, place + span + 1)):
                if near == place:
                    continue
                state = state * _MULTIPLIER + _INCREMENT
                met = np.uint32(words[near])
                drawn = np.uint32(noise[((state >> _HALF) * np.uint64(len(noise))) >> _HALF])
                to_met = to_drawn = np.float32(0)
                for d in range(width):
                    to_met += vectors[word, d] * contexts[met, d]
                    to_drawn += vectors[word, d] * contexts[drawn, d]
                rows[count], pulls[count] = met, np.float32(rate) * _logistic(-to_met)
                rows[count + 1], pulls[count + 1] = drawn, -np.float32(rate) * _logistic(to_drawn)
                count += 2
            for d in range(width):
                before[d] = vectors[word, d]
            for seen in range(count):
                row, pull = rows[seen], pulls[seen]
                for d in range(width):
                    context = contexts[row, d]
                    vectors[word, d] += pull * context
                    contexts[row, d] = context + pull * before[d]


@kernel(fastmath=True)
def _logistic(value: np.float32) -> np.float32:
    """To within 0.004, as (1 - x / 64)^64 stands in for exp(-x)."""
    power = np.float32(1) - min(max(value, np.float32(-12)), np.float32(12)) / np.float32(64)
    for _ in range(6):
        power *= power
    return np.float32(1) / (np.float32(1) + power)


@kernel
def walk(starts: Array, targets: Array, bounds: Array, origins: Array, draws: Array) -> Array:
    """One walk from each origin. `bounds` holds each tie's running share of its row's weight."""
    walks = np.empty((len(origins), draws.shape[1] + 1), np.int32)
    for walker in range(len(origins)):
        walks[walker, 0] = origins[walker]
    # Steps go side by side, so that one walker's cache miss overlaps the next one's.
    for step in range(draws.shape[1]):
        for walker in range(len(origins)):
            node = walks[walker, step]
            low, high = starts[node], starts[node + 1] - 1
            while low < high:
                middle = low + (high - low) // 2
                if bounds[middle] <= draws[walker, step]:
                    low = middle + 1
                else:
                    high = middle
            walks[walker, step + 1] = targets[low]
    return walks
