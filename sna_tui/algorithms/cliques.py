"""Maximal cliques: groups in which everyone is linked to everyone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sna_tui.algorithms.costs import linear
from sna_tui.algorithms.declaration import Algorithm, Kind, Parameter, Result
from sna_tui.job import Job

if TYPE_CHECKING:
    from sna_tui.network import Network

CAP = 5_000_000
MIN_SIZE = Parameter(
    "min_size", int, 3, "List cliques of at least this many nodes.", minimum=1, maximum=1_000_000
)


def run(network: Network, job: Job, min_size: int) -> Result:
    import numpy as np

    from sna_tui.algorithms.clique_list import Cliques
    from sna_tui.algorithms.clique_search import CliqueSearch

    members, sizes = CliqueSearch(network, min_size, CAP, job).all()
    counts = np.bincount(members, minlength=network.node_count)
    facts = {"cliques": len(sizes), "largest": int(sizes.max(initial=0))}
    return Result({"R_cliques": counts}, facts, detail=Cliques(network.ids, counts, members, sizes))


ALGORITHM = Algorithm(
    name="cliques",
    title="Cliques",
    kind=Kind.CLIQUES,
    question="In which groups does everyone know everyone?",
    method=(
        "Every group of the undirected view whose members are all linked to each other and to "
        "which no node can be added. Cliques overlap, and the score counts those of each node. "
        f"Their number is estimated first. A network with more than {CAP:,} is refused, and a "
        "list is never cut short."
    ),
    columns=("R_cliques",),
    uses_direction=False,
    uses_weights=False,
    citation=(
        "Eppstein, Löffler and Strash (2010), Listing all maximal cliques in sparse graphs in "
        "near-optimal time."
    ),
    run=run,
    cost=linear(150),
    parameters=(MIN_SIZE,),
)
