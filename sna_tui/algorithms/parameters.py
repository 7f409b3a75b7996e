"""The settings that several algorithms share. Each becomes one flag."""

from sna_tui.algorithms.declaration import Parameter

DAMPING = Parameter(
    "damping",
    float,
    0.85,
    "Chance that the walk follows a link and does not start again.",
    minimum=0,
    maximum=0.999,
)
RESOLUTION = Parameter(
    "resolution",
    float,
    1.0,
    "Above 1 gives smaller communities, below 1 larger ones.",
    minimum=0,
    maximum=1e6,
)
STABILITY = Parameter(
    "stability",
    int,
    0,
    "Try this many further seeds, and show how often each node stays with its community.",
    minimum=0,
    maximum=1000,
)
PATH_LENGTH = Parameter(
    "path_length",
    str,
    "hops",
    "Length of a link: 1 (hops), 1/weight so that strong ties are short, or the weight itself.",
    choices=("hops", "inverse-weight", "weight"),
)
EXACT = Parameter("exact", bool, False, "Search from every node, however long that takes.")
SAMPLES = Parameter(
    "samples",
    int,
    None,
    "Estimate from this many nodes. By default only a very large network is sampled.",
    minimum=2,
    maximum=2**31 - 1,
)
GROUPS = Parameter(
    "groups",
    int,
    None,
    "Take the cut with this many groups, not the one of highest modularity.",
    minimum=1,
    maximum=2**31 - 1,
)
