"""Why a tag has its class, in a sentence and as its spread over the communities."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from folkcore.topicality.score import INGREDIENTS, NON_TOPICAL, TOPICAL, UMBRELLA, TagScores

_STRENGTHS = {
    "specificity": "it keeps to one kind of company",
    "prominence": "it is often a main tag of its resources",
    "agreement": "other users of the same resources often repeat it",
    "sharing": "many users share it",
}
_WEAKNESSES = {
    "specificity": "the tags beside it could stand beside almost any tag",
    "prominence": "it is seldom a main tag of its resources",
    "agreement": "other users of the same resources seldom repeat it",
    "sharing": "most of its uses come from one user",
}


@dataclass(frozen=True, eq=False)
class Explanation:
    sentence: str
    spread: pd.DataFrame
    """For each community, its `share` of the tag's resources, and the share `expected` from its size alone."""


def explain_tag(scores: TagScores, code: int, summary: pd.DataFrame, resources: np.ndarray) -> Explanation:
    """`resources` counts the tag's resources in each community of the `summary`."""
    spread = summary[["community", "label"]].assign(
        share=resources / max(resources.sum(), 1), expected=summary["size"] / max(summary["size"].sum(), 1)
    )
    kind, where = scores.classes[code], _where(spread)
    if kind == TOPICAL and where.startswith("is spread"):
        sentence = f"Topical: {_strength(spread, scores.evidence[code])}, though it {where}."
    elif kind == TOPICAL:
        sentence = f"Topical: it {where or 'keeps to one kind of company'}."
    elif kind == UMBRELLA:
        covers = f"stands over about {scores.breadth[code]:.0f} narrower topics"
        sentence = f"Umbrella: it {covers}{f', and {where}' if where else ''}."
    elif kind == NON_TOPICAL:
        weakness = _WEAKNESSES[INGREDIENTS[scores.evidence[code].argmin()]]
        joint = "and" if where.startswith("is spread") else "but"
        sentence = f"Non-topical: {f'it {where}, {joint} ' if where else ''}{weakness}."
    else:
        users = f" from {_counted(scores.users[code], 'user')}" if scores.users[code] else ""
        sentence = (
            f"Unscored: it is on {_counted(scores.resources[code], 'resource')}{users}, "
            "which is too little use beside other tags to tell."
        )
    return Explanation(sentence, spread)


def _where(spread: pd.DataFrame) -> str:
    if len(spread) < 2 or not spread["share"].any():
        return ""
    top = spread.loc[spread["share"].idxmax()]
    reached = int((spread["share"] >= spread["expected"] / 3).sum())
    if top["share"] >= max(0.5, (1 + top["expected"]) / 2) or reached == 1:
        return f"has {top['share']:.0%} of its resources in “{top['label']}”"
    if reached <= len(spread) / 2:
        return f"keeps to {reached} of {len(spread)} communities, most of all “{top['label']}”"
    even = (spread["share"] - spread["expected"]).abs().sum() / 2 < 0.25
    return f"is spread {'evenly ' if even else ''}over {reached} of {len(spread)} communities"


def _strength(spread: pd.DataFrame, evidence: np.ndarray) -> str:
    top = spread.loc[(spread["share"] - spread["expected"]).idxmax()]
    if (lift := top["share"] / top["expected"]) < 1.5:
        return _STRENGTHS[INGREDIENTS[evidence.argmax()]]
    return f"it is {lift:.1f} times as common in “{top['label']}” as overall"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
