"""Threads that keep reading busy and cancelling prompt."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from sna_tui import threads
from sna_tui.job import Job

Item = TypeVar("Item")


def read_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """Produce the next item while the caller works on this one."""
    if threads.count() == 1:
        yield from items
        return
    pool = ThreadPoolExecutor(1)
    try:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
    finally:
        # After an error the garbage collector ends this, perhaps under a lock that joining needs.
        pool.shutdown(wait=False)


def cancellable(work: Callable[[], Item], job: Job) -> Item:
    """Answer a cancellation at once, although one sort or one library call may take seconds.

    The abandoned work stops at its next step.
    """
    pool = ThreadPoolExecutor(1)
    outcome = pool.submit(work)
    pool.shutdown(wait=False)
    try:
        while not wait([outcome], timeout=0.05).done:
            job.step()
    except KeyboardInterrupt:
        job.cancel()
        raise
    return outcome.result()
