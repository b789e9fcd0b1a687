"""What tells two communities apart, and how two runs differ."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from folkcore.communities import Communities
from folkcore.errors import FolklensError
from folkcore.explore.ranking import largest

UNASSIGNED = "unassigned"


class RunComparison(NamedTuple):
    """`moves` has `community`, `label`, `other_community`, `other_label`, `resources` and their `share` of `community`.

    Community 0 stands for the unassigned. `ami` is the adjusted mutual information over the resources that both
    runs place: 1 for the same communities, about 0 for unrelated ones, and NaN if there are no such resources.
    """

    moves: pd.DataFrame
    ami: float


def nearest_community(communities: Communities, number: int) -> int | None:
    """The community most like this one; None if it is the only one."""
    communities.row_of(number)
    others = [int(at) + 1 for at in largest(communities.similarity[number - 1], 2) if at != number - 1]
    return others[0] if others else None


def divergence(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Each item's term in the Jeffreys divergence between two lists of counts, positive where `first` has more.

    (p - q) log(p / q) is large only if the item is both common on one side and much rarer on the other. Half a
    count of the smaller list is added to both shares, so that an absence is not infinite evidence.
    """
    half = 0.5 / max(min(first.sum(), second.sum()), 1)
    p, q = first / max(first.sum(), 1) + half, second / max(second.sum(), 1) + half
    return np.abs(p - q) * np.log(p / q)


def compare_communities(communities: Communities, first: int, second: int, *, top: int = 12) -> pd.DataFrame:
    """The `top` tags that most mark each of two communities against the other.

    Gives `tag`, the community that it `marks`, and its share of each one's assignments: `first` and `second`.
    """
    for number in (first, second):
        communities.row_of(number)
    if first == second:
        raise FolklensError("Choose two different communities.")
    rows = communities.tag_counts[[first - 1, second - 1]]
    tags = np.unique(rows.indices)
    one, other = rows[:, tags].toarray()
    score = divergence(one, other)
    ahead, behind = largest(score, top), largest(-score, top)
    best = np.concatenate([ahead[score[ahead] > 0], behind[score[behind] < 0]])
    return pd.DataFrame(
        {
            "tag": communities.data.tags[tags[best]],
            "marks": np.where(score[best] > 0, first, second),
            "first": one[best] / one.sum(),
            "second": other[best] / other.sum(),
        }
    )


def compare_runs(first: Communities, second: Communities) -> RunComparison:
    """Where the members of each community of one run went in another run on the same data."""
    if first.data.fingerprint != second.data.fingerprint:
        raise FolklensError("These two runs are on different data. Compare runs on the same data set.")
    names, other_names = (np.array([UNASSIGNED, *run.names], dtype=object) for run in (first, second))
    pairs = first.labels.astype(np.int64) * len(other_names) + second.labels
    table = np.bincount(pairs, minlength=len(names) * len(other_names)).reshape(len(names), -1)
    source, target = np.nonzero(table)
    moved = table[source, target]
    moves = pd.DataFrame(
        {
            "community": source,
            "label": names[source],
            "other_community": target,
            "other_label": other_names[target],
            "resources": moved,
            "share": moved / table.sum(axis=1)[source],
        }
    )
    placed = (first.labels > 0) & (second.labels > 0)
    order = np.lexsort((-moved, source, source == 0))
    return RunComparison(moves.iloc[order].reset_index(drop=True), ami(first.labels[placed], second.labels[placed]))


def ami(first: np.ndarray, second: np.ndarray) -> float:
    """The adjusted mutual information of two labellings; NaN if they are empty."""
    from sklearn.metrics import adjusted_mutual_info_score  # A second to import, which only this needs.

    return float(adjusted_mutual_info_score(first, second)) if len(first) else float("nan")
