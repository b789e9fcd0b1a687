"""How far each cataloguer has come, and how fast."""

import pandas as pd

from annotations import store
from annotations.scales import DEAD, SKIP, VOTES
from annotations.studies import named


def progress(study: str) -> pd.DataFrame:
    """A row for each cataloguer. `seconds_each` is the median over their votes, so that breaks do not count."""
    with store.reading() as db:
        found = named(db, study)
        people = store.frame(
            db,
            "SELECT id, name AS cataloguer, invite IS NOT NULL AS invited, CASE WHEN ?2 IS NULL "
            "THEN (SELECT count(*) FROM items WHERE study = ?1) "
            "ELSE (SELECT count(*) FROM shares WHERE cataloguer = cataloguers.id) END AS items "
            "FROM cataloguers WHERE study = ?1 ORDER BY name",
            [found.id, found.per_item],
        ).set_index("id")
        acts = store.frame(
            db,
            "SELECT cataloguer, item, judgment, seconds, time FROM items CROSS JOIN history ON item = items.id "
            "WHERE study = ? AND counts = 1 ORDER BY history.id",
            [found.id],
        ).astype({"judgment": "str", "seconds": float, "time": "str"})
    # A comment or an undo takes no time of its own; a change adds to the item's.
    acts["seconds"] = acts.groupby(["cataloguer", "item"])["seconds"].transform("sum", min_count=1)
    latest = acts.drop_duplicates(["cataloguer", "item"], keep="last")
    for column, judgments in (("judged", VOTES[found.scale]), ("skipped", [SKIP]), ("dead", [DEAD])):
        counts = latest.loc[latest["judgment"].isin(judgments), "cataloguer"].value_counts()
        people[column] = counts.reindex(people.index, fill_value=0)
    done = people["judged"] + people["skipped"] + people["dead"]
    people["items"] = people["items"].clip(lower=done)
    people["done"] = done / people["items"].clip(lower=1)
    people["seconds_each"] = (
        latest[latest["judgment"].isin(VOTES[found.scale])].groupby("cataloguer")["seconds"].median()
    )
    people["minutes_left"] = (people["items"] - done) * people["seconds_each"] / 60
    people["last_active"] = pd.to_datetime(acts["time"], format="ISO8601", utc=True).groupby(acts["cataloguer"]).max()
    return people.astype({"invited": bool}).reset_index(drop=True)
