"""Write the sample files beside this script, or into the folder that is named."""

import csv
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import combinations
from pathlib import Path

import networkx as nx

SEED = 1
COMMUNITY_SIZES = (54, 48, 42, 36, 32, 28, 24, 22)
LABELS = ("docks", "campus", "market", "hospital")
KNOWN_PER_LABEL = 6
RING_SIZE, RING_LISTED = 12, 5
# How many subscribers ring each call centre, and how many it rings.
CALL_CENTRES = ((170, 20), (135, 45), (115, 110))
FAKE_SHARE = 0.1
START, DAYS = datetime(2024, 3, 1), 61

STRENGTHS = ("Low", "Medium", "High")
WEAK, MIXED, STRONG = (8, 2, 0), (4, 4, 2), (0, 3, 7)

Call = tuple[str, str, str]


def conversation(
    rng: random.Random, caller: str, callee: str, odds: Sequence[int], returned: float
) -> Iterator[Call]:
    """One or two calls, and perhaps one back."""
    for _ in range(rng.choice((1, 1, 2))):
        yield caller, callee, rng.choices(STRENGTHS, odds)[0]
    if rng.random() < returned:
        yield callee, caller, rng.choices(STRENGTHS, odds)[0]


def community_calls(rng: random.Random, members: list[str], everyone: list[str]) -> Iterator[Call]:
    """The first member leads. All have a few friends inside, and some a contact anywhere."""
    leader, *others = members
    for member in rng.sample(others, max(16, len(others) * 3 // 5)):
        yield from conversation(rng, member, leader, MIXED, returned=0.7)
    for member in others:
        for friend in rng.sample([other for other in others if other != member], 2):
            yield from conversation(rng, member, friend, MIXED, returned=0.7)
        if rng.random() < 0.25 and (contact := rng.choice(everyone)) != member:
            yield from conversation(rng, member, contact, WEAK, returned=0.5)


def ring_calls(rng: random.Random, ring: list[str], everyone: list[str]) -> Iterator[Call]:
    """Strong ties inside the ring, and unanswered calls to its victims."""
    for first, second in combinations(ring, 2):
        if rng.random() < 0.6:
            yield from conversation(rng, first, second, STRONG, returned=0.8)
    for member in ring:
        for victim in rng.sample(everyone, 2):
            yield member, victim, "Low"


def service_calls(rng: random.Random, centres: list[str], everyone: list[str]) -> Iterator[Call]:
    for centre, (inbound, outbound) in zip(centres, CALL_CENTRES, strict=True):
        for customer in rng.sample(everyone, inbound):
            yield customer, centre, rng.choices(STRENGTHS, MIXED)[0]
        for customer in rng.sample(everyone, outbound):
            yield centre, customer, "Low"


def write_calls(folder: Path) -> None:
    rng = random.Random(SEED)
    # Ofcom keeps 07700 900xxx and 08081 570xxx for fiction.
    unused = [f"07700900{number:03}" for number in rng.sample(range(1000), 1000)]
    communities = [[unused.pop() for _ in range(size)] for size in COMMUNITY_SIZES]
    ring = [unused.pop() for _ in range(RING_SIZE)]
    centres = [f"08081570{number:03}" for number in rng.sample(range(1000), len(CALL_CENTRES))]
    public = [member for members in communities for member in members]

    calls = [call for members in communities for call in community_calls(rng, members, public)]
    calls += ring_calls(rng, ring, public)
    calls += service_calls(rng, centres, public + ring)
    flagged = [(*call, 1) for call in calls]
    flagged += [(*rng.sample(public, 2), "Low", 0) for _ in range(int(len(calls) * FAKE_SHARE))]
    rng.shuffle(flagged)
    seconds = sorted(rng.randrange(DAYS * 86_400) for _ in flagged)
    times = [(START + timedelta(seconds=second)).isoformat() for second in seconds]
    write_table(
        folder / "calls.csv",
        "Subscriber_A,Subscriber_B,Label,Real_Event_Flag,Time",
        ((*call, time) for call, time in zip(flagged, times, strict=True)),
    )

    roles = {"leader": [group[0] for group in communities], "ring": ring, "call centre": centres}
    planted = [(node, role) for role, nodes in roles.items() for node in sorted(nodes)]
    write_table(folder / "planted.csv", "node,role", planted)
    listed = "".join(f"{node}\n" for node in sorted(ring[:RING_LISTED]))
    (folder / "watchlist.txt").write_text(listed, encoding="utf-8", newline="")
    known = [
        (node, label)
        for label, members in zip(LABELS, communities, strict=False)
        for node in sorted(rng.sample(members, KNOWN_PER_LABEL))
    ]
    write_table(folder / "labels.csv", "node,label", known)


def write_chat(folder: Path) -> None:
    """A few busy circles and many pairs, as in a real log of invitations."""
    rng = random.Random(SEED)
    unused = [f"user{number}" for number in rng.sample(range(100, 1000), 900)]
    pairs = []
    for size in (26, 17, 11, 7, 5, 4, 3, 3, *[2] * 14):
        members = [unused.pop()]
        for _ in range(size - 1):
            newcomer = unused.pop()
            # Whoever has invited before stands in the list again, and so invites more.
            inviters = list(dict.fromkeys(rng.choices(members, k=rng.choice((1, 1, 2)))))
            pairs += [(inviter, newcomer) for inviter in inviters]
            members += [*inviters, newcomer]
    rng.shuffle(pairs)
    rows = [(row, *pair, 1 + int(rng.expovariate(1 / 30))) for row, pair in enumerate(pairs, 1)]
    write_table(folder / "chat.csv", "Num,Inviter,Invitee,MsgCount", rows)


def write_karate(folder: Path) -> None:
    """Members are numbered from 1, as in Zachary's paper."""
    club = nx.karate_club_graph()
    ties = [(a + 1, b + 1, "Undirected", weight) for a, b, weight in club.edges(data="weight")]
    write_table(folder / "karate.csv", "Source,Target,Type,Weight", ties)
    members = [(member + 1, side) for member, side in club.nodes(data="club")]
    write_table(folder / "karate_nodes.csv", "node,club", members)


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows([header.split(","), *rows])


def write_samples(folder: Path) -> None:
    write_calls(folder)
    write_chat(folder)
    write_karate(folder)


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
