"""Threads for one step of a longer run."""

from collections.abc import Callable, Iterator, Sequence

from sna_tui.job import Job, Outcome, Piece


def map_step(
    job: Job, work: Callable[[Piece], Outcome], pieces: Sequence[Piece]
) -> Iterator[Outcome]:
    """As `Job.map`, but it leaves the progress of the whole run as it is."""
    job.step()
    for outcome in Job().map(work, pieces):
        job.step()
        yield outcome
