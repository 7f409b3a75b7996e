"""Which two columns are the ends of a link."""

from dataclasses import replace

from sna_tui.reading import names
from sna_tui.reading.guessing.profile import Profile
from sna_tui.reading.table import Roles, Table

_LISTED_COLUMNS = 12


def guess_ends(
    table: Table, roles: Roles, columns: list[Profile], free: list[Profile], strengths: set[str]
) -> tuple[Roles, str | None]:
    """Fill in the ends that were not given. An unsure guess comes with its question."""
    if len(columns) < 2:
        return roles, (
            f"{table.name} has only one column, and a link needs two ends. If its cells are "
            "separated by an unusual character, name that with --separator."
        )
    if _is_matrix(table):
        return roles, f"{table.name} looks like a matrix. {_choices(columns, roles)}"
    given = [name for name in (roles.source, roles.target) if name]
    named = [c for c in columns if c.words and (c.name in given or (c in free and not c.dated))]
    pairs = [(named[a].name, named[b].name) for a, b in names.end_pairs([c.name for c in named])]
    pairs = [pair for pair in pairs if set(given) <= set(pair)]
    if pairs:
        found, sure = list(pairs[0]), len(pairs) == 1
    else:
        likely, sure = _by_values(table, free, strengths, 2 - len(given))
        found = sorted((column.name for column in likely), key=names.leans)
    others = iter([name for name in found if name not in given])
    roles = replace(roles, source=roles.source or next(others, None))
    roles = replace(roles, target=roles.target or next(others, None))
    if sure and roles.source and roles.target:
        return roles, None
    question = f"Which columns of {table.name} are the two ends of a link?"
    return roles, f"{question} {_choices(columns, roles)}"


def _by_values(
    table: Table, free: list[Profile], strengths: set[str], wanted: int
) -> tuple[list[Profile], bool]:
    able = [column for column in free if _may_be_an_end(column, strengths)]
    if len(free) == wanted:
        # With no other column, numbers that count up or resemble times are IDs all the same.
        surely_counter = any(
            c.counts_rows and c.named_as_row_number and c.words != ("id",) for c in free
        )
        return free, len(able) == wanted and not surely_counter
    both_long_numbers = len(able) > 1 and able[0].timed and able[1].timed
    able = [
        column
        for place, column in enumerate(able)
        if column.values
        and (not column.timed or (both_long_numbers and place < 2))
        and not (column.counts_rows and table.header)
    ]
    if len(able) > 2 and able[0].counts_rows and not (able[1].numeric or able[2].numeric):
        able = able[1:]
    if wanted == 1 or len(able) < 2:
        return able[:wanted], len(able) == wanted
    first, second, *rest = able
    if not rest:
        return able, first.numeric == second.numeric
    return [first, second], _lead_the_rest(first, second, rest, bool(table.header))


def _may_be_an_end(column: Profile, strengths: set[str]) -> bool:
    quantity = (
        names.COUNT_WORDS - {"n", "w"} | names.MEASURES - {"x", "y"} | names.TIME_WORDS - {"t"}
    )
    return not (
        column.dated
        or column.clock
        or column.fractional
        or column.named(names.WEIGHT_WORDS | names.RELATION_WORDS)
        or (column.numeric and column.named(quantity))
        or column.share_among(strengths) >= 0.5
    )


def _lead_the_rest(first: Profile, second: Profile, rest: list[Profile], header: bool) -> bool:
    """Whether the first two of several candidates are the ends: these share their values."""
    usual = first.overlap(second)
    if not (first.numeric or second.numeric) and all(column.numeric for column in rest):
        return usual > 0 or not header
    if header or not rest[0].numeric:
        return usual > 0 and not any(c.overlap(first) or c.overlap(second) for c in rest)
    # Three bare numbers are source, target and weight, unless the first is a counter or a time.
    counter = first.counts_rows and len(first.values) > 4 and not second.counts_rows
    rivalled = len(first.values) >= 20 and second.overlap(rest[0]) > max(0.3, 4 * usual)
    return not (counter or rivalled)


def _is_matrix(table: Table) -> bool:
    if not table.header or len(table.columns) < 4 or table.sample.height < 3:
        return False
    labels = table.sample.to_series(0).head(len(table.columns) - 1).to_list()
    return set(labels) <= set(table.columns[1:]) and len(set(labels)) == len(labels)


def _choices(columns: list[Profile], roles: Roles) -> str:
    listed = ", ".join(column.described() for column in columns[:_LISTED_COLUMNS])
    more = ", ..." if len(columns) > _LISTED_COLUMNS else ""
    position = {column.name: column.place + 1 for column in columns}
    source, target = position.get(roles.source or ""), position.get(roles.target or "")
    example = (
        f"--source {source} --target {target}" if source and target else "--source 1 --target 2"
    )
    return (
        f"Its columns are {listed}{more}. Give --source and --target by name or number, such as "
        f"{example}; or --group and --member to link those who share a group; or --matrix."
    )
