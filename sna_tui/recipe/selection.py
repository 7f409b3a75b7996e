"""Which table to show or write, and which of its rows and columns."""

from dataclasses import dataclass

from sna_tui.errors import UsageError
from sna_tui.text import suggestion

TABLES = {
    "nodes": "Every node with its scores, communities, attributes and verdict",
    "communities": "Size, internal and outgoing weight, density, conductance and leader",
    "edges": "The linked pairs; with --community or --node, those among the chosen nodes",
    "overlaps": "The pairs that are linked in more than one layer",
    "rows": "The source rows behind the link of two --node, with line numbers",
    "dropped": "The rows that were left out, with line numbers and reasons",
    "look-alikes": "IDs that probably mean the same node",
    "unmatched": "Entries of the lists that name no node, with near matches",
    "services": "Likely call centres and other service numbers, with the evidence",
    "cliques": "One row for each member of each clique",
    "clique-list": "One row a clique; those of a --node, or those overlapping a --clique",
    "cuts": "Modularity against the number of groups, for girvan-newman and smith-pittman",
    "runs": "Each run with its time, groups, modularity and known leaders found",
    "comparison": "Each pair of partitions and of rankings, side by side",
    "moved": "The nodes on which two --compare partitions disagree",
    "shares": "Where the score of a --node comes from",
    "paths": "The shortest and strongest paths between two --node, and their common contacts",
    "similar": "The nodes whose embedding is closest to that of a --node",
    "embeddings": "One vector a node, from a --labels run",
    "decisions": "Every verdict, note, exclusion, merge and name",
    "changes": "New contacts of watched nodes and moves in rank since a case's earlier input",
}
PICTURES = ("map", "partitions", "embedding")


@dataclass(frozen=True)
class Selection:
    """Applied in this order: communities and nodes, filters, sort, rows, per_community, top."""

    table: str = "nodes"
    communities: tuple[int, ...] = ()
    nodes: tuple[str, ...] = ()
    clique: int | None = None
    compare: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    sort: str | None = None
    ascending: bool | None = None
    rows: tuple[int, ...] = ()
    per_community: int | None = None
    top: int | None = None
    hidden: tuple[str, ...] = ()
    explain: bool = False
    score: str | None = None
    picture: str = "map"
    raw: bool = False

    def __post_init__(self) -> None:
        for flag, value, known in (
            ("table", self.table, TABLES),
            ("picture", self.picture, PICTURES),
        ):
            if value not in known:
                raise UsageError(f"There is no --{flag} {value!r}. {suggestion(value, known)}")
        for flag, count in (("--top", self.top), ("--per-community", self.per_community)):
            if count is not None and not (isinstance(count, int) and count >= 1):
                raise UsageError(f"{flag} takes a whole number from 1, not {count!r}.")
