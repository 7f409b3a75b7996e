"""Each field of a Recipe as a flag. The command is built from these, and printed from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from sna_tui.algorithms.catalogue import ALGORITHMS
from sna_tui.errors import UsageError
from sna_tui.recipe.runs import FOCUS_FORMS, Focus, cells, joined, whole_numbers

Part = Literal["inputs", "shaping", "lists", "decisions", "selection", "recipe"]
Reader = Callable[[str, str], Any]


@dataclass(frozen=True)
class Flag:
    part: Part
    field: str
    name: str
    value: str
    """The placeholder in the help. A switch has none, and "N" takes a whole number."""
    help: str
    gather: Callable[[Iterable[Any], Iterable[Any]], tuple[Any, ...]] | None = None
    """For a flag that may be repeated: how its values join those that a case already holds."""
    read: Reader = lambda text, flag: text
    write: Callable[[Any], str] = str

    @property
    def key(self) -> str:
        return f"{self.part}_{self.field}"


def _pair(text: str, flag: str) -> tuple[str, str]:
    parts = cells(text)
    if len(parts) < 2:
        raise UsageError(f"{flag} takes an ID, a comma and a value, not {text!r}.")
    return parts[0].strip(), ",".join(parts[1:]).strip()


def _weight_map(text: str, flag: str) -> tuple[tuple[str, float], ...]:
    pairs = []
    for entry in cells(text):
        word, _, number = entry.rpartition("=")
        try:
            weight = float(number)
        except ValueError:
            weight = math.nan
        if not (word.strip() and 0 <= weight < math.inf):
            raise UsageError(f"{flag} takes WORD=NUMBER from 0, as in Low=0.25; not {entry!r}.")
        pairs.append((word.strip(), weight))
    return tuple(pairs)


def _one_of(*choices: str) -> Reader:
    def read(text: str, flag: str) -> str:
        if text not in choices:
            raise UsageError(f"{flag} takes {' or '.join(map(repr, choices))}, not {text!r}.")
        return text

    return read


def _distinct(held: Iterable[Any], given: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys([*held, *given]))


def _latest(held: Iterable[Any], given: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict([*held, *given]).items())


_PAIRS: dict[str, Any] = {"gather": _latest, "read": _pair, "write": joined}
_NUMBERS: dict[str, Any] = {"read": whole_numbers, "write": joined}

# fmt: off
READING = (
    Flag("inputs", "source", "--source", "COL", "The column that a link starts from: a name or a position from 1."),
    Flag("inputs", "target", "--target", "COL", "The column that a link points to."),
    Flag("inputs", "weight", "--weight", "COL", "The column of strengths, or 'none' to count rows."),
    Flag("inputs", "time", "--time", "COL", "The column of times."),
    Flag("shaping", "directed", "--directed/--undirected", "", "Default: what the file declares, else directed."),
    Flag("shaping", "unweighted", "--unweighted", "", "Every distinct edge weighs 1."),
    Flag("shaping", "weight_map", "--weight-map", "MAP", "Words to numbers. Default: Low=0.25,Medium=0.5,High=1.",
         read=_weight_map, write=lambda pairs: joined(f"{word}={number}" for word, number in pairs)),
    Flag("inputs", "where", "--where", "EXPR", "Keep the rows for which a SQL expression holds."),
    Flag("shaping", "all_rows", "--all-rows", "", "Keep rows whose Real_Event_Flag is 0."),
    Flag("shaping", "keep_loops", "--keep-loops", "", "Keep links from a node to itself."),
    Flag("shaping", "skip_bad_rows", "--skip-bad-rows", "", "Drop and count rows that cannot be read."),
    Flag("shaping", "since", "--since", "DATE", "Keep rows from this date on."),
    Flag("shaping", "until", "--until", "DATE", "Keep rows up to this date."),
    Flag("inputs", "split_targets", "--split-targets", "SEP", "Several recipients in a cell, parted by SEP."),
    Flag("inputs", "group", "--group", "COL", "Link all who share a value of this column; needs --member."),
    Flag("inputs", "member", "--member", "COL", "The column of the members of each --group."),
    Flag("shaping", "max_group", "--max-group", "N", "Drop and count groups with more members than this."),
    Flag("inputs", "matrix", "--matrix", "", "The table is an adjacency or affiliation matrix."),
    Flag("shaping", "layers", "--layers", "NAME,...", "Of several files, analyse only these.",
         read=lambda text, flag: tuple(map(str.strip, cells(text))), write=joined),
    Flag("shaping", "nodes", "--nodes", "FILE", "Node attributes, joined by the first column."),
    Flag("lists", "exclude", "--exclude", "FILE", "Leave these nodes out, one ID a line."),
    Flag("lists", "aliases", "--aliases", "FILE", "Rows of an ID and the ID that it stands for."),
    Flag("inputs", "encoding", "--encoding", "NAME", "The text encoding. Default: UTF-8."),
    Flag("lists", "encoding", "--list-encoding", "NAME", "The encoding of ID lists and labels, if it is not that one."),
    Flag("inputs", "separator", "--separator", "CHAR", "What parts the columns."),
    Flag("inputs", "header", "--header/--no-header", "", "Whether the first row names the columns."),
    Flag("inputs", "sheet", "--sheet", "NAME", "The sheet of a workbook."),
    Flag("inputs", "date_order", "--date-order", "dmy|mdy", "How to read 01/02/2024.", read=_one_of("dmy", "mdy")),
    Flag("inputs", "decimal", "--decimal", "CHAR", "The decimal mark, a point or a comma.", read=_one_of(".", ",")),
)
ANALYSIS = (
    Flag("lists", "watchlist", "--watchlist", "FILE", "Known-bad IDs. Adds A_watchlist."),
    Flag("lists", "watched", "--watch", "ID", "One more ID on the watchlist.", gather=_distinct),
    Flag("lists", "labels", "--labels", "FILE", "node,label rows, or a node attribute. Adds A_<label> and predicted."),
    Flag("lists", "labelled", "--label", "ID,LABEL", "One more labelled node.", gather=_distinct, read=_pair, write=joined),
    Flag("lists", "golden", "--golden", "FILE", "Known leaders: reports how many each ranking has in its --top."),
    Flag("recipe", "fit_weights", "--fit-weights", "", "Choose the Low/Medium/High values by cross-validation."),
    Flag("recipe", "focus", "--focus", "PART", f"Work on a part: {FOCUS_FORMS}.",
         gather=lambda held, given: tuple(given), read=lambda text, flag: Focus.parse(text)),
    Flag("recipe", "partition", "--partition", "COL", "The C_ column that community options use. Default: the first."),
)
DECISIONS = (
    Flag("shaping", "excluded", "--exclude-node", "ID", "Leave this node out.", gather=_distinct),
    Flag("shaping", "merged", "--merge", "ID,INTO", "Treat the first ID as the second.", **_PAIRS),
    Flag("decisions", "not_services", "--not-service", "ID", "Stop proposing this node as a service.", gather=_distinct),
    Flag("decisions", "verdicts", "--verdict", "ID,VERDICT", "escalated, cleared or watch.", **_PAIRS),
    Flag("decisions", "notes", "--note", "ID,TEXT", "A note on a node.", **_PAIRS),
    Flag("decisions", "community_names", "--name", "ID,NAME", "Name the community that this node is in.", **_PAIRS),
)
OUTPUT = (
    Flag("selection", "table", "--table", "NAME", "nodes (default), communities, edges, cliques, services, dropped; see --list-tables."),
    Flag("selection", "top", "--top", "N", "Only the first N rows. Listed nodes do not use them up."),
    Flag("selection", "sort", "--sort", "COL", "Default: the first R_ or A_ column, ties by ID."),
    Flag("selection", "ascending", "--ascending/--descending", "", "Default: scores and counts fall, all else rises."),
    Flag("selection", "per_community", "--per-community", "N", "Only the first N nodes of each community."),
    Flag("selection", "communities", "--community", "3,7", "Only these communities.", **_NUMBERS),
    Flag("selection", "nodes", "--node", "ID", "Only this node, or the node that a table is about.", gather=_distinct),
    Flag("selection", "clique", "--clique", "N", "Only this clique."),
    Flag("selection", "compare", "--compare", "COL", "One of the two partitions for --table moved.", gather=_distinct),
    Flag("selection", "filters", "--filter", "EXPR", "Only rows that meet a SQL condition, or hold a text.", gather=_distinct),
    Flag("selection", "rows", "--rows", "1,4", "Only these rows of the sorted table.", **_NUMBERS),
    Flag("selection", "hidden", "--hide", "COL", "Leave this column out.", gather=_distinct),
    Flag("selection", "explain", "--explain", "", "Add a why column."),
    Flag("selection", "score", "--score", "COL", "The score to explain. Default: the sort column, else the first."),
    Flag("selection", "picture", "--picture", "NAME", "What an SVG or PNG shows: map, partitions or embedding."),
    Flag("selection", "raw", "--raw", "", "No spreadsheet guard in CSV."),
)
# fmt: on

FLAGS = (*READING, *ANALYSIS, *DECISIONS, *OUTPUT)

PARAMETERS = {p.name: p for algorithm in ALGORITHMS for p in algorithm.parameters}
