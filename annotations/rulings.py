"""An analyst's decisions on disputed items. They stand beside the judgments, and change no statistic."""

import pandas as pd

from annotations import store
from annotations.scales import VOTES
from annotations.studies import named
from folkcore.errors import FolklensError
from folkcore.folksonomy import normalise_tag


def record_ruling(study: str, tag: str, ruling: str, *, resource: str = "", reason: str = "") -> None:
    """Rule on an item, with a vote of the study's scale. Empty text withdraws the ruling; earlier ones are kept."""
    with store.writing() as db:
        found = named(db, study)
        if ruling not in ("", *VOTES[found.scale]):
            raise FolklensError(f"A ruling here is one of {', '.join(VOTES[found.scale])}, not {ruling!r}.")
        item = db.execute(
            "SELECT id FROM items WHERE study = ? AND tag = ? AND resource = ?",
            [found.id, normalise_tag(tag), resource],
        ).fetchone()
        if item is None:
            on = f"on the resource {resource!r}" if resource else "without a resource"
            raise FolklensError(f"The study {study!r} has no item with the tag {tag!r} {on}.")
        db.table("rulings").insert({"item": item[0], "ruling": ruling, "reason": reason.strip(), "time": store.now()})


def rulings(study: str) -> pd.DataFrame:
    """The rulings that stand: `tag`, `resource`, `ruling`, `reason` and `time`."""
    with store.reading() as db:
        return store.frame(
            db,
            "SELECT tag, resource, ruling, reason, time FROM rulings JOIN items ON items.id = item WHERE study = ? "
            "AND ruling != '' AND rulings.id IN (SELECT max(id) FROM rulings GROUP BY item) ORDER BY tag, resource",
            [named(db, study).id],
        ).astype("str")
