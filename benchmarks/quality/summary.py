"""Figures with their 95% intervals."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import stats


def mean_with_interval(samples: pd.Series) -> str:
    """The mean, ± Student's interval."""
    return f"{samples.mean():.3f} ± {stats.t.ppf(0.975, len(samples) - 1) * samples.sem():.3f}"


def bootstrapped(statistic: Callable[[np.ndarray, np.ndarray], float], truth: np.ndarray, scores: np.ndarray) -> str:
    """The statistic, and the interval from resampling the pairs."""
    draws = np.random.default_rng(0).integers(len(truth), size=(500, len(truth)))
    low, high = np.nanquantile([statistic(truth[draw], scores[draw]) for draw in draws], [0.025, 0.975])
    return f"{statistic(truth, scores):.3f} ({low:.2f} to {high:.2f})"
