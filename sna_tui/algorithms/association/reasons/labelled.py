"""Group scores: the labelled members whose label reaches a node."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from sna_tui.algorithms.association.diffusion import Diffusion
from sna_tui.algorithms.association.groups import spreading_steps
from sna_tui.algorithms.association.reasons.explanation import Explanation, source_shares
from sna_tui.algorithms.declaration import Result
from sna_tui.job import Job
from sna_tui.network import Array, Network, row_numbers
from sna_tui.text import counted


class LabelledExplainer:
    """Exact for label spreading. A classifier's score is no sum, and is shared out the same way."""

    def __init__(self, network: Network, result: Result, damping: float) -> None:
        self._network, self._damping = network, damping
        self._names = [name[2:] for name in result.columns if name.startswith("A_")]
        self._scores = [np.asarray(result.columns[f"A_{name}"]) for name in self._names]
        self._labels: pl.Series = result.columns["label"]
        groups = result.columns["predicted"].cast(pl.Enum(self._names)).to_physical()
        self._groups = groups.cast(pl.Int32).fill_null(-1).to_numpy()
        self._members = _members(self._labels, self._names)

    def explain(self, node: int) -> Explanation:
        group = self._groups[node]
        if group < 0:
            group = np.argmax([scores[node] for scores in self._scores])
        impulse = np.zeros(self._network.node_count, np.float32)
        impulse[node] = 1
        steps = spreading_steps(self._damping)
        arrived = Diffusion(self._network).spread(impulse, self._damping, steps, Job())
        members = np.flatnonzero(self._members[:, [group]].toarray())
        pulls, score = arrived[members].astype(np.float64), float(self._scores[group][node])
        what = f"labelled {self._names[group]}"
        shares = source_shares(self._network, node, members, pulls, score, what)
        return Explanation(self.sentences(np.array([node]), Job())[0], shares)

    def sentences(self, nodes: Array, job: Job) -> list[str]:
        job.step()
        ties, groups = self._network.contacts[nodes], self._groups[nodes]
        rows = row_numbers(ties)
        guessed = np.where(self._labels.is_null().to_numpy(), self._groups, -1)
        predicted = np.bincount(rows[guessed[ties.indices] == groups[rows]], minlength=len(nodes))
        links = csr_array((np.ones(ties.nnz), ties.indices, ties.indptr), ties.shape)
        by_group = (links @ self._members).tocoo()
        own = by_group.col == groups[by_group.row]
        labelled = np.bincount(by_group.row[own], by_group.data[own], len(nodes)).astype(np.int64)
        facts = zip(
            nodes.tolist(),
            self._labels.gather(nodes).to_list(),
            np.diff(ties.indptr).tolist(),
            labelled.tolist(),
            (labelled + predicted).tolist(),
            strict=True,
        )
        return [self._sentence(*row) for row in facts]

    def _sentence(
        self, node: int, label: str | None, contacts: int, labelled: int, alike: int
    ) -> str:
        if label is not None:
            return f"It is labelled {label}."
        group = self._groups[node]
        if group < 0:
            return "It is close to no labelled group."
        name, score = self._names[group], self._scores[group][node]
        if not score:
            return f"No label reaches it; {name} is a guess, as the largest group."
        return (
            f"It is closest to {name} ({score:.2f}), which holds {alike:,} of its "
            f"{counted(contacts, 'contact')}, {labelled:,} of them labelled."
        )


def _members(labels: pl.Series, names: list[str]) -> csr_array:
    """A node by group matrix from the label column, where a name may itself hold the separator."""
    holders = labels.to_frame("label").with_row_index("node").drop_nulls().group_by("label")
    number = {name: group for group, name in enumerate(names)}
    pairs = [np.zeros((2, 0), np.int64)]
    for label, nodes in holders.agg("node").iter_rows():
        held = [label] if label in number else [n for n in names if f"|{n}|" in f"|{label}|"]
        pairs += [np.array([nodes, [number[name]] * len(nodes)]) for name in held]
    rows, groups = np.hstack(pairs)
    return csr_array((np.ones(len(rows)), (rows, groups)), (len(labels), len(names)))
