import numpy as np

from sna_tui.job import Job
from sna_tui.pictures.scene import network_scene
from tests.support import from_networkx


def scene_of(graph, group_of=None, flagged=(), scores=None):
    network = from_networkx(graph)
    return network_scene(
        network,
        scores=scores,
        groups=group_of and np.array([group_of(node) for node in network.ids], np.int32),
        labels=network.ids,
        flagged=np.isin(network.ids, flagged),
        job=Job(),
    )
