"""How a node is marked wherever it appears: always by a character, never by colour alone."""

import numpy as np
from rich.text import Text

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.study import Study
from sna_tui.pictures.colours import group_colour
from sna_tui.widgets import look

LEGEND = "● marked   ! on the watchlist   + labelled   E escalated   C cleared   W to watch"
_LISTS = {"watchlist": ("!", f"bold {look.ALERT}"), "labels": ("+", f"bold {look.GOOD}")}


def listing(study: Study, node: int) -> tuple[str, str]:
    """The character and the style of a node that is on a list."""
    for name, marker in _LISTS.items():
        if node >= 0 and (found := study.lists.get(name)):
            place = np.searchsorted(found.nodes, node)
            if place < len(found.nodes) and found.nodes[place] == node:
                return marker
    return " ", ""


def gutter(study: Study, node: int, marked: bool) -> Text:
    """Three cells: the mark, the list and the verdict."""
    verdict = study.nodes["verdict"][node] if node >= 0 else None
    return Text.assemble(
        ("●", look.ACCENT) if marked else " ",
        listing(study, node),
        (verdict[0].upper(), look.VERDICT_STYLES[verdict]) if verdict else " ",
    )


def cell_style(study: Study, column: str, value: object) -> str:
    owner = study.owner(column)
    is_partition = owner and owner.run.kind is Kind.PARTITION and column == owner.column
    if isinstance(value, int) and (column == "community" or is_partition):
        return group_colour(value)
    return look.VERDICT_STYLES.get(str(value), "") if column in ("verdict", "value") else ""


def arrow(outward: bool, inward: bool, directed: bool) -> str:
    return "─" if not directed else "↔" if outward and inward else "→" if outward else "←"


def node_label(study: Study, node: int) -> str:
    name = None if study.names is None else study.names[node]
    node_id = study.network.ids[node]
    return look.safe(node_id if name in (None, node_id) else f"{name} ({node_id})")
