"""The failures that users are told about. Each message names the cause and the way on."""


class SnaError(Exception):
    """A failure with a message that is meant for the user."""

    exit_status = 1


class DataError(SnaError):
    """Bad data, a refused job or a failed write."""


class UsageError(SnaError):
    """A wrong call: an unknown name, a value out of range, options that conflict."""

    exit_status = 2


class Cancelled(SnaError):
    """The user stopped the work."""

    exit_status = 130
