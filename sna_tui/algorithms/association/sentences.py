"""The sentences of nodes that skip-gram learns from."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from sna_tui.network import Array, row_numbers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CONTACTS_IN_A_SENTENCE = 9
WALK_LENGTH = 40
# Words read for each node, times the root of the mean degree. Cross-validated F1 levelled off near
# 400 words with 4 contacts a node, and was still rising at 1,200 with 65.
_WORDS_FOR_EACH_NODE = 190

Writer = Callable[[Array, np.random.Generator], tuple[Array, Array]]
"""Gives the words of the sentences for these nodes, and the limits of the sentences among them."""


def passes_and_words(kind: str, epochs: int | None, nodes: int, ties: int) -> tuple[int, int]:
    """How many passes to make over the nodes, and about how many words each one holds."""
    words = max(WALK_LENGTH * nodes if kind == "walks" else nodes + ties, 1)
    return epochs or max(2, round(_WORDS_FOR_EACH_NODE * (nodes * ties) ** 0.5 / words)), words


def neighbourhoods(contacts: csr_array) -> Writer:
    """A node, then its contacts in a new order. The node leads each part of a long list."""

    def write(nodes: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        degrees = contacts.indptr[nodes + 1] - contacts.indptr[nodes]
        owners = np.repeat(np.arange(len(nodes)), degrees)
        places = np.arange(len(owners)) - (degrees.cumsum() - degrees)[owners]
        listed = contacts.indices[contacts.indptr[nodes][owners] + places]
        shuffled = listed[np.argsort(owners + rng.random(len(owners)) / 2)]
        cuts = np.flatnonzero(places % CONTACTS_IN_A_SENTENCE == 0)
        words = np.insert(shuffled, cuts, nodes[owners[cuts]])
        return words, np.append(cuts + np.arange(len(cuts)), len(words))

    return write


def walks(contacts: csr_array) -> Writer:
    """A random walk from each node, which follows a tie in proportion to its weight."""
    from sna_tui.algorithms.kernels.skipgram import walk

    rows = row_numbers(contacts)
    # Shares first: a running sum of raw weights would lose the rows of light ones.
    running = np.cumsum(contacts.data / contacts.sum(axis=1)[rows])
    bounds = (running - np.append(0, running)[contacts.indptr[rows]]).astype(np.float32)

    def write(nodes: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        draws = rng.random((len(nodes), WALK_LENGTH - 1), np.float32)
        words = walk(contacts.indptr, contacts.indices, bounds, nodes, draws).ravel()
        return words, np.arange(0, len(words) + 1, WALK_LENGTH)

    return write
