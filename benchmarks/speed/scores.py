"""How good a timed result is, so that a quick wrong answer wins nothing. These functions run in a child process."""

import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.speed.child import tell


def _column(path: str, key: str, column: str) -> pd.Series:
    table = pd.read_csv(path, usecols=[key, column], dtype={key: "str"}, keep_default_na=False, na_values={column: ""})
    return table.set_index(key)[column]


def ami(result: str, truth: str) -> None:
    """Adjusted mutual information with the planted topics. The unassigned count as one more community."""
    planted = _column(truth, "resource", "community")
    found = _column(result, "resource", "community").reindex(planted.index).fillna(-1)
    tell("score", adjusted_mutual_info_score(pd.factorize(planted)[0], found.to_numpy(int)))


def largest(result: str) -> None:
    """The share of the resources in the largest community."""
    found = _column(result, "resource", "community")
    tell("score", found.value_counts().max() / len(found))


def likeness(result: str, other: str) -> None:
    """Spearman's correlation between two tables of WNC."""
    tell("score", _column(result, "tag", "wnc").corr(_column(other, "tag", "wnc"), method="spearman"))


def topics(truth: str) -> None:
    """The number of planted topics, which both sides are told."""
    tell("score", _column(truth, "resource", "community").nunique())
