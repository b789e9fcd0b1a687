"""Weighted draws, many at once.

All randomness comes from `RandomState`, whose streams NumPy has promised never to change. `Generator` has no such
promise, and the demo must stay the same.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState


class Urns:
    """A list of weighted choices. Urn i holds `values[i]` with the positive `weights[i]`."""

    def __init__(self, values: Sequence[Sequence[int] | np.ndarray], weights: Sequence[np.ndarray]) -> None:
        self._values = np.concatenate(values).astype(np.int32)
        # Urn i covers i to i + 1 on one line, so that a single search serves them all.
        totals = [np.cumsum(each) for each in weights]
        self._ends = np.concatenate([urn + total / total[-1] for urn, total in enumerate(totals)])

    def draw(self, random: RandomState, urns: np.ndarray) -> np.ndarray:
        """One value from each of the urns named, with replacement."""
        return self._values[np.searchsorted(self._ends[:-1], urns + random.random_sample(len(urns)), side="right")]


def pick(random: RandomState, weights: Sequence[float] | np.ndarray, size: int) -> np.ndarray:
    """`size` positions in `weights`, each as likely as its weight."""
    return Urns([np.arange(len(weights))], [np.asarray(weights)]).draw(random, np.zeros(size, dtype=np.int8))


def chance(random: RandomState, probability: float | np.ndarray, size: int) -> np.ndarray:
    """`size` booleans, each true with the probability."""
    return random.random_sample(size) < probability


def below(random: RandomState, limit: int, size: int) -> np.ndarray:
    """`size` integers from 0 up to `limit`. The type is named because the default differs between platforms."""
    return random.randint(limit, size=size, dtype=np.int32)


def zipf(size: int, exponent: float = 1.0, *, offset: float = 1.0) -> np.ndarray:
    """Shares that add up to 1 and fall with rank. A larger offset flattens the head."""
    weights = (np.arange(size) + offset) ** -exponent
    return weights / weights.sum()
