"""Which column plays which part: as named, as declared, or as its name and values show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sna_tui.errors import UsageError
from sna_tui.reading import names
from sna_tui.reading.cells.numbers import looks_numeric
from sna_tui.reading.guessing.ends import guess_ends
from sna_tui.reading.guessing.profile import Profile
from sna_tui.reading.options import DEFAULT_WEIGHT_MAP, Input
from sna_tui.reading.table import Roles, Table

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


def map_columns(
    table: Table,
    options: Input,
    weight_map: Sequence[tuple[str, float]] = DEFAULT_WEIGHT_MAP,
    weighted: bool = True,
) -> Mapping:
    """With --group, the source is the member and the target is the group."""
    roles = _given(table, options, weighted)
    columns = [Profile(table, place) for place in range(min(len(table.columns), _MOST_COLUMNS))]
    flag = next((c.name for c in columns if "".join(c.words) == "realeventflag"), None)
    direction = next((c.name for c in columns if _states_direction(c)), None)
    strengths = {word.lower() for word, _ in (*weight_map, *DEFAULT_WEIGHT_MAP)}

    def free() -> list[Profile]:
        taken = (flag, direction, *vars(roles).values())
        return [column for column in columns if column.name not in taken]

    question = None
    if table.declared.roles:
        return Mapping(roles, flag, direction, None, ())
    if not (roles.source and roles.target):
        roles, question = guess_ends(table, roles, columns, free(), strengths)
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
            roles = replace(roles, **{role: table.find(wanted, f"--{option}")})
    if roles.source and roles.source == roles.target:
        raise UsageError(
            f"--{parts[0]} and --{parts[1]} both name {roles.source}. Name two columns."
        )
    return roles if weighted and not options.group else replace(roles, weight=None)


def _states_direction(column: Profile) -> bool:
    is_type = column.words in (("type",), ("edge", "type"), ("direction",))
    return is_type and column.share_among({"directed", "undirected", "mutual"}) > 0.5


def _guess_time(free: list[Profile]) -> str | None:
    timed = [c for c in free if c.timed and not c.clock]
    # A birthday or the end of a contract is a date too, but not that of the contact.
    timed = [c for c in timed if not c.named({"birth", "dob", "born", "birthday", "expiry"})]
    timed.sort(key=lambda c: (not c.named(names.TIME_WORDS), c.named({"end", "last", "stop"})))
    return timed[0].name if timed else None


def _guess_weight(
    table: Table, free: list[Profile], strengths: set[str], telenor: bool, custom_map: bool
) -> tuple[str | None, str | None]:
    def has_strengths(column: Profile) -> bool:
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
            [
                c
                for c in free
                if _names_a_count(c) and not c.timed and any(map(looks_numeric, c.values))
            ],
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
    listed = ", ".join(column.described() for column in found[:8])
    matrix = (
        " If the table is a matrix, give --matrix." if len(found) > 1 and not table.header else ""
    )
    return found[0].name, (
        f"Which column of {table.name} is the weight? Candidates: {listed}. Give --weight "
        f"{found[0].place + 1} or another, or --weight none to let every row count 1.{matrix}"
    )


def _names_a_count(column: Profile) -> bool:
    if column.counts_rows and column.named_as_row_number and column.place == 0:
        return False
    if len(column.words) == 1:
        return column.named(names.COUNT_WORDS | {"times"})
    # "num_calls" and "MsgCount" count contacts, but "caller_score" describes one end.
    fitting = {"num", "number", "of", "no", "total", "msg", "message", "call", "edge", "link"}
    return column.named(names.COUNT_WORDS) and set(column.words) <= names.COUNT_WORDS | fitting
