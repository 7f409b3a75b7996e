"""The `kernel` decorator: a Numba function that releases the GIL and is compiled only once.

Numba's own cache cannot serve here. It refuses a read-only folder, fails when no folder can be
written, trusts shared ones, and sets up the whole compiler before it loads finished code.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from functools import cache, partial
from inspect import isfunction
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from sna_tui.algorithms.kernels import announce, store

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Use as `@kernel`, or with options of `numba.njit`, as `@kernel(fastmath=True)`.

    Division by zero gives inf or nan, as in NumPy.
    """
    if function is None:
        return partial(kernel, **options)
    compiled: Any = numba.njit(nogil=True, **_OPTIONS, **options)(function)
    compiled._cache = _Cache(function)
    return compiled


def inner(function: Callable[..., Any]) -> Any:
    """For a function that only kernels call. It compiles faster, and is cached as part of them."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    return numba.njit(**options)(function)


class _Cache(NullCache):
    """One file for each signature of a function, named by all that its code depends on."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        # What it imports from other kernel files is compiled into it, so their source counts too.
        # They are read now, since they may change on disk while this process runs the old code.
        imported = (getattr(value, "__wrapped__", None) for value in function.__globals__.values())
        files = {f.__code__.co_filename for f in (function, kernel, *imported) if isfunction(f)}
        self._sources = sorted(map(_digest, files))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        stored = store.read(self._file_name(sig, target_context.codegen()))
        if stored and _checksum(stored[32:]) == stored[:32]:
            rtsys.initialize(target_context)
            return CompileResult._rebuild(target_context, *pickle.loads(stored[32:]))
        announce.compiling_began(self, will_be_kept=store.writable_folder() is not None)
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        announce.compiling_ended(self)
        if not cres.library.has_dynamic_globals:
            content = dumps(cres._reduce())
            store.write(self._file_name(sig, cres.codegen), _checksum(content) + content)

    def _file_name(self, signature: Any, codegen: Any) -> str:
        function = self._function
        checked = os.environ.get("NUMBA_BOUNDSCHECK")
        versions = (sys.implementation.cache_tag, numba.__version__, checked)
        key = repr((self._sources, versions, codegen.magic_tuple(), signature))
        module = function.__module__.rpartition(".")[2]
        return f"{module}.{function.__name__}-{_checksum(key.encode()).hex()[:24]}.nbc"


@cache
def _digest(source_file: str) -> bytes:
    return _checksum(Path(source_file).read_bytes())


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
