"""SVG and PNG: which scenes a handover's picture shows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

import numpy as np
import polars as pl

from sna_tui.errors import UsageError
from sna_tui.export.handover import Handover
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.pictures.figure import Panel, picture
from sna_tui.pictures.scene import Scene, network_scene, node_labels, numbered_groups, points_scene
from sna_tui.text import counted, suggestion


def write_svg(handover: Handover, stream: BinaryIO) -> list[str]:
    return _write(handover, stream, "svg")


def write_png(handover: Handover, stream: BinaryIO) -> list[str]:
    return _write(handover, stream, "png")


def _write(handover: Handover, stream: BinaryIO, kind: str) -> list[str]:
    if handover.picture not in _PANELS:
        raise UsageError(
            f"No picture {handover.picture!r}. {suggestion(handover.picture, _PANELS)}"
        )
    drawn = picture(_PANELS[handover.picture](handover), kind)
    stream.write(drawn.content)
    note = "The picture's font lacks some characters of the labels. An .svg file shows them."
    return [note] * drawn.lacks_glyphs


def map_panels(handover: Handover) -> list[Panel]:
    nodes = handover.nodes.filter(handover.chosen)
    names: list[str] = []
    groups, colouring = None, ""
    if handover.partitions:
        colouring = handover.partitions[0]
        groups = _communities(nodes[colouring])
    elif "predicted" in nodes.columns:
        colouring = "predicted"
        groups, names = _predicted(nodes)
    scene = _map(handover, nodes, groups, names)
    if scene.of_communities:
        return [Panel(f"Communities by {colouring}", scene)]
    title = f"Map, sized by {handover.ranking or 'contacts'}"
    return [Panel(title + f" and coloured by {colouring}" * bool(colouring), scene)]


def partition_panels(handover: Handover) -> list[Panel]:
    if not handover.partitions:
        raise UsageError("The partitions picture needs some. Add --communities louvain,leiden.")
    nodes = handover.nodes.filter(handover.chosen)
    # Laid out without groups, so that it flatters none of the partitions.
    scene = _map(handover, nodes, None, ())
    panels = []
    for name in handover.partitions:
        groups = _communities(nodes[name])
        count = counted(int(np.count_nonzero(np.unique(groups))), "community", "communities")
        panels.append(Panel(f"{name}: {count}", replace(scene, groups=groups[scene.marks])))
    return panels


def embedding_panels(handover: Handover) -> list[Panel]:
    from sna_tui.algorithms.association.embeddings import projection

    if handover.embedding is None:
        raise UsageError(
            "The embedding picture needs a run that makes one. Add --labels FILE --method skipgram."
        )
    nodes = handover.nodes.filter(handover.chosen)
    groups, names = _predicted(nodes)
    places = projection(handover.embedding)[handover.chosen]
    scene = points_scene(places, groups=groups, group_names=names, labels=_labels(handover))
    return [Panel("Embedding" + ", coloured by predicted group" * bool(names), scene)]


_PANELS = {"map": map_panels, "partitions": partition_panels, "embedding": embedding_panels}


def _map(
    handover: Handover, nodes: pl.DataFrame, groups: Array | None, names: Sequence[str]
) -> Scene:
    listed = nodes.get_column("listed", default=pl.Series())
    return network_scene(
        handover.network if handover.chosen.all() else handover.network.part(handover.chosen),
        scores=nodes[handover.ranking].cast(pl.Float64).to_numpy() if handover.ranking else None,
        groups=groups,
        group_names=names,
        labels=_labels(handover),
        flagged=listed.fill_null(False).to_numpy() if listed.dtype == pl.Boolean else None,
        job=Job(),
    )


def _communities(column: pl.Series) -> Array:
    return column.fill_null(0).cast(pl.Int64).to_numpy()


def _predicted(nodes: pl.DataFrame) -> tuple[Array, list[str]]:
    if "predicted" not in nodes.columns:
        return np.zeros(nodes.height, np.int64), []
    return numbered_groups(nodes["predicted"])


def _labels(handover: Handover) -> pl.Series:
    return node_labels(handover.network.ids, handover.names).filter(pl.Series(handover.chosen))
