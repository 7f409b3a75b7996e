"""One colour a group, the same in tables, maps and files."""

# Neighbours in the list differ in hue, and the first six also on a terminal of sixteen colours.
_PALETTE = (
    "#5fafff",
    "#ffaf00",
    "#5fd75f",
    "#ff5fd7",
    "#00d7d7",
    "#ff5f5f",
    "#af87ff",
    "#d7d75f",
    "#d7875f",
    "#5faf87",
    "#ffafd7",
    "#afd7ff",
)
_NO_GROUP = "#9e9e9e"


def group_colour(group: int) -> str:
    """A colour for a dark background. Groups count from 1, and 0 stands for none."""
    return _PALETTE[(group - 1) % len(_PALETTE)] if group > 0 else _NO_GROUP
