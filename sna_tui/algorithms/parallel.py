"""Threads for the many short steps of one run."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from sna_tui import threads
from sna_tui.job import Job, Outcome, Piece


class Crew(ThreadPoolExecutor):
    """`Job.map` starts new threads on each call, which takes as long as a short step itself."""

    def __init__(self, job: Job) -> None:
        self.size = threads.count()
        super().__init__(max(self.size - 1, 1))
        self._job = job

    def share(self, work: Callable[[Piece], Outcome], pieces: Sequence[Piece]) -> Iterator[Outcome]:
        """Yield the outcomes in order. The calling thread works too, and progress is left as is."""
        for first in range(0, len(pieces), self.size):
            self._job.step()
            own, *others = pieces[first : first + self.size]
            pending = [self.submit(work, piece) for piece in others]
            yield work(own)
            yield from (outcome.result() for outcome in pending)
