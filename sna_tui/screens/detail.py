"""The pane beside the view on a wide terminal: all about the row under the cursor."""

from rich.text import Text

from sna_tui.analysis.neighbourhood import contact_count, ties
from sna_tui.analysis.study import Study
from sna_tui.screens.views import markers
from sna_tui.screens.views.base import View
from sna_tui.text import counted
from sna_tui.widgets import look

_CONTACTS = 5
_SHORT = 18


def detail(view: View, width: int) -> list[Text]:
    study, cells, node = view.study, view.cells(), view.node
    told_below = study.nodes.columns if node else []
    own = _fields({key: value for key, value in cells.items() if key not in told_below}, width)
    lines = [*own, Text()] if own else []
    if node:
        lines += _node(study, int(study.scope.found([node])[0]), width)
    return lines


def _node(study: Study, node: int, width: int) -> list[Text]:
    network = study.network
    cells = study.nodes.row(node, named=True)
    lines = look.wrapped(cells.pop("node"), width, look.HEADING)
    for score in study.score_columns[:_SHORT]:
        cells[score] = f"{look.safe(cells[score])}  #{study.ranks(score, [node])[0]:,}"
    lines += _fields(cells, width)
    lines += [Text(), Text(counted(contact_count(network, node), "contact"), "bold")]
    for tie in ties(network, node, _CONTACTS):
        sign, style = markers.listing(study, tie.node)
        arrow = markers.arrow(tie.outward, tie.inward, network.directed)
        left = Text.assemble(arrow, (sign + markers.node_label(study, tie.node), style))
        lines.append(look.spread(left, Text(f" {look.safe(tie.weight)}"), width))
    return lines


def _fields(cells: dict[str, object], width: int) -> list[Text]:
    lines = []
    for name, value in cells.items():
        label, text = Text(look.safe(name), look.MUTED), look.safe(value)
        if len(text) > _SHORT and len(text) + label.cell_len >= width:
            lines += [label, *look.wrapped(text, width)]
        elif text:
            lines.append(look.spread(label, Text(f" {text}"), width))
    return lines
