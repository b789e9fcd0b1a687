"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the current step in plain words, and the share of the whole job that is done, 0 to 1."""


def silent(step: str, done: float) -> None:
    """Report nothing."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a part that fills `start` to `end` of the whole job."""
    return lambda step, done: progress(step, start + (end - start) * done)
