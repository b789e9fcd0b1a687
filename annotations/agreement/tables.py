"""Score and match, as in Basile et al. (2015): for each tag, person and pair of people."""

import numpy as np
import pandas as pd

from annotations.agreement.coefficients import cohen_kappa
from annotations.judgments import Judgments
from annotations.scales import VOTES
from folkcore.errors import FolklensError

MOST_PAIRS = 10_000_000


def by_person(judgments: Judgments) -> pd.DataFrame:
    """`score` is the mean of one person's votes on a tag: the share of its documents that they found topical."""
    groups = judgments.votes.groupby(["tag", "cataloguer"], as_index=False)
    return groups.agg(score=("value", "mean"), judgments=("value", "size"))


def pairs_of_votes(judgments: Judgments) -> pd.DataFrame:
    """A row for every two people who voted on the same item, with the `step` of each."""
    votes = judgments.votes
    later = votes.groupby("item").cumcount(ascending=False).to_numpy()
    if later.sum() > MOST_PAIRS:
        raise FolklensError(
            f"These judgments make {later.sum():,} pairs of votes on the same item, and the limit is {MOST_PAIRS:,}. "
            "Analyse some of the cataloguers or tags at a time."
        )
    first = np.repeat(np.arange(len(votes)), later)
    second = first + 1 + np.arange(len(first)) - np.repeat(later.cumsum() - later, later)
    tags, people = pd.Categorical(votes["tag"]), pd.Categorical(votes["cataloguer"])
    steps = votes["step"].to_numpy(np.int8)
    return pd.DataFrame(
        {
            "tag": tags[first],
            "first": people[first],
            "second": people[second],
            "first_step": steps[first],
            "second_step": steps[second],
            "match": 1 - np.abs(steps[first] - steps[second]) / (len(VOTES[judgments.scale]) - 1),
        }
    )


def by_pair(pairs: pd.DataFrame) -> pd.DataFrame:
    """`match` is the share of a tag's documents that two people both judged on which they agree.

    On the five-point scale it is 1 less the distance between their answers.
    """
    return pairs.groupby(["tag", "first", "second"], as_index=False).agg(
        match=("match", "mean"), items=("match", "size")
    )


def by_tag(judgments: Judgments, people: pd.DataFrame, matches: pd.DataFrame) -> pd.DataFrame:
    """`score` and `closeness` are means over people and over pairs; the most topical tag comes first.

    On the five-point scale the paper's `match` goes by how many categories were used. Otherwise it is `closeness`.
    """
    tags = people.groupby("tag").agg(score=("score", "mean"), people=("score", "size"), judgments=("judgments", "sum"))
    tags["closeness"] = tags["match"] = matches.groupby("tag")["match"].mean().rename(index=str)
    if judgments.scale == "likert":
        tags["match"] = ((5 - judgments.votes.groupby("tag")["step"].nunique()) / 4).where(tags["people"] > 1)
    tags = tags[["score", "match", "closeness", "people", "judgments"]].round(12).reset_index()
    tags = tags.merge(judgments.scores, how="left", on="tag")
    return tags.sort_values(["score", "tag"], ascending=[False, True], ignore_index=True)


def kappas(pairs: pd.DataFrame, scale: str) -> pd.DataFrame:
    """Cohen's κ for each two people with an item in common; weighted on the five-point scale."""
    groups, size = pairs.groupby(["first", "second"], as_index=False), len(VOTES[scale])
    table = groups.agg(items=("match", "size"), match=("match", "mean"))
    cells = (groups.ngroup().to_numpy() * size + pairs["first_step"].to_numpy()) * size + pairs[
        "second_step"
    ].to_numpy()
    table["kappa"] = cohen_kappa(np.bincount(cells, minlength=len(table) * size * size).reshape(-1, size, size))
    table["note"] = np.where(table["kappa"].isna(), "Undefined: both always gave the same answer.", "")
    return table.astype({"first": "str", "second": "str"})


def item_counts(judgments: Judgments) -> np.ndarray:
    """Items × categories: how many votes each has."""
    votes, size = judgments.votes, len(VOTES[judgments.scale])
    cells = (votes["item"] * size + votes["step"]).to_numpy(np.int64)
    return np.bincount(cells, minlength=votes["item"].nunique() * size).reshape(-1, size)
