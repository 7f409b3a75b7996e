"""Tell the user why a first run waits. Apart from `compile`, since it must not import Numba."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from sna_tui.job import Job

_KEPT = "Compiling for this machine, which takes a few seconds on first use only."
_NOT_KEPT = (
    "Compiling, as on every start: no private folder can be written to keep the result. "
    "An administrator can run `sna-tui --compile`."
)

_lock = Lock()
_untold: list[Job] = []
_under_way: dict[object, str] = {}


@contextmanager
def announcing(job: Job) -> Iterator[None]:
    """Give the job one notice if any thread compiles a kernel meanwhile."""
    with _lock:
        _untold.append(job)
    # A background thread may be compiling the very kernel that this job is about to wait for.
    _tell()
    try:
        yield
    finally:
        with _lock:
            if job in _untold:
                _untold.remove(job)


def compiling_began(kernel: object, will_be_kept: bool) -> None:
    with _lock:
        _under_way[kernel] = _KEPT if will_be_kept else _NOT_KEPT
    _tell()


def compiling_ended(kernel: object) -> None:
    with _lock:
        _under_way.pop(kernel, None)


def _tell() -> None:
    with _lock:
        if not _under_way:
            return
        line = next(iter(_under_way.values()))
        jobs = set(_untold)
        _untold.clear()
    for job in jobs:
        job.notice(line)
