"""Work in threads, so that the screen stays alive and a cancel is answered at once."""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from typing import Any, TypeVar

from rich.text import Text
from textual.app import App

from sna_tui.errors import Cancelled, message_of
from sna_tui.job import Job
from sna_tui.widgets import look
from sna_tui.widgets.dialog import Notice, Then

Outcome = TypeVar("Outcome")

_PATIENCE = 0.15
"""Keys wait this long for work, so that those typed ahead usually meet its result."""
_TICK = 0.25


class Jobs:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._turn = asyncio.Lock()
        self._running: dict[Job, tuple[float, asyncio.Future[Any]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._notice = ""
        self.on_change: Callable[[], None] = lambda: None

    @property
    def busy(self) -> bool:
        return bool(self._running)

    async def run(
        self,
        title: str,
        work: Callable[[Job], Outcome],
        then: Callable[[Outcome], Awaitable[None]],
        failed: Callable[[BaseException], Awaitable[None]] | None = None,
        *,
        in_turn: bool = True,
    ) -> None:
        """Changes run in turn. Work that only reads may run beside them."""
        job = Job(on_notice=lambda line: setattr(self, "_notice", line))
        job.title = title
        future: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._running[job] = time.monotonic(), future

        async def see_through() -> None:
            try:
                async with self._turn if in_turn else nullcontext():
                    outcome = await self._in_thread(job, work, future)
            except BaseException as error:
                if isinstance(error, asyncio.CancelledError):
                    raise
                self._finish(job)
                await (failed or self.report)(error)
            else:
                self._finish(job)
                await then(outcome)

        await asyncio.wait([self.spawn(see_through())], timeout=_PATIENCE)

    def spawn(self, work: Awaitable[None]) -> asyncio.Task[None]:
        async def guarded() -> None:
            try:
                await work
            except Exception as error:
                if self._app.is_running:
                    self._app._handle_exception(error)

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def settled(self) -> None:
        """Returns when no work is left."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def cancel(self) -> None:
        """The threads stop at their next step; nothing waits for them."""
        for job, (_, future) in self._running.items():
            job.cancel()
            if not future.done():
                future.set_exception(Cancelled("Cancelled."))

    async def report(self, error: BaseException, closed: Then | None = None) -> None:
        if not isinstance(error, Cancelled):
            notice = Notice("That did not work", message_of(error), alarming=True, closed=closed)
            await notice.open(self._app)
        elif closed:
            await closed()

    def progress(self, width: int) -> Text | None:
        """A line on the oldest job, once it has taken long enough to be noticed."""
        for job, (started, _) in self._running.items():
            if (seconds := time.monotonic() - started) >= _PATIENCE:
                notice = "" if job.fraction else self._notice
                line = Text(f" {look.safe(notice or job.title)} ", look.WARNING)
                if job.fraction is not None and not notice:
                    line.append(f"{look.bar(job.fraction, 16):·<16} {job.fraction:.0%}")
                waiting = f"+{len(self._running) - 1} more  " * (len(self._running) > 1)
                right = Text.assemble(
                    f" {waiting}{seconds:.0f} s  ", ("Ctrl+C", look.HEADING), " Cancel "
                )
                return look.spread(line, right, width)
        return None

    async def _in_thread(
        self, job: Job, work: Callable[[Job], Outcome], future: asyncio.Future[Outcome]
    ) -> Outcome:
        loop = asyncio.get_running_loop()

        def deliver(settle: Callable[[Any], None], value: object) -> None:
            if not future.done():
                settle(value)

        def carry_out() -> None:
            settle: Callable[[Any], None]
            try:
                job.step()
                settle, value = future.set_result, work(job)
            except BaseException as error:
                settle, value = future.set_exception, error  # type: ignore[assignment]
            with suppress(RuntimeError):  # the app has closed meanwhile
                loop.call_soon_threadsafe(deliver, settle, value)

        threading.Thread(target=carry_out, daemon=True).start()
        while not (await asyncio.wait([future], timeout=_TICK))[0]:
            self.on_change()
        return future.result()

    def _finish(self, job: Job) -> None:
        del self._running[job]
        self._notice = ""
        self.on_change()
