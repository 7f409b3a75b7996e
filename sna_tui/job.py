"""Progress, cancellation and threads for one piece of long work."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from sna_tui import threads
from sna_tui.errors import Cancelled

Piece = TypeVar("Piece")
Outcome = TypeVar("Outcome")


class Job:
    """Work reports to it between slices of about 50 ms; any other thread may watch or cancel."""

    def __init__(self, on_notice: Callable[[str], None] | None = None) -> None:
        self.title = ""
        self.fraction: float | None = None
        self.cancelled = False
        self._on_notice = on_notice

    def begin(self, title: str) -> None:
        """Start a stage, such as "Reading calls.csv"."""
        self.title, self.fraction = title, None
        self.step()

    def step(self, fraction: float | None = None) -> None:
        """Record how far the stage has come, if that is known, and stop here if cancelled."""
        if self.cancelled:
            raise Cancelled("Cancelled.")
        if fraction is not None:
            self.fraction = min(fraction, 1.0)

    def notice(self, line: str) -> None:
        """Say at once why the user is waiting."""
        if self._on_notice:
            self._on_notice(line)

    def cancel(self) -> None:
        self.cancelled = True

    def map(self, work: Callable[[Piece], Outcome], pieces: Sequence[Piece]) -> Iterator[Outcome]:
        """Work on the pieces in threads and yield in their order, so that sums repeat exactly."""
        workers = min(threads.count(), len(pieces))
        if workers <= 1:
            for done, piece in enumerate(pieces):
                self.step(done / len(pieces))
                yield work(piece)
            return
        pool = ThreadPoolExecutor(workers)
        # A short queue keeps the memory of waiting outcomes proportional to the threads.
        ahead = 2 * workers
        waiting: deque[Future[Outcome]] = deque(pool.submit(work, p) for p in pieces[:ahead])
        try:
            for done in range(len(pieces)):
                self.step(done / len(pieces))
                outcome = waiting.popleft().result()
                if done + ahead < len(pieces):
                    waiting.append(pool.submit(work, pieces[done + ahead]))
                yield outcome
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
