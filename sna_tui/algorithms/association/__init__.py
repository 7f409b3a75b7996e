"""Association: who is close to the listed nodes, and which group a node belongs to."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sna_tui.algorithms.declaration import SEED, Algorithm, Cost, Kind, Parameter, Result
from sna_tui.algorithms.parameters import DAMPING

if TYPE_CHECKING:
    from sna_tui.network import Network

THRESHOLD = Parameter(
    "threshold", float, 0.17, "Flag the nodes whose score reaches this.", minimum=0, maximum=1
)
OTHERS = Parameter(
    "others",
    int,
    600,
    "How many unlisted nodes are drawn for the model to learn from.",
    minimum=2,
    maximum=2**31 - 1,
)
DIMENSIONS = Parameter(
    "dimensions", int, 128, "Numbers in each node's embedding.", minimum=2, maximum=1024
)
SENTENCES = Parameter(
    "sentences",
    str,
    "neighbours",
    "What skip-gram reads: each node with its contacts, or random walks.",
    choices=("neighbours", "walks"),
)
EPOCHS = Parameter(
    "epochs",
    int,
    None,
    "Passes of skip-gram over the nodes. By default it follows from their number of contacts.",
    minimum=1,
    maximum=100_000,
)

_WATCHLIST_COLUMNS = ("A_watchlist", "listed", "hops", "listed_contacts")
_GROUP_COLUMNS = ("A_<label>", "predicted", "label")


def _run_in(module: str) -> Callable[..., Result]:
    """The module's `run`, imported on use so that reading these declarations stays quick."""

    def run(*arguments: Any, **settings: Any) -> Result:
        from threadpoolctl import threadpool_limits

        # Both libraries bring a BLAS, and only one that is loaded can be bounded.
        import_module("scipy.linalg")
        method = import_module(f"{__name__}.{module}")
        with threadpool_limits(1, "blas"):
            return method.run(*arguments, **settings)

    return run


def _cost(fixed: float, for_each_node: float, for_each_edge: float) -> Callable[..., Cost]:
    def cost(network: Network, **_: object) -> Cost:
        return Cost(fixed + for_each_node * network.node_count + for_each_edge * network.edge_count)

    return cost


def _skipgram_cost(
    network: Network, *, sentences: str, epochs: int | None, dimensions: int, **_: object
) -> Cost:
    from sna_tui.algorithms.association.sentences import passes_and_words

    passes, words = passes_and_words(sentences, epochs, network.node_count, 2 * network.edge_count)
    return Cost(2 + passes * words * dimensions * 6e-9)


ALGORITHMS = (
    Algorithm(
        name="watchlist",
        title="Watchlist association",
        kind=Kind.WATCHLIST,
        question="Who is closest to the listed nodes?",
        method=(
            "Personalised PageRank from the listed nodes on the undirected view, divided by each "
            "node's strength, so that hubs do not crowd the top. Unreachable nodes score exactly "
            "0. Folds of the list are hidden in turn to check the result."
        ),
        columns=_WATCHLIST_COLUMNS,
        uses_direction=False,
        uses_weights=True,
        citation="Andersen, Chung and Lang 2006, Local graph partitioning using PageRank vectors",
        run=_run_in("watchlist"),
        cost=_cost(0.02, 0, 5e-7),
        parameters=(DAMPING, SEED),
    ),
    Algorithm(
        name="logistic",
        title="Watchlist look-alikes (logistic)",
        kind=Kind.WATCHLIST,
        question="Whose place in the network looks like that of the listed nodes?",
        method=(
            "Logistic regression on standardised in- and out-degree, eigenvector centrality, "
            "in-coreness, PageRank and strong-component size, trained on the listed nodes against "
            "a seeded sample of the others."
        ),
        columns=(*_WATCHLIST_COLUMNS, "flagged"),
        uses_direction=True,
        uses_weights=True,
        citation="The logistic model of the Telenor case study",
        run=_run_in("logistic"),
        cost=_cost(1.5, 0, 6e-7),
        parameters=(THRESHOLD, OTHERS, SEED),
    ),
    Algorithm(
        name="blend",
        title="Groups (blend)",
        kind=Kind.LABELS,
        question="Which labelled group is each node closest to?",
        method=(
            "A weighted geometric mean of kernel ridge regression on a spectral embedding, the "
            "same smoothed over contacts, and label spreading. Cross-validation on the known "
            "labels sets the weights."
        ),
        columns=_GROUP_COLUMNS,
        uses_direction=False,
        uses_weights=True,
        citation="Wolpert 1992, Stacked generalization",
        run=_run_in("blend"),
        cost=_cost(0.2, 2e-5, 3e-6),
        parameters=(DIMENSIONS, DAMPING, SEED),
    ),
    Algorithm(
        name="skipgram",
        title="Groups (skip-gram)",
        kind=Kind.LABELS,
        question="Which labelled group keeps the same company as each node?",
        method=(
            "Skip-gram embeddings with negative sampling, then a softmax classifier. A sentence is "
            "a node with its contacts, reshuffled on every pass, or a weighted random walk."
        ),
        columns=_GROUP_COLUMNS,
        uses_direction=False,
        uses_weights=True,
        citation="The skip-gram model of the Telenor case study; Perozzi et al. 2014, DeepWalk",
        run=_run_in("skipgram"),
        cost=_skipgram_cost,
        parameters=(SENTENCES, EPOCHS, DIMENSIONS, DAMPING, SEED),
    ),
    Algorithm(
        name="spreading",
        title="Groups (label spreading)",
        kind=Kind.LABELS,
        question="Which group's labels reach each node most strongly?",
        method=(
            "Each label flows along the symmetrically normalised ties of the undirected view. A "
            "node's scores are the groups' shares of what reaches it."
        ),
        columns=_GROUP_COLUMNS,
        uses_direction=False,
        uses_weights=True,
        citation="Zhou et al. 2003, Learning with local and global consistency",
        run=_run_in("spreading"),
        cost=_cost(0.02, 0, 1e-6),
        parameters=(DAMPING, SEED),
    ),
)
