"""How many threads the product and its libraries may use."""

import os

_BLAS_SETTINGS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_POOL_SETTINGS = ("POLARS_MAX_THREADS", "RAYON_NUM_THREADS", "NUMBA_NUM_THREADS", "OMP_NUM_THREADS")

_limit: int | None = None


def count() -> int:
    """The limit if one is set, else the CPUs that affinity and container quotas allow."""
    import polars as pl

    return _limit or pl.thread_pool_size()


def limit(threads: int | None) -> None:
    """Bound every pool. Libraries read their setting on import, so call this first."""
    global _limit
    _limit = threads
    if threads:
        os.environ.update(dict.fromkeys(_POOL_SETTINGS, str(threads)))
    # A threaded BLAS adds in an order that depends on its thread count.
    os.environ.update(dict.fromkeys(_BLAS_SETTINGS, "1"))
