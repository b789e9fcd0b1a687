"""A correction to the unfitted score, learned from judged tags, and a test of whether it helps.

The correction is a kernel ridge regression of the residual on the evidence. It fades to nothing for tags that are
unlike any judged one, so a study of doubtful tags cannot spoil the clear ones, as a linear fit would.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from annotations.agreement.correlation import interval, spearman

FOLDS = 10
_LANDMARKS = 128
_PENALTIES = np.logspace(-1.5, 2.5, 17)
_BLOCK = 8192


@dataclass(frozen=True)
class Trial:
    """How the unfitted score, the mean human score and the calibrated score did on tags that were held out."""

    table: pd.DataFrame
    gain: float
    """The share by which calibration lowers the squared error of the better of the other two."""
    low: float
    high: float
    real: bool


class Corrector:
    """`evidence` is tags × features, with the unfitted score `base`, for every scored tag. `judged` are rows of it."""

    def __init__(self, evidence: pd.DataFrame, base: np.ndarray, judged: np.ndarray) -> None:
        # Ranks put counts, curvatures and shares on one scale, and blunt outliers. The score itself weighs as much
        # as all its parts together. None of this looks at a judgment.
        ranks = evidence.rank(pct=True).fillna(0.5).to_numpy(float)
        self.points = np.column_stack([ranks / np.sqrt(max(ranks.shape[1], 1)), base])
        self.base, self.judged = base, judged
        self.landmarks = self.points[np.random.default_rng(0).permutation(judged)[:_LANDMARKS]]
        apart = cdist(self.landmarks, self.landmarks, "sqeuclidean")
        self.reach = max(float(apart.mean()), 1e-9)
        values, vectors = np.linalg.eigh(np.exp(-apart / self.reach))
        self.whiten = vectors[:, values > 1e-6] / np.sqrt(values[values > 1e-6])

    def scores(self, human: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The calibrated score of every tag."""
        fit = _ridge(self._features(self.points[self.judged]), human - self.base[self.judged], weights)
        blocks = np.array_split(self.points, len(self.points) // _BLOCK + 1)
        return np.clip(self.base + np.concatenate([self._features(block) @ fit for block in blocks]), 0, 1)

    def trial(self, human: np.ndarray, weights: np.ndarray) -> Trial:
        """Cross-validate. The penalty too is chosen without the tags that are held out."""
        features, base = self._features(self.points[self.judged]), self.base[self.judged]
        fold = np.random.default_rng(0).permutation(len(human)) % FOLDS
        fitted, mean = np.empty(len(human)), np.empty(len(human))
        for out in (fold == number for number in range(FOLDS)):
            fitted[out] = base[out] + features[out] @ _ridge(features[~out], (human - base)[~out], weights[~out])
            mean[out] = np.average(human[~out], weights=weights[~out])
        guesses = np.stack([base, mean, fitted.clip(0, 1)])
        errors = weights * (guesses - human) ** 2

        # Beating the unfitted score is not enough: judgments that are mere noise are best guessed by their mean.
        def gain(times: np.ndarray) -> np.ndarray:
            totals = times @ errors.T
            return 1 - totals[..., 2] / np.maximum(totals[..., :2].min(axis=-1), 1e-12)

        low, high = interval(gain, len(human))
        ranking = [float(spearman(base, human)), np.nan, float(spearman(guesses[2], human))]
        table = pd.DataFrame(
            {
                "score": ["unfitted", "the same for every tag", "calibrated"],
                "error": np.sqrt(errors.sum(axis=1) / weights.sum()),
                "spearman": ranking,
            }
        )
        real = low > 0 and np.nan_to_num(ranking[2], nan=-1) >= np.nan_to_num(ranking[0])
        return Trial(table, float(gain(np.ones(len(human)))), low, high, bool(real))

    def _features(self, points: np.ndarray) -> np.ndarray:
        """Nyström's map, whose dot products are the Gaussian kernel."""
        return np.exp(-cdist(points, self.landmarks, "sqeuclidean") / self.reach) @ self.whiten


def _ridge(features: np.ndarray, target: np.ndarray, weights: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import RidgeCV

    return RidgeCV(alphas=_PENALTIES, fit_intercept=False).fit(features, target, sample_weight=weights).coef_
