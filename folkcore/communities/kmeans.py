"""k-means on directions.

scikit-learn's would do the job, but importing it takes longer than the whole analysis of 10,000 resources, and its
threads add up in an order that varies from run to run.
"""

import numpy as np

from folkcore.linear import indicator, unit_rows


def cluster_directions(vectors: np.ndarray, k: int, random: np.random.Generator, *, starts: int) -> np.ndarray:
    """The best of several runs: labels from 0, with no gaps. There are fewer than k if the directions coincide."""
    points = unit_rows(vectors.astype(np.float32))
    _, labels = max((_lloyd(points, _spread_centres(points, k, random)) for _ in range(starts)), key=lambda run: run[0])
    return np.unique(labels, return_inverse=True)[1]


def _spread_centres(points: np.ndarray, k: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++ (Arthur and Vassilvitskii 2007)."""
    chosen: list[int] = []
    distance = 2.0 * points.any(axis=1)
    while len(chosen) < k and distance.max() > 1e-5:
        reach = np.cumsum(distance)
        candidates = np.searchsorted(reach, random.random(2 + int(np.log(k))) * reach[-1])
        after = np.minimum(distance, np.maximum(1 - points[candidates] @ points.T, 0))
        best = after.sum(axis=1).argmin()
        chosen.append(candidates[best])
        distance = after[best]
    return points[chosen or [0]]


def _lloyd(points: np.ndarray, centres: np.ndarray) -> tuple[float, np.ndarray]:
    fit = -np.inf
    for _ in range(50):
        labels = (points @ centres.T).argmax(axis=1)
        sums = indicator(labels, len(centres)) @ points
        before, fit = fit, float(np.linalg.norm(sums, axis=1).sum())
        if fit - before < 1e-4 * len(points):
            break
        centres = unit_rows(sums)
    return fit, labels
