"""What a case remembers of its network, and what has changed in the next one."""

import numpy as np
import polars as pl

from sna_tui.analysis.rows import Table, selected
from sna_tui.analysis.study import Study
from sna_tui.network import Network, neighbours
from sna_tui.recipe.model import Baseline
from sna_tui.recipe.selection import Selection

LEADERS_REMEMBERED = 1000


def baseline(study: Study) -> Baseline:
    """Contacts are those of the whole network, whatever is in focus."""
    network = study.scope.dataset.network
    watched = [node for node, verdict in study.recipe.decisions.verdicts if verdict != "cleared"]
    if listed := study.lists.get("watchlist"):
        watched += listed.entries
    watched = sorted({study.scope.aliases.get(node, node) for node in watched})
    known = study.scope.remember("contacts", dict[str, tuple[str, ...]])
    new = [node for node in watched if node not in known]
    known.update(zip(new, (_contacts(network, n) for n in network.numbers(new)), strict=True))
    column = study.leading.column if study.leading else study.score()
    leaders = _leaders(study, column) if column else ()
    return Baseline(column, leaders, tuple((node, known[node]) for node in watched))


def _contacts(network: Network, node: int) -> tuple[str, ...]:
    if node < 0:
        return ()
    return tuple(network.ids.gather(neighbours(network.contacts, node)))


def _leaders(study: Study, column: str) -> tuple[str, ...]:
    def work() -> tuple[str, ...]:
        rows = selected(Table(study.nodes, column), Selection(top=LEADERS_REMEMBERED))
        return tuple(study.network.ids.gather(rows))

    owner = study.owner(column)
    return study.scope.remember(("leaders", owner and owner.computed, column), work)


def changes_since(earlier: Baseline, study: Study) -> pl.DataFrame:
    """New contacts of watched nodes, then moves among the leaders, the largest first."""
    network = study.scope.dataset.network
    numbers = network.numbers([node for node, _ in earlier.contacts])
    rows: list[tuple[str, str, str | None, int | None, int | None]] = [
        (contact, "new contact", node, None, None)
        for (node, before), number in zip(earlier.contacts, numbers, strict=True)
        for contact in sorted(set(_contacts(network, number)) - set(before))
    ]
    if earlier.score in study.score_columns:
        places = np.argsort(selected(Table(study.nodes, earlier.score), Selection())) + 1
        before = {node: place for place, node in enumerate(earlier.leaders, 1)}
        nodes = list(dict.fromkeys([*earlier.leaders, *_leaders(study, earlier.score)]))
        now = {
            node: int(places[number])
            for node, number in zip(nodes, study.network.numbers(nodes), strict=True)
            if number >= 0
        }
        beyond = len(earlier.leaders) + 1

        def ratio(node: str) -> float:
            """From 40th to 2nd says more than from 900th to 800th."""
            return before.get(node, beyond) / now.get(node, beyond)

        for node in sorted(nodes, key=lambda node: -abs(np.log(ratio(node)))):
            if before.get(node) != now.get(node):
                move = "rose" if ratio(node) > 1 else "fell"
                change = "gone" if node not in now else move if node in before else "new leader"
                rows.append((node, change, None, before.get(node), now.get(node)))
    text = dict.fromkeys(("node", "change", "of"), pl.String)
    return pl.DataFrame(rows, {**text, "rank_before": pl.Int64, "rank_now": pl.Int64}, orient="row")
