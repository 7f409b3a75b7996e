"""Where compiled kernels are kept.

Loading one runs its code, so nothing is read from or written to a place where another user could
have put it.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

_HERE = Path(__file__).parent


def folders() -> list[Path]:
    """The installation's folder, then the user's; or only the one under NUMBA_CACHE_DIR."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen).absolute() / "sna-tui"]
    from platformdirs import user_cache_path

    installed = _HERE / "__pycache__" / "compiled"
    try:
        own = user_cache_path("sna-tui", appauthor=False)
    except (KeyError, RuntimeError):
        return [installed]
    # Without a home the path comes back relative, and the working folder is no place for it.
    return [installed, own] if own.is_absolute() else [installed]


def writable_folder() -> Path | None:
    for folder in folders():
        with suppress(OSError):
            if _sheltered(folder):
                folder.mkdir(mode=0o755, parents=True, exist_ok=True)
                if _protected(folder.stat()) and os.access(folder, os.W_OK):
                    return folder
    return None


def read(name: str) -> bytes | None:
    for folder in folders():
        with suppress(OSError), (folder / name).open("rb") as file:
            # The open file is checked, not its name, so it cannot be swapped in between.
            if all(map(_protected, (os.fstat(file.fileno()), folder.stat()))) and _sheltered(
                folder
            ):
                return file.read()
    return None


def write(name: str, content: bytes) -> None:
    """Keep it if that is possible. A full disk only means compiling again next time."""
    if not (folder := writable_folder()):
        return
    partial = folder / f"{name}.{uuid4().hex}"
    try:
        partial.touch(mode=0o644, exist_ok=False)
        partial.write_bytes(content)
        partial.replace(folder / name)
    except OSError:
        with suppress(OSError):
            partial.unlink()


def _protected(status: os.stat_result) -> bool:
    """Only this user, the administrator or whoever installed the program can change it."""
    if os.name != "posix":
        return True
    trusted = (0, os.geteuid(), _HERE.stat().st_uid)
    return status.st_uid in trusted and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _sheltered(folder: Path) -> bool:
    """No folder above it lets everyone replace what it holds."""
    modes = (above.stat().st_mode for above in folder.resolve().parents if above.exists())
    return os.name != "posix" or not any(m & stat.S_IWOTH and not m & stat.S_ISVTX for m in modes)
