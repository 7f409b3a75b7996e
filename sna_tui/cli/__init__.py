"""The `sna-tui` command."""

import os
import sys
from contextlib import suppress

from sna_tui.errors import SnaError, message_of
from sna_tui.text import visible_lines


def main() -> None:
    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    # Every file is whole by now. A normal exit would wait for kernels and unload the compiler.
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
