"""What a picture of a study shows."""

from dataclasses import dataclass

import numpy as np

from sna_tui.algorithms.declaration import Kind
from sna_tui.analysis.focus import around
from sna_tui.analysis.outcomes import computed
from sna_tui.analysis.study import Study
from sna_tui.analysis.tables import why
from sna_tui.errors import DataError
from sna_tui.job import Job
from sna_tui.network import Array
from sna_tui.pictures.scene import (
    MOST_NODES,
    Scene,
    network_scene,
    node_labels,
    numbered_groups,
    points_scene,
)
from sna_tui.recipe.runs import Run

_READABLE_NEIGHBOURHOOD = 80


@dataclass(frozen=True, eq=False)
class Map:
    scene: Scene
    nodes: Array
    """The study's number of each node that the scene was made from."""
    groups: Array | None

    def behind(self, mark: int) -> Array:
        """The node that a mark stands for, or the members of its community."""
        number = self.scene.marks[mark]
        return (
            self.nodes[self.groups == number] if self.scene.of_communities else self.nodes[[number]]
        )


def neighbourhood(study: Study, node: int) -> Array:
    """The nodes within two hops where a map of them can be read, else within one."""
    masks = [around(study.network, np.array([node]), hops) for hops in (1, 2)]
    return np.flatnonzero(masks[int(masks[1].sum() <= _READABLE_NEIGHBOURHOOD)])


def network_map(study: Study, nodes: Array, score: str | None, job: Job) -> Map:
    if not len(nodes):
        raise DataError("There are no nodes here to draw.")
    whole = len(nodes) == study.network.node_count
    keep = study.network.mask(nodes)
    scope, nodes = study.scope if whole else study.scope.part(keep), np.flatnonzero(keep)
    groups = study.communities if study.communities is not None else _predicted(study)[0]
    groups = None if groups is None else groups[nodes]
    if len(nodes) > MOST_NODES and (
        study.communities is None or groups is None or not np.ptp(groups)
    ):
        groups = computed(Run("leiden"), scope, job).values.to_numpy()
    listed = study.lists.get("watchlist")
    scene = network_scene(
        scope.network,
        scores=study.nodes[score].to_numpy()[nodes] if score else None,
        groups=groups,
        labels=node_labels(study.network.ids, study.names).gather(nodes),
        flagged=np.isin(nodes, listed.nodes) if listed else None,
        job=job,
    )
    return Map(scene, nodes, groups)


def embedding_map(study: Study, job: Job) -> Map:
    from sna_tui.algorithms.association.embeddings import projection

    job.begin("Projecting the embeddings")
    positions = projection(why.vectors(study))
    groups, names = _predicted(study)
    assert groups is not None
    scene = points_scene(
        positions,
        groups=groups,
        group_names=names,
        labels=node_labels(study.network.ids, study.names),
    )
    return Map(scene, np.arange(study.network.node_count), groups)


def _predicted(study: Study) -> tuple[Array | None, list[str]]:
    if (outcome := study.first(Kind.LABELS)) is None:
        return None, []
    return numbered_groups(outcome.computed.series["predicted"])
