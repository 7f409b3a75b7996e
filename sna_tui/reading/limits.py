"""The largest input that is read. Each limit is well above real use."""

import sys
from pathlib import Path

from sna_tui.errors import DataError

LINE_BYTES = 16 << 20
CELL_BYTES = 1 << 20
COLUMNS = 16_384
SHEET_CELLS = 100_000_000
GROUP_MEMBERS = 2_000

WHOLE_FILE_BYTES = 2 << 30
"""For the formats that cannot be read as a stream."""

UNPACKED_FREELY = 64 << 20
UNPACKED_RATIO = 250
"""How many times its own size an archive may grow, once it is past UNPACKED_FREELY."""

# The peak of reading, ranking and finding communities, as measured on call records.
_BYTES_PER_PAIR = 120
_BYTES_PER_NODE = 300
_ALWAYS_FITS = 200 << 20


def size(count: float) -> str:
    return f"{count / 2**30:,.1f} GB" if count >= 2**30 else f"{count / 2**20:,.0f} MB"


def check_unpacked(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(UNPACKED_FREELY, UNPACKED_RATIO * packed):
        raise DataError(
            f"{name} unpacks to over {UNPACKED_RATIO} times its size, which real data does not. "
            "If you trust it, unpack it and open the result."
        )


def check_whole(name: str, unpacked: int) -> None:
    if unpacked > WHOLE_FILE_BYTES:
        raise DataError(
            f"{name} holds over {size(WHOLE_FILE_BYTES)}, the limit for a format that is read "
            "in one piece. Save its edges as CSV or Parquet, which have no such limit."
        )


def check_columns(name: str, count: int) -> None:
    if count > COLUMNS:
        raise DataError(
            f"{name} has {count:,} columns, and the limit is {COLUMNS:,}. Give one row a link."
        )


def check_memory(pairs: int, nodes: int, share_read: float = 1.0) -> None:
    """Refuse as soon as the pairs that are certain cannot fit, before memory runs out."""
    needed = pairs * _BYTES_PER_PAIR + nodes * _BYTES_PER_NODE
    if needed <= _ALWAYS_FITS or needed <= (room := _memory_for_this_process()):
        return
    outlook = (
        f" That is after {share_read:.0%} of the file; all of it may need "
        f"{size(needed / share_read)}."
        if 0 < share_read < 0.95
        else ""
    )
    raise DataError(
        f"{pairs:,} pairs of {nodes:,} nodes need about {size(needed)} of memory, and "
        f"{size(room)} is available.{outlook} Take fewer rows with --where, --since or --until, "
        "or use a larger machine."
    )


def _memory_for_this_process() -> int:
    import psutil

    room = psutil.virtual_memory().available + psutil.Process().memory_info().rss
    if sys.platform == "linux":  # psutil sees the host, and not a container's limit
        for setting in ("memory.max", "memory/memory.limit_in_bytes"):
            try:
                room = min(room, int(Path("/sys/fs/cgroup", setting).read_text()))
            except (OSError, ValueError):
                continue
    return int(room)
