"""One HTML file for someone who was not there. It runs no script and loads nothing."""

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from typing import BinaryIO

import numpy as np

from sna_tui.export.formats import INSTALL_PLOT, can_plot
from sna_tui.export.handover import Handover
from sna_tui.export.method import run_facts
from sna_tui.export.page import aside, escaped, listing, table

_TITLE = "Network analysis report"
_MOST_ROWS, _MOST_COMMUNITIES, _MOST_LEADS = 100, 50, 1_000
_MOST_FACTS, _MOST_PARTITIONS = 60, 4
_MOST_COMMAND = 100_000


def write_html(handover: Handover, stream: BinaryIO) -> list[str]:
    sections = {title: body for title, body in _sections(handover) if body}
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; img-src data:; style-src 'sha256-{digest}'; "
        "base-uri 'none'; form-action 'none'"
    )
    links = "".join(f'<a href="#{title.lower()}">{title}</a>' for title in sections)
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_TITLE}</title><style>{style}</style></head>",
        f"<body><header><h1>{_TITLE}</h1><nav>{links}</nav>{_figures(handover)}</header>",
        *(
            f'<section id="{title.lower()}"><h2>{title}</h2>\n{body}</section>'
            for title, body in sections.items()
        ),
        "</body></html>\n",
    ]
    stream.write("\n".join(lines).encode())
    return [] if can_plot() else [f"The report has no pictures. {INSTALL_PLOT}"]


def _sections(handover: Handover) -> list[tuple[str, str]]:
    sections = [
        ("Receipt", listing(handover.receipt, "receipt")),
        ("Notes", listing(handover.notes, "notes")),
    ]
    if handover.leads is not None and handover.leads.height:
        caution = "A score shows association in these records. It is no evidence of wrongdoing."
        leads = table(handover.leads, _MOST_LEADS, handover.ranking)
        sections.append(("Leads", aside(caution) + leads))
    title = "Leaders" if handover.table_name == "nodes" else handover.table_name.capitalize()
    sections.append((title, table(handover.table, _MOST_ROWS, handover.ranking or "size")))
    if handover.communities is not None and handover.table_name != "communities":
        sections.append(("Communities", table(handover.communities, _MOST_COMMUNITIES, "size")))
    if can_plot():
        sections.append(("Pictures", _pictures(handover)))
    command = f"<pre>{escaped(handover.command, _MOST_COMMAND)}</pre>"
    again = aside("This writes the same report again from the same input.") + command
    return [*sections, ("Method", _method(handover)), ("Command", again * bool(handover.command))]


def _figures(handover: Handover) -> str:
    network = handover.network
    figures: dict[str, object] = {
        "Nodes": network.node_count,
        "Directed edges" if network.directed else "Undirected edges": network.edge_count,
        "Total weight": network.total_weight,
        "Density": network.density,
    }
    if handover.communities is not None:
        figures["Communities"] = handover.communities.height
    if "verdict" in handover.nodes.columns:
        figures["Verdicts"] = handover.nodes["verdict"].count()
    cards = "".join(f"<div><b>{escaped(value)}</b>{name}</div>" for name, value in figures.items())
    return f'<div class="figures">{cards}</div>'


def _method(handover: Handover) -> str:
    parts = []
    for run, facts in run_facts(handover).items():
        pairs = [f"<dt>{escaped(k)}</dt><dd>{escaped(v)}</dd>" for k, v in facts[:_MOST_FACTS]]
        parts.append(f"<h3>{escaped(run)}</h3><dl>{''.join(pairs)}</dl>")
        if len(facts) > _MOST_FACTS:
            parts.append(aside(f"--summary has {len(facts) - _MOST_FACTS:,} more facts."))
    return "\n".join(parts)


def _pictures(handover: Handover) -> str:
    from sna_tui.export import images
    from sna_tui.pictures.figure import picture
    from sna_tui.pictures.scene import MOST_NODES

    whole = replace(handover, chosen=np.ones(handover.network.node_count, bool))
    drawings = [images.map_panels(whole)]
    if handover.chosen.any() and not handover.chosen.all():
        (panel,) = images.map_panels(handover)
        if panel.scene.link_count >= len(panel.scene.marks) - 1 > 0:  # more than scattered dots
            drawings.append([panel._replace(title="The selected nodes")])
    cut = ""
    if len(handover.partitions) > 1 and handover.network.node_count <= MOST_NODES:
        first = handover.partitions[:_MOST_PARTITIONS]
        drawings.append(images.partition_panels(replace(whole, partitions=first)))
        if len(first) < len(handover.partitions):
            cut = aside(
                f"The first {len(first)} of {len(handover.partitions)} partitions are drawn."
            )
    if handover.embedding is not None:
        drawings.append(images.embedding_panels(whole))
    tags = []
    for panels in drawings:
        described = escaped("; ".join(f"{title}. {scene.caption}" for title, scene in panels))
        data = b64encode(picture(panels, "svg").content).decode()
        tags.append(f'<img alt="{described}" src="data:image/svg+xml;base64,{data}">')
    return "\n".join(tags) + cut
