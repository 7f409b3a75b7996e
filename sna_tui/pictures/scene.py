"""What a picture shows, apart from how it is drawn. The terminal and the files share it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from rich.cells import cell_len, set_cell_size
from scipy.sparse import csr_array

from sna_tui.job import Job
from sna_tui.network import Array, Network, row_numbers
from sna_tui.pictures.flows import flows, largest_groups
from sna_tui.pictures.layout import layout
from sna_tui.text import counted, visible

MOST_NODES = 2_500
"""A larger network is drawn as its communities."""
MOST_COMMUNITIES = 40
MOST_LINKS = 30_000

_LINKS_A_COMMUNITY = 3
_FIXED_SHAPES = 11
_LEAST_PULL_BETWEEN = 0.08


@dataclass(frozen=True, eq=False)
class Scene:
    """Every array but `links` has one entry a mark."""

    positions: Array
    """An x and a y, in units of any size. The y grows downward."""
    links: Array
    """Pairs of marks, the most telling first: a crowded picture draws only the first ones."""
    sizes: Array
    """From 0 to 1. The largest marks get labels."""
    groups: Array
    """Numbers from 1, and 0 for none."""
    labels: pl.Series
    flagged: Array
    marks: Array
    """The node numbers, or the community numbers."""
    caption: str
    link_count: int = 0
    """How many links there are, with those that `links` leaves out."""
    of_communities: bool = False
    of_points: bool = False
    """A plot of an embedding: it has no leaders to label."""
    group_names: Sequence[str] = ()
    """Group 1 has the first name. Without names, groups go by their numbers."""

    def label(self, mark: int, cells: int, ellipsis: str = "…") -> str:
        return clipped(self.labels[mark] or "", cells, ellipsis)

    def fitted(self, room: Array, most_stretch: float) -> Array:
        """The positions within a width and a height, stretched a little to fill both."""
        extent = np.ptp(self.positions, axis=0)
        scale = np.maximum(room, 1) / np.maximum(extent, 1e-12)
        scale = np.minimum(scale, scale.min() * most_stretch)
        centred = (self.positions - self.positions.min(axis=0) - extent / 2) * scale
        return np.clip(centred + room / 2, 0, room)

    def shapes(self, count: int) -> dict[int, int]:
        """Which of so many shapes each of the largest groups has, the largest group first."""
        groups = [] if self.of_communities else largest_groups(self.groups, count).tolist()
        # The first groups look the same in every picture. The others take what is left.
        own = {group: group - 1 for group in groups if group <= min(count, _FIXED_SHAPES)}
        spare = (shape for shape in range(count) if shape not in own.values())
        return {group: own[group] if group in own else next(spare) for group in groups}

    def group_name(self, group: int) -> str:
        return visible(self.group_names[group - 1]) if self.group_names else str(group)


def clipped(text: object, cells: int, ellipsis: str) -> str:
    """A user's text, made visible and no wider than so many cells."""
    plain = visible(text)
    if cell_len(plain) <= cells:
        return plain
    return set_cell_size(plain, cells - 1) + ellipsis if cells > 0 else ""


def node_labels(ids: pl.Series, names: pl.Series | None) -> pl.Series:
    """For each node its name, or its ID if it has none."""
    return ids if names is None else names.cast(pl.String).fill_null(ids)


def numbered_groups(predicted: pl.Series) -> tuple[Array, list[str]]:
    """Each node's group as a scene takes it, and the names of the groups."""
    names = predicted.cast(pl.String)
    numbers = names.rank("dense").fill_null(0).cast(pl.Int64).to_numpy()
    return numbers, names.drop_nulls().unique().sort().to_list()


def network_scene(
    network: Network,
    *,
    scores: Array | None,
    groups: Array | None,
    labels: pl.Series,
    flagged: Array | None = None,
    group_names: Sequence[str] = (),
    job: Job,
) -> Scene:
    """A map. Without scores, the nodes with most contacts lead.

    Above `MOST_NODES` it shows the largest communities, or the leading nodes if there is only one.
    """
    job.begin("Laying out the map")
    count = network.node_count
    groups = np.zeros(count, np.int64) if groups is None else groups.astype(np.int64)
    flagged = np.zeros(count, bool) if flagged is None else flagged.astype(bool)
    if count > MOST_NODES and np.count_nonzero(np.bincount(groups)[1:]) > 1:
        return _communities_scene(network, groups, group_names, flagged, job)

    if scores is None:
        scores = np.diff(network.contacts.indptr)
    scores = np.nan_to_num(scores.astype(np.float64), posinf=0, neginf=0)
    marks = np.sort(np.lexsort((-scores, ~flagged))[:MOST_NODES])
    nodes = counted(count, "node")
    if count > MOST_NODES:
        network = network.part(np.isin(np.arange(count), marks))
        nodes = f"The leading {MOST_NODES:,} of {nodes}"
    springs = _springs(network.contacts, groups[marks])
    links = _links(springs)
    return Scene(
        positions=layout(_strongest(springs, links), job),
        links=links[:MOST_LINKS],
        sizes=_sizes(scores[marks]),
        groups=groups[marks],
        labels=labels.gather(marks).cast(pl.String),
        flagged=flagged[marks],
        marks=marks,
        caption=f"{nodes}, {counted(len(links), 'linked pair')}",
        link_count=len(links),
        group_names=tuple(group_names),
    )


