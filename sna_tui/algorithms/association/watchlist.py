"""The watchlist score: how often a walk from the listed nodes visits a node, for its strength."""

import numpy as np

from sna_tui.algorithms.arrays import even_ties, ratio, row_sums
from sna_tui.algorithms.association.listing import listed_mask, self_check, watchlist_columns
from sna_tui.algorithms.association.validation import deal_folds, places_among
from sna_tui.algorithms.declaration import Result
from sna_tui.algorithms.pagerank import walk
from sna_tui.job import Job
from sna_tui.network import Array, Network
from sna_tui.text import counted

_ERROR = 1e-9
# Enough to rank by.
_ROUGH_ERROR = 1e-5


def run(network: Network, job: Job, *, listed: Array, damping: float, seed: int) -> Result:
    unlisted = ~listed_mask(network, listed)
    job.begin("Walking from the watchlist")
    scores = visits_per_strength(network, job, listed, damping, _ERROR)

    places = []
    if len(listed) > 1:
        job.begin("Checking on hidden entries")
        folds = deal_folds(np.zeros(len(listed)), seed)
        walks = walks_by_fold(network, job, listed, folds, damping)
        for fold in range(len(walks)):
            from_others = np.delete(walks, fold, axis=0).sum(axis=0)
            places += list(places_among(from_others[listed[folds == fold]], from_others[unlisted]))
    check, note = self_check(np.array(places), int(unlisted.sum()))

    notes = [note]
    if isolated := int(np.count_nonzero(np.diff(network.contacts.indptr)[listed] == 0)):
        notes.append(f"Without contacts, and so of no effect: {counted(isolated, 'listed node')}.")
    columns = watchlist_columns(network, listed, scores)
    facts = {
        "listed": len(listed),
        "unreachable": columns["hops"].null_count(),
        "self_check": check,
    }
    return Result(columns, facts, notes=tuple(notes))


def visits_per_strength(
    network: Network, job: Job, origins: Array, damping: float, error: float
) -> Array:
    """Personalised PageRank over strength. Origins without ties start no walk."""
    ties = network.undirected
    restart = np.zeros(network.node_count)
    restart[origins] = np.diff(ties.indptr)[origins] > 0
    if not restart.any():
        return restart
    visits = walk(ties, restart / restart.sum(), damping, job, error)[0]
    return even_ties(ratio(visits, row_sums(ties)))


def walks_by_fold(network: Network, job: Job, listed: Array, folds: Array, damping: float) -> Array:
    """One row a fold. The score is linear, so any rows add up to a multiple of their list's."""
    linked = np.diff(network.undirected.indptr)[listed] > 0

    def walk_from(fold: int) -> Array:
        origins = listed[linked & (folds == fold)]
        return len(origins) * visits_per_strength(network, job, origins, damping, _ROUGH_ERROR)

    return np.array(list(job.map(walk_from, range(folds.max() + 1))))
