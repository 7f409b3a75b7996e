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

    A word meets its whole window and one draw from `noise` for each word in it, and only then
    moves. That is a sixth of the arithmetic of word2vec's five draws for every pair.
    """
    width = vectors.shape[1]
    move = np.empty(width, np.float32)
    state = np.uint64(seed)
    for sentence in range(len(ends) - 1):
        first, last = ends[sentence], ends[sentence + 1]
        for place in range(first, last):
            state = state * _MULTIPLIER + _INCREMENT
            span = 1 + np.int64(((state >> _HALF) * np.uint64(window)) >> _HALF)
            word = np.uint32(words[place])
            for d in range(width):
                move[d] = 0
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
                pull = np.float32(rate) * _logistic(-to_met)
                push = np.float32(rate) * _logistic(to_drawn)
                for d in range(width):
                    move[d] += pull * contexts[met, d]
                    contexts[met, d] += pull * vectors[word, d]
                for d in range(width):
                    move[d] -= push * contexts[drawn, d]
                    contexts[drawn, d] -= push * vectors[word, d]
            for d in range(width):
                vectors[word, d] += move[d]


@kernel(fastmath=True)
def _logistic(value: np.float32) -> np.float32:
    # The bound keeps the exponential finite, which fastmath takes for granted.
    return np.float32(1) / (np.float32(1) + np.exp(min(-value, np.float32(30))))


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
