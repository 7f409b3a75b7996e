"""Social network analysis in the terminal, and from Python."""

from typing import TYPE_CHECKING, Any

from sna_tui.errors import DataError, SnaError, UsageError

if TYPE_CHECKING:
    from sna_tui.analysis.api import Analysis, load, open_case

__all__ = ["Analysis", "DataError", "SnaError", "UsageError", "load", "open_case"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that the command starts without Polars."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from sna_tui.analysis import api

    return getattr(api, name)
