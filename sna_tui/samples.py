"""The bundled sample files, which any option can name as `sample:NAME`."""

from pathlib import Path

PREFIX = "sample:"
DEMO = "sample:calls"
DEMO_WATCHLIST = "sample:watchlist"
DEMO_LABELS = "sample:labels"
NETWORKS = {
    DEMO: "Calls, with a fraud ring and call centres",
    "sample:chat": "A chat log with message counts",
    "sample:karate": "Zachary's karate club, which split in two",
}


def located(path: str) -> str:
    """The file that a path or a sample's name stands for."""
    if not path.startswith(PREFIX):
        return path
    package = Path(__file__).parent
    # A wheel holds the samples inside the package; a checkout holds them beside it.
    for folder in (package / "sample_data", package.parent / "sample_data"):
        for file in sorted(folder.glob("*.*")):
            if file.stem == path.removeprefix(PREFIX):
                return str(file)
    return path
