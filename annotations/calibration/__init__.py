"""Fitting the topicality of a whole vocabulary to what cataloguers said of some of its tags."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from annotations.calibration.model import Corrector
from annotations.calibration.trial import FOLDS, Trial, cross_validate
from annotations.studies import stamp, studies_of
from annotations.verdicts import human_scores
from folkcore.folksonomy import Folksonomy

if TYPE_CHECKING:
    from folkcore.topicality import Topicality

FEWEST_TAGS = 30


@dataclass(frozen=True, eq=False)
class Calibration:
    """`table` has a row for each tag: `tag`, `frequency`, `topicality`, `calibrated` and, where judged, `human`.

    `calibrated` is `topicality` unless the fit is `used`. `trial` has the `error` and `spearman` on held-out tags.
    """

    table: pd.DataFrame
    trial: pd.DataFrame
    used: bool
    sentence: str
    studies: tuple[str, ...]

    @property
    def scores(self) -> np.ndarray:
        """The calibrated score by tag code; NaN where a tag is unscored."""
        return self.table["calibrated"].to_numpy()

    def movers(self, *, among: int = 1000, top: int = 15) -> pd.DataFrame:
        """The rows of `table` whose score changes most, `among` so many of the most used tags."""
        used = self.table.nlargest(among, "frequency")
        return used.loc[(used["calibrated"] - used["topicality"]).abs().dropna().nlargest(top).index]


def calibrate(
    data: Folksonomy, source: str = "", topicality: "Topicality | None" = None, *, studies: list[str] | None = None
) -> Calibration:
    """Try to calibrate a data set's scores by its studies, or by those named. `source` is its DATA."""
    if topicality is None:
        from folkcore import stored

        topicality = stored.topicality(data)
    names = tuple(study.name for study in studies_of(data, source)) if studies is None else tuple(studies)
    return _calibrate(topicality, names, tuple(map(stamp, names)))


def calibrated(data: Folksonomy, source: str, topicality: "Topicality") -> Calibration | None:
    """The calibration of a data set, if it has studies and they give a real gain."""
    if not studies_of(data, source):
        return None
    result = calibrate(data, source, topicality)
    return result if result.used else None


@lru_cache(maxsize=4)
def _calibrate(topicality: "Topicality", studies: tuple[str, ...], stamps: tuple[str, ...]) -> Calibration:
    """`stamps` are only the key of the cache."""
    human = human_scores(list(studies)).set_index("tag")
    table = topicality.table[["tag", "frequency", "topicality"]]
    table = table.assign(calibrated=table["topicality"], human=table["tag"].map(human["score"]).astype(float))
    scored = table[table["topicality"].notna()]
    judged = np.flatnonzero(scored["human"].notna())
    if len(judged) < FEWEST_TAGS:
        sentence = (
            f"Calibration needs votes on at least {FEWEST_TAGS} scored tags of this data set, and has {len(judged)}. "
            "A study on the five-point scale is the quickest way to more."
        )
        return Calibration(table, pd.DataFrame(), False, sentence, studies)
    votes = human["judgments"][scored["tag"].iloc[judged]].to_numpy()
    # One vote says little about a tag, and the tenth adds little to the ninth.
    known = scored["human"].to_numpy()[judged], votes / (votes + 1)
    corrector = Corrector(topicality.evidence.loc[scored.index], scored["topicality"].to_numpy(float), judged)
    trial = cross_validate(corrector, *known)
    if trial.real:
        fitted = corrector.predict(trial.best, judged, *known, np.arange(len(scored)))
        table = table.assign(calibrated=pd.Series(fitted, scored.index))
    return Calibration(table, trial.table, trial.real, _sentence(trial, len(judged)), studies)


def _sentence(trial: Trial, tags: int) -> str:
    before, after = (trial.table.set_index("score").fillna(0).loc[name] for name in ("unfitted", trial.best))
    verdict = "Calibration is used" if trial.real else "Calibration is not used, as it shows no sure gain"
    order = f"Spearman from {before['spearman']:.2f} to {after['spearman']:.2f}"
    return (
        f"{verdict}: in {FOLDS}-fold cross-validation on {tags:,} judged tags, the typical error goes from "
        f"{before['error']:.2f} to {after['error']:.2f}, a gain of {after['gain']:.0%} (95% interval "
        f"{after['low']:.0%} to {after['high']:.0%}), and {order if trial.best == 'refitted' else 'the order stays'}."
    )
