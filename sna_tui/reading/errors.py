"""The one failure that a form can put right."""

from sna_tui.errors import DataError


class NeedsAnswer(DataError):
    """A question about one input, which an option of that input settles."""

    input_index = 0
