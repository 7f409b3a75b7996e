"""What a column's name says about its part."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

# The words for the first end, and those for the second end that go with them.
_END_WORDS = [
    (frozenset(first.split()), frozenset(second.split()))
    for first, second in (
        ("source src", "target tgt trg dst dest destination sink"),
        ("from", "to"),
        ("caller", "callee called receiver recipient"),
        ("calling", "called"),
        ("author", "recipient mentioned"),
        ("sender", "recipient recipients receiver receivers addressee"),
        ("origin orig originator originating", "destination dest term terminating beneficiary"),
        ("inviter", "invitee"),
        ("follower", "followee followed following"),
        ("payer", "payee"),
        ("buyer", "seller"),
        ("lender", "borrower"),
        ("rater", "ratee"),
        ("citing", "cited"),
        ("ego", "alter"),
        ("parent", "child"),
        ("von", "nach an"),
    )
]
_FIRST_WORDS = frozenset().union(*(first for first, _ in _END_WORDS))
_SECOND_WORDS = frozenset().union(*(second for _, second in _END_WORDS))
_MARKS = {"a": "b", "1": "2", "one": "two", "u": "v", "i": "j"}

ID_WORDS = frozenset(
    [
        "id",
        "ids",
        "node",
        "nodes",
        "vertex",
        "subscriber",
        "subscribers",
        "user",
        "users",
        "userid",
        "msisdn",
        "number",
        "numbers",
        "num",
        "no",
        "nr",
        "phone",
        "phones",
        "party",
        "account",
        "accounts",
        "acct",
        "address",
        "addr",
        "email",
        "person",
        "member",
        "actor",
        "customer",
        "trader",
        "entity",
        "ip",
    ]
)
NAME_WORDS = frozenset(["name", "names", "label", "username"])
TIME_WORDS = frozenset(
    [
        "time",
        "times",
        "date",
        "datetime",
        "timestamp",
        "ts",
        "t",
        "when",
        "day",
        "epoch",
        "unixtime",
        "year",
        "created",
        "sent",
        "datum",
        "zeit",
    ]
)
WEIGHT_WORDS = frozenset(["weight", "weights", "strength", "wt", "gewicht"])
COUNT_WORDS = frozenset(
    [
        "count",
        "counts",
        "cnt",
        "msgcount",
        "n",
        "w",
        "freq",
        "frequency",
        "value",
        "calls",
        "messages",
        "msgs",
        "emails",
        "interactions",
        "rating",
        "score",
        "amount",
    ]
)
RELATION_WORDS = frozenset(["type", "kind", "relation", "relationship", "interaction", "direction"])
MEASURES = frozenset(
    ["x", "y", "lat", "lon", "duration", "port", "age", "flag", "cell", "tower", "price"]
)
_NOT_AN_END = TIME_WORDS | WEIGHT_WORDS | COUNT_WORDS - {"n"} | RELATION_WORDS | MEASURES
_HEADINGS = ID_WORDS | NAME_WORDS | _NOT_AN_END | _FIRST_WORDS | _SECOND_WORDS | {"group"}
_GLUED = re.compile(
    rf"({'|'.join(sorted(_FIRST_WORDS | _SECOND_WORDS))}|a|b)"
    r"(id|node|nodeid|user|number|num|party|name)|(node|user|subscriber|party|person)(a|b)"
)


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """ "FromNodeId", "from_node_id" and "FROM NODE ID" have the same words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name[:100])
    found: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+", spaced.lower()):
        glued = _GLUED.fullmatch(word)
        found += filter(None, glued.groups()) if glued else [word]
    return tuple(found)


def key(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return "".join(words(name))


def is_heading(text: str) -> bool:
    """Whether people name columns so. "user_7" and "A" are more likely IDs."""
    parts = words(text)
    known = any(len(word) > 1 and word in _HEADINGS for word in parts)
    return known and len(parts) <= 4 and not re.search(r"[\d@]", text)


def leans(name: str) -> int:
    """-1 for a name that suits a source, 1 for a target, and 0 for any other."""
    parts = words(name)
    return bool(_SECOND_WORDS.intersection(parts)) - bool(_FIRST_WORDS.intersection(parts))


def end_pairs(names: Sequence[str]) -> list[tuple[int, int]]:
    """The places of the likeliest source and target. More than one pair is a tie."""
    usable = [
        (place, parts)
        for place, parts in enumerate(map(words, names[:200]))
        if 0 < len(parts) <= 5 and not _NOT_AN_END.intersection(parts)
    ]
    ranked = [
        (rank, (first, second))
        for first, first_words in usable
        for second, second_words in usable
        if first != second and (rank := _rank(first_words, second_words, max(first, second)))
    ]
    best = min((rank for rank, _ in ranked), default=None)
    return [pair for rank, pair in ranked if rank == best]


def _rank(first: tuple[str, ...], second: tuple[str, ...], last: int) -> tuple[int, int] | None:
    """How well two names suit the two ends. Lower is better."""
    starts, ends = _FIRST_WORDS.intersection(first), _SECOND_WORDS.intersection(second)
    if starts and ends and not _SECOND_WORDS.intersection(first):
        partners = any(starts & one and ends & other for one, other in _END_WORDS)
        rest = (set(first) - starts) | (set(second) - ends)
        return _stem_rank(rest, last, 0 if partners else 1)
    for at in (-1, 0):
        if _MARKS.get(first[at]) == second[at]:
            stem, other = (first[:-1], second[:-1]) if at else (first[1:], second[1:])
            # The header of the Telenor data has a typo in one of the two.
            if SequenceMatcher(None, "".join(stem), "".join(other)).ratio() >= 0.8:
                return _stem_rank(set(stem), last, 2)
    return None


def _stem_rank(stem: set[str], last: int, pairing: int) -> tuple[int, int] | None:
    if stem <= ID_WORDS:
        return 0, pairing
    if stem <= ID_WORDS | NAME_WORDS:
        return 1, pairing
    # "from_city" or "team1" is an end only where it leads the table.
    return (2, pairing) if last <= 2 or stem & ID_WORDS else None
