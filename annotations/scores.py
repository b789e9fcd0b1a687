"""The scores that judgments are compared with: a frame with `tag` and the COLUMNS. None is fitted to judgments."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from sqlite_utils import Database

from annotations import store
from annotations.design.sampling import most_used

if TYPE_CHECKING:
    from folkcore.topicality import Topicality

COLUMNS = ["wnc", "wnc_percentile", "topicality"]


def percentiles(values: pd.Series, among: pd.Series) -> pd.Series:
    """The share of `among` that lies below each value, with ties counting half."""
    known = np.sort(among.dropna().to_numpy())
    below = np.searchsorted(known, values, "left") + np.searchsorted(known, values, "right")
    return pd.Series(below / max(2 * len(known), 1), values.index).where(values.notna())


def scores_from(topicality: "Topicality", *, among: int = 1000) -> pd.DataFrame:
    """The scores of a data set's tags. Percentiles are among its most used tags, as the paper's bands were."""
    table = topicality.table
    return table.assign(wnc_percentile=percentiles(table["wnc"], most_used(table, among)["wnc"]))[["tag", *COLUMNS]]


def put_scores(db: Database, study: int, scores: pd.DataFrame) -> None:
    """Store the scores of those tags of a study that have none yet."""
    tags = [tag for (tag,) in db.execute("SELECT DISTINCT tag FROM items WHERE study = ?", [study])]
    rows = scores.loc[scores["tag"].isin(tags), ["tag", *COLUMNS]].dropna(subset=COLUMNS, how="all")
    db.conn.executemany(
        f"INSERT INTO scores (study, tag, {', '.join(COLUMNS)}) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        ((study, *row) for row in rows.itertuples(index=False)),
    )


def stored_scores(db: Database, study: int) -> pd.DataFrame:
    """A study's own copy of its scores."""
    scores = store.frame(db, f"SELECT tag, {', '.join(COLUMNS)} FROM scores WHERE study = ?", [study])
    return scores.astype({"tag": "str", **dict.fromkeys(COLUMNS, float)})
