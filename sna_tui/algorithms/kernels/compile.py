"""The `kernel` decorator: a Numba function that releases the GIL and is compiled only once.

Numba's own cache cannot serve here. It refuses a read-only folder, fails when no folder can be
written, trusts shared ones, and sets up the whole compiler before it loads finished code.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from sna_tui.algorithms.kernels import announce, store


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Use as `@kernel`, or with options of `numba.njit`, as `@kernel(fastmath=True)`.

    Division by zero gives inf or nan, as in NumPy.
    """
    if function is None:
        return partial(kernel, **options)
    compiled: Any = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    compiled._cache = _Cache(function)
    return compiled


class _Cache(NullCache):
    """One file for each signature of a function, named by all that its code depends on."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        # Read now, since the file may change on disk while this process still runs the old code.
        _digest(function.__code__.co_filename)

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
        # The kernels that it can call are compiled into it, so their source counts too.
        called = (v.py_func for v in function.__globals__.values() if isinstance(v, Dispatcher))
        files = {__file__, *(f.__code__.co_filename for f in (function, *called))}
        versions = (sys.implementation.cache_tag, numba.__version__, numba.config.BOUNDSCHECK)
        key = repr((sorted(map(_digest, files)), versions, codegen.magic_tuple(), signature))
        module = function.__module__.rpartition(".")[2]
        return f"{module}.{function.__name__}-{_checksum(key.encode()).hex()[:24]}.nbc"


@cache
def _digest(source_file: str) -> bytes:
    return _checksum(Path(source_file).read_bytes())


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()
