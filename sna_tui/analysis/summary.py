"""The JSON of `--summary`."""

from typing import Any

import numpy as np

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.outcomes import of_kind
from sna_tui.analysis.rows import Table, selected
from sna_tui.analysis.study import Study
from sna_tui.recipe.selection import Selection
from sna_tui.text import counted


def summary(study: Study, *, timed: bool = True) -> dict[str, Any]:
    network, receipt = study.network, study.scope.dataset.receipt
    golden = golden_found(study, study.recipe.selection.top)
    weight = network.total_weight
    return {
        "nodes": network.node_count,
        "edges": network.edge_count,
        "directed": network.directed,
        "total_weight": int(weight) if weight.is_integer() else weight,
        "density": network.density,
        "rows": {"read": receipt.read, "used": receipt.used, "dropped": dict(receipt.dropped)},
        **receipt.facts(),
        **({"focus": list(map(str, study.recipe.focus))} if study.recipe.focus else {}),
        **{name: found.facts for name, found in study.lists.items()},
        **({"fit_weights": dict(study.fit.facts)} if study.fit else {}),
        "runs": {
            each.name: {
                **({"seconds": round(each.computed.seconds, 4)} if timed else {}),
                **each.facts,
                **({"golden": golden[each.name]} if each.name in golden else {}),
            }
            for each in study.outcomes
        },
    }


def golden_found(study: Study, top: int | None) -> dict[str, dict[str, int]]:
    """The known leaders in each ranking's top, which by default is as long as their list."""
    if (golden := study.lists.get("golden")) is None or not (known := len(golden.nodes)):
        return {}
    found = {}
    for each in of_kind(study.outcomes, Kind.WATCHLIST, Kind.RANKING, Kind.CLIQUES):
        leaders = selected(Table(study.nodes, each.column), Selection(top=top or known))
        hits = int(np.isin(leaders, golden.nodes).sum())
        found[each.name] = {"found": hits, "known": known, "top": top or known}
    return found


def notes(study: Study) -> list[str]:
    """The study's notes, with a line for each partition and each test against known leaders."""
    facts = {each.name: each.result.facts for each in of_kind(study.outcomes, Kind.PARTITION)}
    return [
        *study.notes,
        *(
            f"{name}: {counted(fact['communities'], 'community', 'communities')}, "
            f"modularity {fact['modularity']:.5f}."
            for name, fact in facts.items()
        ),
        *(
            f"{name}: {n['found']:,} of {n['known']:,} known leaders in the top {n['top']:,}."
            for name, n in golden_found(study, study.recipe.selection.top).items()
        ),
    ]