def points_scene(
    positions: Array, *, groups: Array, group_names: Sequence[str], labels: pl.Series
) -> Scene:
    """The plot of an embedding's two-dimensional projection."""
    count = len(positions)
    return Scene(
        positions=np.nan_to_num(positions.astype(np.float64)),
        links=np.zeros((0, 2), np.int32),
        sizes=np.zeros(count),
        groups=groups.astype(np.int64),
        labels=labels.cast(pl.String),
        flagged=np.zeros(count, bool),
        marks=np.arange(count),
        caption=f"{counted(count, 'node')}; similar ones lie close together",
        of_points=True,
        group_names=tuple(group_names),
    )


def _communities_scene(
    network: Network, groups: Array, names: Sequence[str], flagged: Array, job: Job
) -> Scene:
    flow = flows(network, groups, MOST_COMMUNITIES)
    between = flow.weights + flow.weights.T
    np.fill_diagonal(between, 0)
    # Large communities all touch. Each keeps the links that are heaviest for their sizes.
    affinity = between / np.sqrt(np.outer(flow.sizes, flow.sizes))
    kept = np.argsort(np.argsort(-affinity, kind="stable")) < _LINKS_A_COMMUNITY
    springs = _springs(csr_array(affinity * (kept | kept.T)), np.zeros(len(between)))
    links = _links(springs)
    labels = [
        f"{names[number - 1] if names else number} ({size:,})"
        for number, size in zip(flow.communities, flow.sizes, strict=True)
    ]
    shown = counted(flow.total, "community", "communities")
    if flow.total > len(between):
        shown = f"The {len(between)} largest of {shown}"
    return Scene(
        positions=layout(springs, job),
        links=links,
        sizes=flow.sizes / flow.sizes[0],
        groups=flow.communities,
        labels=pl.Series(labels),
        flagged=np.isin(flow.communities, groups[flagged]),
        marks=flow.communities,
        caption=f"{shown} (members in brackets), with their strongest links",
        link_count=len(links),
        of_communities=True,
    )


def _springs(contacts: csr_array, groups: Array) -> csr_array:
    """How hard each link pulls. Hubs pull little on each contact, or they would ball up the map."""
    if not contacts.nnz:
        return contacts
    rows, columns = row_numbers(contacts), contacts.indices
    degree = np.diff(contacts.indptr)
    pull = np.clip(contacts.data / (np.median(contacts.data) or 1), 0.1, 10) ** 0.5
    pull /= np.sqrt(degree[rows] * degree[columns].astype(np.float64))
    # Groups are held apart once there are too many nodes to follow single links.
    pull[groups[rows] != groups[columns]] *= np.clip(100 / len(degree), _LEAST_PULL_BETWEEN, 1)
    return csr_array((pull, columns, contacts.indptr), shape=contacts.shape)


def _links(springs: csr_array) -> Array:
    rows = row_numbers(springs)
    once = rows < springs.indices
    pairs = np.column_stack([rows[once], springs.indices[once]])
    return pairs[np.argsort(-springs.data[once], kind="stable")]


def _strongest(springs: csr_array, links: Array) -> csr_array:
    """The springs that a dense network is laid out by: its strongest, and one for every node."""
    if len(links) <= MOST_LINKS:
        return springs
    firsts = np.unique(links.ravel(), return_index=True)[1] // 2
    ends = links[np.union1d(np.arange(MOST_LINKS), firsts)].T
    half = csr_array((springs[ends[0], ends[1]], tuple(ends)), shape=springs.shape)
    return half + half.T


def _sizes(scores: Array) -> Array:
    if not len(scores) or not np.ptp(scores):
        return np.zeros(len(scores))
    return (scores - scores.min()) / np.ptp(scores)
