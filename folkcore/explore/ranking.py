"""The best few of very many, without sorting them all."""

import numpy as np

from folkcore.errors import FolklensError


def largest(values: np.ndarray, top: int | None) -> np.ndarray:
    """The positions of the `top` largest values, largest first and ties in order. None gives them all."""
    if top is not None and top < 1:
        raise FolklensError(f"top must be 1 or more, not {top}.")
    if top is None or top >= len(values):
        return np.argsort(-values, kind="stable")
    # Sorting is vectorised, and quicker than `partition` where most values are ties.
    least = np.sort(values)[-top]
    above = np.flatnonzero(values > least)
    best = np.concatenate([above, np.flatnonzero(values == least)[: top - len(above)]])
    return best[np.argsort(-values[best], kind="stable")]
