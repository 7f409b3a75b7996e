"""Saved work: a Recipe and the hashes of its files, as readable JSON."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from sna_tui import samples
from sna_tui.errors import DataError, SnaError
from sna_tui.files import replacing
from sna_tui.job import Job
from sna_tui.recipe.model import Baseline, Recipe
from sna_tui.recipe.runs import Focus

FORMAT = "sna-tui case"
VERSION = 1
_LARGEST = 256 * 2**20


@dataclass(frozen=True)
class _Document:
    format: str
    version: int
    recipe: Recipe
    sha256: dict[str, str]
    baseline: Baseline | None


class ChangedInput(DataError):
    """A file is not the one that its case was saved with."""

    def __init__(self, path: str, way_on: str) -> None:
        super().__init__(
            f"{path} has changed since the case was saved. To go on with it as it is now, name it "
            f"again with {way_on}. The decisions are kept."
        )
        self.path = path


class Case:
    """One case file. It is written only by `save`, and only over the bytes last seen in it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.recipe: Recipe | None = None
        self.baseline: Baseline | None = None
        self.hashes: dict[str, str] = {}
        self._seen = self._read()
        if self._seen is not None:
            document = self._parsed(self._seen)
            self.hashes = {self._outward(key): value for key, value in document.sha256.items()}
            self.baseline = document.baseline
            # --labels may name an attribute, which is no file and has no hash.
            self.recipe = document.recipe.with_paths(
                lambda path: self._outward(path) if path in document.sha256 else path
            )

    def check_files(self, recipe: Recipe, hashes: dict[str, str], named: Sequence[str]) -> None:
        """Only the files that the user has just `named` may differ from those that were saved."""
        inputs = [each.path for each in recipe.inputs]
        for path, saved in self.hashes.items():
            if path in named or path not in recipe.paths or hashes.get(path) == saved:
                continue
            way_on = f"sna-tui FILE --case {self.path}" if path in inputs else "its option"
            if path in hashes:
                raise ChangedInput(path, way_on)
            raise DataError(
                f"{path} has moved or is gone. Name it where it is now with {way_on}. "
                "The decisions are kept."
            )

    def save(self, recipe: Recipe, hashes: dict[str, str], baseline: Baseline) -> None:
        if any(each.data is not None or each.path == "-" for each in recipe.inputs):
            raise DataError(
                "A case must be able to read its input again, so it cannot hold a pipe or a "
                "table in memory. Save the input as a file and open that."
            )
        document = _Document(
            FORMAT,
            VERSION,
            recipe.with_paths(lambda path: self._inward(path) if path in hashes else path),
            {self._inward(path): digest for path, digest in hashes.items()},
            baseline,
        )
        try:
            content = msgspec.json.encode(_plain(document))
        except UnicodeEncodeError as error:
            raise DataError(
                "A file's name is not valid text, so no case can hold it. Rename it."
            ) from error
        self._write(msgspec.json.format(content, indent=1) + b"\n")
        self.recipe, self.hashes, self.baseline = recipe, hashes, baseline

    def _write(self, content: bytes) -> None:
        from filelock import FileLock

        target = self.path.resolve()
        lock = target.with_name(f".{target.name}.lock")
        try:
            if not target.parent.is_dir():  # the lock would create it
                raise DataError(f"There is no folder {target.parent}. Save the case elsewhere.")
            with FileLock(lock, timeout=5, mode=0o600), ExitStack() as leaving:
                if os.name == "posix":  # a waiter notices, and locks a new file
                    leaving.callback(lock.unlink, missing_ok=True)
                if self._read() not in (self._seen, None):
                    raise DataError(
                        f"Another program has changed {self.path}, so nothing was saved over it. "
                        "Open the case again, or save yours under another name."
                    )
                with replacing(target, private=True) as stream:
                    stream.write(content)
                self._seen = content
        except OSError as error:
            raise DataError(
                f"Cannot save {self.path}: {error.strerror or error}. Save the case elsewhere."
            ) from error

    def _read(self) -> bytes | None:
        try:
            with self.path.open("rb") as stream:
                return stream.read(min(os.fstat(stream.fileno()).st_size, _LARGEST))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise DataError(f"Cannot read the case {self.path}: {error.strerror}.") from error

    def _parsed(self, content: bytes) -> _Document:
        try:
            found = json.loads(content)
            if not isinstance(found, dict) or found.get("format") != FORMAT:
                raise ValueError("it does not say that it is a case")
            version = found.get("version")
            if not isinstance(version, int) or version <= VERSION:
                return _checked(found)
        except (ValueError, RecursionError, msgspec.ValidationError, SnaError) as error:
            raise DataError(
                f"{self.path} is damaged or is no case ({str(error).rstrip('.')}). It was left "
                "untouched. Restore a copy of it, or name another --case."
            ) from error
        raise DataError(
            f"{self.path} was saved by a newer sna-tui (case format {version}; this one reads "
            f"{VERSION}). It was left untouched. Upgrade sna-tui to open it."
        )

    def _inward(self, path: str) -> str:
        """Files in the case's own folder are named from it, so that the folder can move."""
        if path.startswith(samples.PREFIX):
            return path
        whole, folder = Path(path).resolve(), self.path.resolve().parent
        return (whole.relative_to(folder) if whole.is_relative_to(folder) else whole).as_posix()

    def _outward(self, path: str) -> str:
        return path if path.startswith(samples.PREFIX) else str(self.path.resolve().parent / path)


def is_case(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as stream:
        return f'"format": "{FORMAT}"'.encode() in stream.read(64)
    return False


def _plain(document: _Document) -> dict[str, Any]:
    plain = msgspec.to_builtins(document)
    for each in plain["recipe"]["inputs"]:
        each.pop("data", None)
    return plain


def _checked(found: dict[str, Any]) -> _Document:
    document = msgspec.convert(found, _Document)
    if document.version != VERSION or not document.recipe.inputs:
        raise ValueError("its version or its input is missing")
    if unknown := next(_unknown_keys(found, _plain(document)), None):
        raise ValueError(f"it has an unknown entry {unknown!r}")
    for step in document.recipe.focus:
        Focus.parse(str(step) if step.values else step.rule)
    for runs in (document.recipe.runs, *(step.outer_runs for step in document.recipe.focus)):
        for run in runs:
            run.but()
    return document


def _unknown_keys(found: Any, understood: Any) -> Iterator[str]:
    """A misspelt key would otherwise lose its decisions at the next save."""
    if isinstance(found, dict):
        for key, value in found.items():
            yield from _unknown_keys(value, understood[key]) if key in understood else [key]
    elif isinstance(found, list):
        for pair in zip(found, understood, strict=True):
            yield from _unknown_keys(*pair)


def sha256(path: Path, job: Job) -> str:
    """Of a file, or of the files in a folder in the order of their names."""
    digest = hashlib.sha256()
    try:
        for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            with file.open("rb") as stream:
                while block := stream.read(2**23):
                    digest.update(block)
                    job.step()
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from error
    return digest.hexdigest()
