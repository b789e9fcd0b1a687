"""Compiled kernels, and the threads that map them over blocks.

Kernels release the GIL and run on plain threads. numba's own `parallel=True` aborts the process when two threads
enter it, and the dashboard has a thread for each visitor. Blocks have a fixed size, so no result depends on the
number of threads.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache
from threadpoolctl import threadpool_limits

Result = TypeVar("Result")

_THREADS: int = vars(numba.config)["NUMBA_NUM_THREADS"]


class _ForgivingCache(FunctionCache):
    """numba's cache of machine code, which would otherwise fail the analysis over a damaged file or a full disk."""

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling raises almost anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile on first use, and keep the machine code: beside the source, or else in the user's cache folder."""
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath={"reassoc", "nsz", "contract"})(function)
    with suppress(RuntimeError):  # No folder can be written. Compiling on each run is slower, but it works.
        vars(compiled)["_cache"] = _ForgivingCache(function)  # As `enable_caching` does, with numba's own class.
    return compiled


def in_blocks(function: Callable[[int, int], Result], size: int, block: int) -> list[Result]:
    """`function(start, stop)` for each block of `range(size)`, in order. NUMBA_NUM_THREADS limits the threads."""
    starts = range(0, size, block)
    if len(starts) <= 1:
        return [function(0, size)]
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(lambda start: function(start, min(start + block, size)), starts))


@contextmanager
def repeatable() -> Iterator[None]:
    """Hold BLAS to one thread, since its rounding depends on how it splits the work. `in_blocks` fills the cores."""
    with threadpool_limits(1):
        yield
