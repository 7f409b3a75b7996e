"""Which column plays which part: as named, as declared, or as its name and values show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from sna_tui.errors import UsageError
from sna_tui.reading import names
from sna_tui.reading.numbers import MISSING, mostly_numeric
from sna_tui.reading.options import DEFAULT_WEIGHT_MAP, Input
from sna_tui.reading.table import Roles, Table
from sna_tui.reading.times import CLOCK, looks_like_times
from sna_tui.text import suggestion

_ROW_NUMBER_NAMES = {"", "id", "num", "no", "nr", "n", "row", "index", "idx", "rownum", "rowid"}
_STRENGTH_NAMES = {"label", "intensity", "tie", "level", "frequency"}
_MOST_COLUMNS = 200


@dataclass(frozen=True)
class Mapping:
    roles: Roles
    flag: str | None
    """The Real_Event_Flag column."""
    direction: str | None
    """Gephi's Type column."""
    question: str | None
    """What must be asked before the roles can be trusted."""
    unused_numbers: tuple[str, ...]


class _Column:
    def __init__(self, table: Table, place: int) -> None:
        self.name, self.place, self._table = table.columns[place], place, table
        unnamed = self.name == f"column_{place + 1}" or self.name.startswith("Unnamed: ")
        self.words = () if unnamed else names.words(self.name)

    @cached_property
    def values(self) -> list[str]:
        values = self._table.sample[self.name].drop_nulls().to_list()
        return [value for value in values if value not in MISSING and value != self.name]

    @cached_property
    def numeric(self) -> bool:
        return mostly_numeric(self.values)

    @cached_property
    def dated(self) -> bool:
        return not self.numeric and looks_like_times(self.values[:40])

    @cached_property
    def timed(self) -> bool:
        """Numbers of ten digits may be phones, so their name must not speak against it."""
        may_be = not self.words or self.named(names.TIME_WORDS) or self.words[-1] == "at"
        return self.dated or (
            self.numeric and may_be and looks_like_times(self.values[:40], self.name)
        )

    @cached_property
    def counts_rows(self) -> bool:
        if not self.values or not all(re.fullmatch(r"[0-9]{1,12}", v) for v in self.values[:-1]):
            return False
        numbers = [int(value) for value in self.values if re.fullmatch(r"[0-9]{1,12}", value)]
        consecutive = all(b == a + 1 for a, b in pairwise(numbers))
        if self._table.header and "".join(self.words) in _ROW_NUMBER_NAMES:
            return len(set(numbers)) == len(numbers)
        return consecutive and len(numbers) > 1 and numbers[0] <= 1

    def named(self, vocabulary: frozenset[str] | set[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    def share_among(self, words: set[str]) -> float:
        return sum(value.lower() in words for value in self.values) / max(len(self.values), 1)


def find_column(table: Table, wanted: str, option: str) -> str:
    """The column that the user means by a name in any letter case, or by a position from 1."""
    for fold in (str, lambda name: " ".join(name.split()).casefold()):
        for name in table.columns:
            if fold(name) == fold(wanted):
                return name
    if re.fullmatch(r"[0-9]{1,6}", wanted) and 1 <= int(wanted) <= len(table.columns):
        return table.columns[int(wanted) - 1]
    raise UsageError(
        f"{option} {wanted}: {table.name} has no such column. "
        + suggestion(wanted, table.columns[:_MOST_COLUMNS])
    )


def map_columns(
    table: Table,
    options: Input,
    weight_map: Sequence[tuple[str, float]] = DEFAULT_WEIGHT_MAP,
    weighted: bool = True,
) -> Mapping:
    """With --group, the source is the member and the target is the group."""
    roles = _given(table, options, weighted)
    columns = [_Column(table, place) for place in range(min(len(table.columns), _MOST_COLUMNS))]
    flag = next((c.name for c in columns if "".join(c.words) == "realeventflag"), None)
    direction = next((c.name for c in columns if _states_direction(c)), None)
    strengths = {word.lower() for word, _ in (*weight_map, *DEFAULT_WEIGHT_MAP)}

    def free() -> list[_Column]:
        taken = (flag, direction, *vars(roles).values())
        return [column for column in columns if column.name not in taken]

    question = None
    if table.declared.roles:
        return Mapping(roles, flag, direction, None, ())
    if not (roles.source and roles.target):
        roles, question = _guess_ends(table, roles, columns, free(), strengths)
    if not roles.time and not _is_none(options.time):
        roles = replace(roles, time=_guess_time(free()))
    if weighted and not (roles.weight or _is_none(options.weight) or options.group):
        custom_map = tuple(weight_map) != DEFAULT_WEIGHT_MAP
        weight, doubt = _guess_weight(table, free(), strengths, flag is not None, custom_map)
        roles, question = replace(roles, weight=weight), question or doubt
    numbers = tuple(c.name for c in free()[:20] if c.numeric and not (c.counts_rows or c.timed))
    return Mapping(roles, flag, direction, question, numbers)


def _is_none(option: str | None) -> bool:
    return option is not None and option.lower() == "none"


def _given(table: Table, options: Input, weighted: bool) -> Roles:
    if bool(options.group) != bool(options.member):
        raise UsageError("--group and --member go together. Give both.")
    if options.group and (options.source or options.target):
        raise UsageError("Give either --group and --member, or --source and --target.")
    if options.group and options.weight and not _is_none(options.weight):
        raise UsageError(
            "With --group, a weight is the number of shared groups. Leave out --weight."
        )
    roles = table.declared.roles or Roles()
    parts = ("member", "group") if options.group else ("source", "target")
    for role, option in zip(vars(roles), (*parts, "weight", "time"), strict=True):
        wanted = getattr(options, option)
        if wanted and role in ("weight", "time") and _is_none(wanted):
            roles = replace(roles, **{role: None})
        elif wanted:
            roles = replace(roles, **{role: find_column(table, wanted, f"--{option}")})
    if roles.source and roles.source == roles.target:
        raise UsageError(
            f"--{parts[0]} and --{parts[1]} both name {roles.source}. Name two columns."
        )
    return roles if weighted and not options.group else replace(roles, weight=None)


def _states_direction(column: _Column) -> bool:
    is_type = column.words in (("type",), ("edge", "type"), ("direction",))
    return is_type and column.share_among({"directed", "undirected", "mutual"}) > 0.5


def _guess_ends(
    table: Table, roles: Roles, columns: list[_Column], free: list[_Column], strengths: set[str]
) -> tuple[Roles, str | None]:
    given = [name for name in (roles.source, roles.target) if name]
    named = [c for c in columns if c.words and (c.name in given or (c in free and not c.dated))]
    pairs = [(named[a].name, named[b].name) for a, b in names.end_pairs([c.name for c in named])]
    pairs = [pair for pair in pairs if set(given) <= set(pair)]
    if _is_matrix(table):
        return (
            roles,
            f"{table.name} looks like a matrix. Give --matrix, or name its columns: "
            + _options(table),
        )
    if pairs:
        found, sure = list(pairs[0]), len(pairs) == 1
    else:
        found, sure = _ends_by_values(table, free, strengths, 2 - len(given))
    others = iter([name for name in found if name not in given])
    roles = replace(roles, source=roles.source or next(others, None))
    roles = replace(roles, target=roles.target or next(others, None))
    if len(table.columns) < 2:
        return roles, (
            f"{table.name} has only one column, and a link needs two ends. If its cells are "
            "separated by an unusual character, name that with --separator."
        )
    if sure and roles.source and roles.target:
        return roles, None
    return roles, f"Which columns of {table.name} are the two ends of a link? " + _options(
        table, roles
    )


def _ends_by_values(
    table: Table, free: list[_Column], strengths: set[str], wanted: int
) -> tuple[list[str], bool]:
    if len(free) == wanted and not any(c.dated or c.named(names.WEIGHT_WORDS) for c in free):
        lost_an_end = any(
            c.share_among(strengths) > 0.5
            or (c.counts_rows and table.header and "".join(c.words) in _ROW_NUMBER_NAMES - {"id"})
            for c in free
        )
        half_named = any(c.named(names.COUNT_WORDS - {"n", "w"}) and c.numeric for c in free)
        return [c.name for c in free], not (lost_an_end or half_named)
    both_long_numbers = len(free) > 1 and all(c.timed and c.numeric for c in free[:2])
    able = [
        column
        for column in free
        if column.values
        and not (column.timed and not (both_long_numbers and column in free[:2]))
        and not (column.counts_rows and table.header)
        and not column.named(names.WEIGHT_WORDS | names.RELATION_WORDS | names.TIME_WORDS)
        and not (column.numeric and column.named(names.COUNT_WORDS))
        and column.share_among(strengths) < 0.5
        and not CLOCK.fullmatch(column.values[0])
    ]
    if len(able) > 2 and able[0].counts_rows and not (able[1].numeric or able[2].numeric):
        able = able[1:]
    found = [column.name for column in able[:wanted]]
    if len(able) <= wanted or wanted == 1:
        return found, len(able) == wanted
    first, second, third = able[:3]
    if not first.numeric and not second.numeric and all(c.numeric for c in able[2:]):
        return found, True
    usual = _overlap(first, second)
    rival = max(_overlap(second, third), _overlap(first, third))
    if table.header or not third.numeric:
        return found, usual > 0 and rival == 0 and (not table.header or len(able) == 3)
    # Three bare numbers are source, target and weight, unless the first is a counter or a time.
    many = len(first.values) >= 20
    counter = first.counts_rows and len(first.values) > 4 and not second.counts_rows
    return found, not (counter or (many and _overlap(second, third) > max(0.3, 4 * usual)))


def _overlap(one: _Column, other: _Column) -> float:
    ones, others = set(one.values), set(other.values)
    return len(ones & others) / len(ones | others)


def _is_matrix(table: Table) -> bool:
    if not table.header or len(table.columns) < 4 or table.sample.height < 3:
        return False
    labels = table.sample.to_series(0).head(len(table.columns) - 1).to_list()
    return set(labels) <= set(table.columns[1:]) and len(set(labels)) == len(labels)


def _guess_time(free: list[_Column]) -> str | None:
    timed = [c for c in free if c.timed and not CLOCK.fullmatch(c.values[0])]
    # A birthday or the end of a contract is a date too, but not that of the contact.
    timed = [c for c in timed if not c.named({"birth", "dob", "born", "birthday", "expiry"})]
    timed.sort(key=lambda c: (not c.named(names.TIME_WORDS), c.named({"end", "last", "stop"})))
    return timed[0].name if timed else None


def _guess_weight(
    table: Table, free: list[_Column], strengths: set[str], telenor: bool, custom_map: bool
) -> tuple[str | None, str | None]:
    def has_strengths(column: _Column) -> bool:
        if column.named(_STRENGTH_NAMES):
            return (telenor and column.words == ("label",)) or column.share_among(strengths) > 0
        return (custom_map or len(free) == 1 or not column.words) and column.share_among(
            strengths
        ) >= 0.5

    numbers = [c for c in free if c.numeric and not c.timed]
    if table.header:
        tiers = [
            [c for c in free if len(c.words) == 1 and c.named(names.WEIGHT_WORDS)],
            [c for c in free if c.named(names.WEIGHT_WORDS) and (c.numeric or has_strengths(c))],
            [c for c in free if has_strengths(c)],
            [c for c in numbers if _names_a_count(c)],
        ]
    else:
        ends_at = min((c.place for c in free), default=0)
        after_ends = [c for c in numbers if not (c.counts_rows and c.place == ends_at == 0)]
        tiers = [[c for c in free if has_strengths(c)] + after_ends]
    found = next(filter(None, tiers), [])
    if not found:
        return None, None
    years = not table.header and all(re.fullmatch(r"(19|20)\d\d", v) for v in found[0].values)
    if len(found) == 1 and not (years and len(found[0].values) > 2):
        return found[0].name, None
    listed = ", ".join(_described(table, column.name) for column in found[:8])
    matrix = (
        " If the table is a matrix, give --matrix." if len(found) > 1 and not table.header else ""
    )
    return found[0].name, (
        f"Which column of {table.name} is the weight? Candidates: {listed}. Give --weight "
        f"{found[0].place + 1} or another, or --weight none to let every row count 1.{matrix}"
    )


def _names_a_count(column: _Column) -> bool:
    if column.counts_rows and "".join(column.words) in _ROW_NUMBER_NAMES and column.place == 0:
        return False
    if len(column.words) == 1:
        return column.named(names.COUNT_WORDS | {"times"})
    # "num_calls" and "MsgCount" count contacts, but "caller_score" describes one end.
    fitting = {"num", "number", "of", "no", "total", "msg", "message", "call", "edge", "link"}
    return column.named(names.COUNT_WORDS) and set(column.words) <= names.COUNT_WORDS | fitting


def _described(table: Table, name: str) -> str:
    example = str(table.sample[name].drop_nulls().first() or "empty")
    heading = f" {name}" if table.header else ""
    return f"{table.columns.index(name) + 1}{heading} ({example[:30]})"


def _options(table: Table, roles: Roles | None = None) -> str:
    listed = ", ".join(_described(table, name) for name in table.columns[:12])
    more = ", ..." if len(table.columns) > 12 else ""
    first, second = (
        table.columns.index(name) + 1 if name else default
        for name, default in ((roles and roles.source, 1), (roles and roles.target, 2))
    )
    return (
        f"Its columns are {listed}{more}. Give --source and --target by name or number, such as "
        f"--source {first} --target {second}; or --group and --member to link those who share a "
        "group; or --matrix."
    )
