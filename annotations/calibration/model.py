"""Two corrections to the unfitted score, learned from judged tags.

`rescaled` moves the score onto people's scale and keeps the order of the tags. `refitted` also draws on the evidence
behind the score, and may reorder them. Both are kernel ridge regressions of the residual. These fade to nothing for
tags unlike any judged one, so a study of doubtful tags cannot spoil the clear ones, as a linear fit would.
"""

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

_LANDMARKS = 128
_PENALTIES = np.logspace(-1.5, 2.5, 17)
_BLOCK = 8192
_GRID = np.linspace(0, 1, 101)


class Corrector:
    """`evidence` is tags × features and `base` the unfitted score, for every scored tag. `judged` are rows of them.

    Nothing that is set up here looks at a judgment, so all folds of a cross-validation can share it.
    """

    def __init__(self, evidence: pd.DataFrame, base: np.ndarray, judged: np.ndarray) -> None:
        # Ranks put counts, curvatures and shares on one scale, and blunt outliers. The score itself weighs as much
        # as all its parts together.
        ranks = evidence.rank(pct=True).fillna(0.5).to_numpy(float)
        self.points = np.column_stack([ranks / np.sqrt(max(ranks.shape[1], 1)), base])
        self.base, self.judged = base, judged
        landmarks = self.points[np.random.default_rng(0).permutation(judged)[:_LANDMARKS]]
        self._whole, self._score = _Kernel(landmarks), _Kernel(landmarks[:, -1:])

    def predict(
        self, model: str, known: np.ndarray, human: np.ndarray, weights: np.ndarray, rows: np.ndarray
    ) -> np.ndarray:
        """The scores of `rows` by the `rescaled` or `refitted` model, from the `human` scores of the rows `known`."""
        residual = human - self.base[known]
        if model == "refitted":
            fit = _ridge(self._whole(self.points[known]), residual, weights)
            blocks = np.array_split(rows, len(rows) // _BLOCK + 1)
            return np.clip(self.base[rows] + np.concatenate([self._whole(self.points[b]) @ fit for b in blocks]), 0, 1)
        from scipy.optimize import isotonic_regression

        fit = _ridge(self._score(self.base[known, None]), residual, weights)
        curve = isotonic_regression(_GRID + self._score(_GRID[:, None]) @ fit).x.clip(0, 1)
        # Where the curve is flat, a trace of the unfitted score keeps the order.
        return np.interp(self.base[rows], _GRID, 0.99 * curve + 0.01 * _GRID)


class _Kernel:
    """Nyström's map, whose dot products are the Gaussian kernel. It reaches as far as the landmarks lie apart."""

    def __init__(self, landmarks: np.ndarray) -> None:
        apart = cdist(landmarks, landmarks, "sqeuclidean")
        self.landmarks, self.reach = landmarks, max(float(apart.mean()), 0.01)
        values, vectors = np.linalg.eigh(np.exp(-apart / self.reach))
        self.whiten = vectors[:, values > 1e-6] / np.sqrt(values[values > 1e-6])

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return np.exp(-cdist(points, self.landmarks, "sqeuclidean") / self.reach) @ self.whiten


def _ridge(features: np.ndarray, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import RidgeCV

    return RidgeCV(alphas=_PENALTIES, fit_intercept=False).fit(features, target, sample_weight=weights).coef_
