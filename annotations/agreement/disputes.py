"""Where people differ from one another, and from WNC."""

import numpy as np
import pandas as pd

from annotations.agreement.tables import item_counts
from annotations.design.sampling import BANDS
from annotations.judgments import ITEM, Judgments
from annotations.scales import VOTES


def umbrella_candidates(tags: pd.DataFrame) -> pd.DataFrame:
    """The tags that people score above 0.5 and whose WNC is below the middle band, the widest gap first."""
    found = tags[(tags["score"] > 0.5) & (tags["wnc_percentile"] < BANDS[1][0])]
    order = (found["wnc_percentile"] - found["score"]).argsort(kind="stable")
    return found.iloc[order][["tag", "score", "wnc", "wnc_percentile", "topicality"]].reset_index(drop=True)


def disputed(judgments: Judgments, rulings: pd.DataFrame | None, top: int | None) -> pd.DataFrame:
    """The items with unequal votes, a comment or a ruling. `disagreement` is the mean distance between two votes."""
    counts, size = item_counts(judgments), len(VOTES[judgments.scale])
    votes = counts.sum(axis=1)
    distance = np.abs(np.arange(size)[:, None] - np.arange(size)) / (size - 1)
    apart = ((counts @ distance) * counts).sum(axis=1) / np.where(votes > 1, votes * (votes - 1), np.nan)
    voted = judgments.votes.drop_duplicates("item")[ITEM].assign(disagreement=apart.round(12), people=votes)
    rows = judgments.rows.assign(commented=judgments.rows["comment"] != "")
    items = rows.groupby(ITEM, as_index=False).agg(
        title=("title", "first"), url=("url", "first"), said=("commented", "sum")
    )
    items = items.merge(voted, how="left", on=ITEM)
    ruled = pd.DataFrame(columns=[*ITEM, "ruling", "reason"], dtype="str") if rulings is None else rulings
    items = items.merge(ruled[[*ITEM, "ruling", "reason"]], how="left", on=ITEM).fillna({"ruling": "", "reason": ""})
    items = items[(items["disagreement"] > 0) | (items["said"] > 0) | (items["ruling"] != "")]
    items = items.sort_values(["disagreement", "people", "said", *ITEM], ascending=[False] * 3 + [True] * 2)[:top]
    answers: dict[tuple[str, str], dict[str, list[str]]] = {}
    comments: dict[tuple[str, str], list[str]] = {}
    shown = rows.merge(items[ITEM], on=ITEM).sort_values(["judgment", "cataloguer"])
    for tag, resource, person, judgment, comment in shown[[*ITEM, "cataloguer", "judgment", "comment"]].to_numpy():
        if judgment:
            answers.setdefault((tag, resource), {}).setdefault(judgment, []).append(person)
        if comment:
            comments.setdefault((tag, resource), []).append(f"{person}: {comment}")
    keys = list(zip(items["tag"], items["resource"], strict=True))
    items["answers"] = [
        "; ".join(f"{judgment}: {', '.join(people)}" for judgment, people in answers.get(key, {}).items())
        for key in keys
    ]
    items["comments"] = ["\n".join(comments.get(key, [])) for key in keys]
    return items[[*ITEM, "title", "url", "disagreement", "answers", "comments", "ruling", "reason"]].reset_index(
        drop=True
    )
