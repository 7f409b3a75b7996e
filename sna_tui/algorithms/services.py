"""Likely service numbers: call centres, taxi firms, voicemail, diallers.

A person with many contacts has them mostly in one community, they know each other, and calls go
both ways. A service number's contacts are strangers from everywhere. Nothing is excluded here,
because a fraud dialler looks the same.
"""

import numpy as np
import polars as pl

from sna_tui.job import Job
from sna_tui.network import Array, Network, neighbours

MOST_PROPOSALS = 100

_MOST_CANDIDATES = 1_000
_FEWEST_CONTACTS = 20
_TIMES_THE_MEDIAN = 5
_MOST_COHESION = 0.5
_MOST_LINKED = 0.1
"""How far the share of linked pairs among the contacts may exceed the network's density."""
_FEWEST_ACQUAINTANCES = 0.25
"""How many of the other contacts a contact knows, on average, in a real circle."""

_SCHEMA = {
    "node": pl.String,
    "contacts": pl.Int64,
    "returned": pl.Float64,
    "links_among_contacts": pl.Float64,
    "communities_touched": pl.Int64,
}


def proposals(network: Network, communities: Array, job: Job) -> pl.DataFrame:
    """The likeliest first, each with its evidence.

    `returned` is the share of contacts that are linked both ways, and is missing when the network
    is undirected. `links_among_contacts` is the share of pairs of contacts that are linked.
    """
    job.begin("Looking for service numbers")
    if network.node_count <= _FEWEST_CONTACTS:
        return pl.DataFrame(schema=_SCHEMA)
    view = network.contacts
    degree = np.diff(view.indptr)
    fewest = max(_FEWEST_CONTACTS, _TIMES_THE_MEDIAN * float(np.median(degree)))
    busiest = np.argsort(-degree, kind="stable")[:_MOST_CANDIDATES]
    candidates = busiest[degree[busiest] >= fewest].tolist()
    # Where a thousand nodes are that busy, it takes more to stand out.
    fewest_strangers = max(fewest / 2, degree[busiest[-1]])
    # A node with one contact joins its community whatever that contact is, so it tells nothing.
    telling = degree > 1
    sizes = np.bincount(communities, telling)
    chance = sizes / max(sizes.sum(), 1)

    suspects = []
    for node in candidates:
        contacts = neighbours(view, node)
        cohesion = _cohesion(communities[contacts[telling[contacts]]], chance, len(contacts))
        returned = _returned(network, node, len(contacts))
        strangers = len(contacts) * (1 - cohesion) * (1 - (returned or 0) / 2)
        if strangers >= fewest_strangers:
            suspects.append((strangers, node, contacts, returned, cohesion))
    suspects.sort(key=lambda suspect: (-suspect[0], suspect[1]))

    most_linked = _MOST_LINKED + view.nnz / network.node_count**2
    rows: list[tuple[object, ...]] = []
    for done, (_, node, contacts, returned, cohesion) in enumerate(suspects):
        job.step(done / len(suspects))
        if len(rows) == MOST_PROPOSALS:
            break
        linked = _linked_share(network, contacts)
        # In sparse records a service gathers a community of its own, but of people who never meet.
        has_circle = cohesion > _MOST_COHESION and linked * len(contacts) > _FEWEST_ACQUAINTANCES
        if linked <= most_linked and not has_circle:
            touched = len(np.unique(communities[contacts]))
            rows.append((network.ids[node], len(contacts), returned, linked, touched))
    return pl.DataFrame(rows, _SCHEMA, orient="row")


def _cohesion(communities: Array, chance: Array, contacts: int) -> float:
    """The share of the contacts that lie in one community beyond what its size would give it."""
    found, counts = np.unique(communities, return_counts=True)
    excess = (counts - chance[found] * len(communities)) / np.maximum(1 - chance[found], 0.1)
    return float(excess.max(initial=0)) / contacts


def _returned(network: Network, node: int, contacts: int) -> float | None:
    if not network.directed:
        return None
    called, calling = (neighbours(view, node) for view in (network.outgoing, network.incoming))
    both = np.intersect1d(called, calling, assume_unique=True)
    return int(np.count_nonzero(both != node)) / contacts


def _linked_share(network: Network, contacts: Array) -> float:
    is_contact = network.mask(contacts)
    ends = int(np.count_nonzero(is_contact[network.contacts[contacts].indices]))
    return ends / (len(contacts) * (len(contacts) - 1))
