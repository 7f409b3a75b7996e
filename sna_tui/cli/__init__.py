"""The `sna-tui` command."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from contextlib import suppress

from sna_tui.errors import SnaError, message_of
from sna_tui.files import discard_drafts
from sna_tui.text import visible_lines


def main() -> None:
    # Imports make objects by the hundred thousand; looking for garbage among them is wasted time.
    gc.set_threshold(100_000)
    # Short turns keep keys answered and reading fed while another thread imports or compiles.
    sys.setswitchinterval(0.001)
    # Textual waits for its next frame before it answers a key.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    # The palette fits 256 colours, whose escapes are half as long on a slow link.
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")
    # Unwatched threads only get things ready. The real work meets and reports the same fault.
    threading.excepthook = lambda _: None
    for name in ("stdout", "stderr"):  # closed by the caller, as in 2>&-
        setattr(sys, name, getattr(sys, name) or io.TextIOWrapper(io.FileIO(os.devnull, "w")))
    signal.signal(signal.SIGTERM, lambda number, _: _end(128 + number))
    _end(run(sys.argv[1:]))


def _end(status: int) -> None:
    """A normal exit would wait for running kernels, and then unload the compiler."""
    discard_drafts()
    atexit._run_exitfuncs()  # libraries remove their temporary folders here
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, RuntimeError):
            stream.flush()
    os._exit(status)


def run(arguments: list[str]) -> int:
    """Returns the exit status."""
    try:
        from sna_tui.cli.options import parsed
        from sna_tui.cli.start import start

        options = parsed(arguments)
        return options if isinstance(options, int) else start(options)
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return 130
    except BaseException as error:  # a panic in a library's Rust code is no Exception
        print(f"sna-tui: {visible_lines(message_of(error))}", file=sys.stderr)
        return error.exit_status if isinstance(error, SnaError) else 1
