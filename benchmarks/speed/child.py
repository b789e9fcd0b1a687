"""The inside of a measured process: `python -m benchmarks.speed.child MODULE FUNCTION ARGUMENT...`."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module


def tell(name: str, value: float) -> None:
    """Give a figure to the process that measures this one."""
    print(f"figure {name} {value}", flush=True)


@contextmanager
def timed() -> Iterator[None]:
    """Mark the part that counts as the time in process: after imports and set-up, before any output."""
    start = time.perf_counter()
    yield
    tell("inside", time.perf_counter() - start)


if __name__ == "__main__":
    module, function, *arguments = sys.argv[1:]
    getattr(import_module(f"benchmarks.speed.{module}"), function)(*arguments)
