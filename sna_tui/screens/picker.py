"""Choosing a file."""

import os
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from pathlib import Path

from sna_tui.widgets.dialog import Then
from sna_tui.widgets.menu import Entry, Menu

_LISTED = 500


def file_menu(
    title: str,
    chosen: Callable[[str], Awaitable[None]],
    offers: Mapping[str, str],
    closed: Then | None = None,
) -> Menu:
    """The files at the typed path, and `offers`: other things to choose, each with a few words."""

    def search(typed: str) -> list[Entry]:
        folder, start = os.path.split(typed)
        offered = [
            Entry(name, partial(chosen, name), about)
            for name, about in offers.items()
            if typed.lower() in name.lower()
        ]
        entries = []
        for file in _files(Path(os.path.expanduser(folder)), start):  # noqa: PTH111
            name = os.path.join(folder, file.name)  # noqa: PTH118
            if file.is_file():
                entries.append(Entry(name, partial(chosen, str(file)), _size(file), completes=name))
            else:
                entries.append(Entry(name + os.sep, completes=name + os.sep))
        if folder and not start and any(".parquet" in each.label for each in entries):
            entries.insert(0, Entry(typed, partial(chosen, typed), "the whole folder"))
        return [*entries, *offered] if typed else [*offered, *entries]

    return Menu(title, search=search, hint="Type a path; Tab completes", closed=closed)


def _files(folder: Path, start: str) -> list[Path]:
    try:
        names = [name for name in ("..", *os.listdir(folder)) if start.lower() in name.lower()]  # noqa: PTH208
        shown = [n for n in names if n == ".." or start.startswith(".") or not n.startswith(".")]
        shown.sort(key=lambda name: (name != start, not name.startswith(start), name.lower()))
        return [folder / name for name in shown[:_LISTED] if (folder / name).exists()]
    except (OSError, ValueError):
        return []


def _size(file: Path) -> str:
    size = file.stat().st_size
    return f"{size / 1e6:,.1f} MB" if size >= 1e5 else f"{size / 1e3:,.1f} kB"
