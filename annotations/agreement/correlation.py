"""Correlations and bootstrap intervals. A resample is a row of weights, so no resample needs a sort of its own."""

from collections.abc import Callable

import numpy as np

RESAMPLES = 2000
FEWEST_FOR_INTERVAL = 5
_CELLS = 2**20


def pearson(x: np.ndarray, y: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """r along the last axis, where each value counts `weights` times. NaN if either side does not vary."""
    weights = np.ones(x.shape[-1]) if weights is None else weights
    share = weights / weights.sum(axis=-1, keepdims=True)

    def mean(*factors: np.ndarray) -> np.ndarray:
        return np.einsum(",".join(["...i"] * (len(factors) + 1)) + "->...", share, *factors)

    x, y = x - mean(x)[..., None], y - mean(y)[..., None]
    across, down = mean(x, x), mean(y, y)
    return np.clip(mean(x, y) / np.sqrt(np.where(np.minimum(across, down) > 1e-20, across * down, np.nan)), -1, 1)


def spearman(x: np.ndarray, y: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """ρ, with mean ranks for ties."""
    weights = np.ones(len(x)) if weights is None else weights
    return pearson(_ranks(x, weights), _ranks(y, weights), weights)


def interval(statistic: Callable[[np.ndarray], np.ndarray], size: int) -> tuple[float, float]:
    """The 95% percentile interval of `statistic(weights)` over seeded resamples of `size` things, or NaN."""
    if size < FEWEST_FOR_INTERVAL:
        return np.nan, np.nan
    random = np.random.default_rng(0)
    parts = []
    # With many things the interval is narrow, and a quarter of the resamples place its ends as well.
    resamples = RESAMPLES if size <= 1000 else RESAMPLES // 4
    for block in np.array_split(np.arange(resamples), min(resamples * size // _CELLS + 1, resamples)):
        drawn = random.integers(size, size=(len(block), size)) + size * np.arange(len(block))[:, None]
        parts.append(statistic(np.bincount(drawn.ravel(), minlength=drawn.size).reshape(-1, size).astype(float)))
    values = np.concatenate(parts)
    if np.isnan(values).mean() > 0.5:
        return np.nan, np.nan
    low, high = np.nanquantile(values, [0.025, 0.975])
    return float(low), float(high)


def _ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    # Equal means that were summed in another order differ in the last bit, and must still tie.
    _, group, sizes = np.unique(values.round(12), return_inverse=True, return_counts=True)
    totals = np.add.reduceat(weights[..., np.argsort(group, kind="stable")], sizes.cumsum() - sizes, axis=-1)
    return (totals.cumsum(axis=-1) - totals / 2)[..., group]
