"""Everything that a key does in the workspace. The help lists them in the order of import."""

# isort: off
from sna_tui.screens.commands import moving, analysing, looking, deciding, exporting, cases, general
from sna_tui.screens.commands.registry import COMMANDS

__all__ = [
    "COMMANDS",
    "analysing",
    "cases",
    "deciding",
    "exporting",
    "general",
    "looking",
    "moving",
]
