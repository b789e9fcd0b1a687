"""The figures for a whole study. Each is a value with its interval, or undefined with the reason."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from annotations.agreement import coefficients
from annotations.agreement.correlation import interval, pearson, spearman
from annotations.agreement.tables import item_counts
from annotations.judgments import Judgments

FEWEST_TAGS = 3
_CORRELATIONS = {"spearman": spearman, "pearson": pearson}
_NO_OVERLAP = "no item has votes from two people"
_NO_VARIETY = "all the votes that can be compared are the same"


@dataclass(frozen=True)
class Figure:
    """One statistic. `note` says what it rests on or, if `value` is NaN, why it is undefined."""

    statistic: str
    value: float
    low: float = np.nan
    high: float = np.nan
    note: str = ""


def against_scores(tags: pd.DataFrame, people: pd.DataFrame) -> dict[str, Figure]:
    """How well WNC, topicality and one person each predict what people make of a tag."""
    figures = {}
    for name in _CORRELATIONS:
        figures[name] = _correlation(name, tags, "wnc", "WNC")
        figures[f"{name}_topicality"] = _correlation(name, tags, "topicality", "topicality")
        figures[f"{name}_person"] = _one_against_the_rest(name, people)
    return figures


def among_people(judgments: Judgments, kappas: pd.DataFrame) -> dict[str, Figure]:
    """How well people agree with one another, item by item."""
    counts = item_counts(judgments)
    shared = int((counts.sum(axis=1) > 1).sum())

    def figure(
        title: str,
        value: float,
        ends: tuple[float, float] = (np.nan, np.nan),
        note: str = f"{shared:,} items with two votes or more",
    ) -> Figure:
        if np.isnan(value):
            return _undefined(title, _NO_VARIETY if shared else _NO_OVERLAP)
        return Figure(title, float(value), *ends, note)

    # A tag's documents are not independent, so it is tags that are resampled.
    tag = pd.factorize(judgments.votes.drop_duplicates("item")["tag"])[0]
    per_tag = np.zeros((tag.max(initial=-1) + 1, counts.shape[1], counts.shape[1]))
    np.add.at(per_tag, tag, coefficients.coincidences(counts))
    per_tag = per_tag[per_tag.any(axis=(1, 2))]

    def alpha(level: str) -> Figure:
        ends = interval(
            lambda times: coefficients.krippendorff_alpha(np.tensordot(times, per_tag, 1), level), len(per_tag)
        )
        return figure(f"Krippendorff's α, {level}", float(coefficients.krippendorff_alpha(per_tag.sum(0), level)), ends)

    likert = judgments.scale == "likert"
    figures = {"alpha": alpha("ordinal" if likert else "nominal")}
    if likert:
        figures |= {f"alpha_{level}": alpha(level) for level in ("nominal", "interval")}
    cohen = f"Cohen's κ{', weighted' if likert else ''}"
    return figures | {
        "fleiss_kappa": figure("Fleiss' κ", coefficients.fleiss_kappa(counts)),
        "cohen_kappa": figure(
            cohen, _mean(kappas["kappa"], kappas["items"]), note=f"mean over {kappas['kappa'].count():,} pairs"
        ),
        "gwet_ac1": figure("Gwet's AC1", coefficients.gwet_ac1(counts)),
        "observed_agreement": figure("Share of equal votes", coefficients.observed_agreement(counts)),
    }


def _correlation(name: str, tags: pd.DataFrame, column: str, label: str) -> Figure:
    title = f"{name.title()}, {label} with people"
    known = tags.dropna(subset=column).sort_values("tag")
    if len(tags) and known.empty:
        return _undefined(title, f"no judged tag has a {label} score")
    if len(known) < FEWEST_TAGS:
        return _undefined(title, f"fewer than {FEWEST_TAGS} tags have both votes and a {label} score")
    x, y = known[column].to_numpy(), known["score"].to_numpy()
    value = float(_CORRELATIONS[name](x, y))
    if np.isnan(value):
        return _undefined(title, f"all tags have the same {label if np.ptp(y) else 'human'} score")
    ends = interval(lambda times: _CORRELATIONS[name](x, y, times), len(x))
    return Figure(title, value, *ends, f"{len(x):,} tags")


def _one_against_the_rest(name: str, people: pd.DataFrame) -> Figure:
    title = f"{name.title()}, one person with the others"
    scores = people.groupby("tag")["score"]
    others = (scores.transform("sum") - people["score"]) / (scores.transform("size") - 1).replace(0, np.nan)
    each = pd.DataFrame(
        (
            (float(_CORRELATIONS[name](rows["score"].to_numpy(), rows["others"].to_numpy())), len(rows))
            for _, rows in people[["cataloguer", "score"]].assign(others=others).dropna().groupby("cataloguer")
            if len(rows) >= FEWEST_TAGS
        ),
        columns=["value", "tags"],
    )
    if each.empty:
        return _undefined(title, f"nobody has judged {FEWEST_TAGS} tags that someone else has judged")
    known = each["value"].dropna()
    if known.empty:
        return _undefined(title, "people gave every tag the same score")
    note = f"mean over {len(known):,} people, {known.min():.2f} to {known.max():.2f}"
    return Figure(title, _mean(each["value"], each["tags"]), note=note)


def _mean(values: pd.Series, weights: pd.Series) -> float:
    """Weighted, so that someone who has only just begun does not swing it."""
    known = values.notna()
    return float(np.average(values[known], weights=weights[known])) if known.any() else np.nan


def _undefined(title: str, reason: str) -> Figure:
    return Figure(title, np.nan, note=f"Undefined: {reason}.")
