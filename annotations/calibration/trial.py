"""Whether a correction predicts judgments that it has not seen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from annotations.agreement.correlation import interval, spearman
from annotations.calibration.model import Corrector

FOLDS = 10
MODELS = ("rescaled", "refitted")


@dataclass(frozen=True)
class Trial:
    """`table` has a row for each `score`. `best` is the better correction, and `real` says whether to use it."""

    table: pd.DataFrame
    best: str
    real: bool


def cross_validate(corrector: Corrector, human: np.ndarray, weights: np.ndarray) -> Trial:
    """Hold out a tenth of the judged tags at a time. The penalty too is chosen without them.

    `error` is the root mean square. `gain` is the share by which it lies below that of both the unfitted score and a
    constant: judgments that are mere noise are best guessed by their mean, and must not pass for a gain.
    """
    judged = corrector.judged
    fold = np.random.default_rng(0).permutation(len(human)) % FOLDS
    guesses = np.tile(corrector.base[judged], (2 + len(MODELS), 1))
    for out in (fold == number for number in range(FOLDS)):
        guesses[1, out] = np.average(human[~out], weights=weights[~out])
        for row, model in enumerate(MODELS, 2):
            guesses[row, out] = corrector.predict(model, judged[~out], human[~out], weights[~out], judged[out])
    errors = weights * (guesses - human) ** 2
    unfitted = float(spearman(guesses[0], human))
    table = pd.DataFrame(
        {
            "error": np.sqrt(errors.sum(axis=1) / weights.sum()),
            "spearman": [unfitted, np.nan, unfitted, float(spearman(guesses[3], human))],
        },
        pd.Index(["unfitted", "constant", *MODELS], name="score"),
    )
    for row, model in enumerate(MODELS, 2):
        table.loc[model, ["gain", "low", "high"]] = _gain(errors[[0, 1, row]])
    fitted = table.loc[list(MODELS)]
    real = fitted[(fitted["low"] > 0) & (fitted["spearman"].fillna(0) >= np.nan_to_num(unfitted))]
    return Trial(table.reset_index(), (real if len(real) else fitted)["error"].idxmin(), len(real) > 0)


def _gain(errors: np.ndarray) -> list[float]:
    """That of the last row of squared errors over the better of the others, and its interval."""

    def gain(times: np.ndarray) -> np.ndarray:
        totals = times @ errors.T
        return 1 - np.sqrt(totals[..., -1] / np.maximum(totals[..., :-1].min(axis=-1), 1e-12))

    return [float(gain(np.ones(errors.shape[1]))), *interval(gain, errors.shape[1])]
