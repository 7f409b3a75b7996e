"""Writing so that a failure at any moment is reported, and leaves the old file whole."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from sna_tui.errors import DataError

_drafts: set[Path] = set()


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes take the place of `path` once they are all on the disk."""
    with _writing(path):
        if _is_stream(path):
            with path.open("ab") as stream:
                yield stream
        else:
            with _draft_of(path.resolve(), private) as stream:
                yield stream


def _is_stream(path: Path) -> bool:
    """A pipe or a device cannot be replaced, and the file behind /dev/stdout must not be."""
    is_descriptor = path.as_posix().startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return is_descriptor or (path.exists() and not path.is_file())


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    with _writing("to standard output"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def discard_drafts() -> None:
    """For a program that ends while another thread is still writing."""
    for draft in list(_drafts):
        with suppress(OSError):
            draft.unlink()


def check_writable(path: Path) -> None:
    """Fail before long work where the write after it is sure to."""
    with _writing(path):
        folder = path.resolve().parent
        if path.is_dir():
            raise OSError("it is a folder")
        if not (folder.is_dir() or _is_stream(path)):
            raise OSError(f"there is no folder {folder}")
        if not os.access(path if path.exists() else folder, os.W_OK):
            raise OSError("permission denied")


@contextmanager
def _writing(path: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Name a file in a folder that exists, has room and that you may write to."
        ) from error


@contextmanager
def _draft_of(target: Path, private: bool) -> Iterator[BinaryIO]:
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    mode = 0o600 if private else 0o666
    _drafts.add(draft)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if target.exists() and not private:
                target.open("ab").close()  # a read-only file is not ours to replace
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
        _drafts.discard(draft)
    if os.name == "posix":  # the new name survives a power cut only once its folder is synced
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
