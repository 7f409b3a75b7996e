"""The failures that users are told about. Each message names the cause and the way on."""

from pathlib import PurePath
from traceback import extract_tb


class SnaError(Exception):
    """A failure with a message that is meant for the user."""

    exit_status = 1
    while_reading = False
    """Set when it arose in reading the input, where other options may be the way on."""


class DataError(SnaError):
    """Bad data, a refused job or a failed write."""


class UsageError(SnaError):
    """A wrong call: an unknown name, a value out of range, options that conflict."""

    exit_status = 2


class Cancelled(SnaError):
    """The user stopped the work."""

    exit_status = 130


def message_of(error: BaseException) -> str:
    """What to tell the user. An unexpected error's text may hold their data, so it is left out."""
    if isinstance(error, SnaError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory. Narrow the input with --where, --since or --focus."
    places = [
        f"  {'/'.join(PurePath(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}"
        for frame in extract_tb(error.__traceback__)
    ]
    return "\n".join(
        [
            f"An unexpected {type(error).__name__} occurred. This is a fault in sna-tui.",
            "These lines hold none of your data, so you can report them:",
            *places[-8:],
        ]
    )
