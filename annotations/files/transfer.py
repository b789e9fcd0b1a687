"""Importing judgments into a study, and exporting them."""

import hashlib
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd
from sqlite_utils import Database

from annotations import store
from annotations.design.creating import add_items, add_study
from annotations.design.presets import GUIDELINES
from annotations.design.probe import probe
from annotations.design.sampling import check_size
from annotations.invites import deal, enrol
from annotations.judgments import ITEM, Judgments, study_judgments
from annotations.scores import put_scores, scores_from
from annotations.studies import Study, checked_name, named, select
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy

if TYPE_CHECKING:
    from folkcore.topicality import Topicality


@dataclass(frozen=True)
class Imported:
    """How many of a file's answers were `added`, how many `changed` a stored one, and how many were `known`."""

    study: Study
    added: int
    changed: int
    known: int
    new_items: int
    """How many items a study that was already there has gained."""

    @property
    def sentence(self) -> str:
        """The outcome in plain words."""
        grown = f" Items that it did not have: {self.new_items:,}." if self.new_items else ""
        return (
            f"Study {self.study.name!r}: {self.added:,} answers added, {self.changed:,} changed, "
            f"{self.known:,} already there.{grown}"
        )


def import_judgments(
    name: str,
    judgments: Judgments,
    *,
    scores: pd.DataFrame | None = None,
    data: Folksonomy | None = None,
    source: str = "",
    topicality: "Topicality | None" = None,
    extend: bool = True,
) -> Imported:
    """Add judgments to a study, which is made if need be: all of them or none. The same again adds nothing.

    `scores` replace those of a study that came from a file. `data` ties it to the data set called `source`, and
    gives the scores if there are no others. Without `extend`, another study of this name is an error.
    """
    name = checked_name(name, "study")
    if data is not None and scores is None:
        from folkcore import stored

        scores = scores_from(topicality or stored.topicality(data))
    digest = hashlib.sha256(judgments.rows.to_csv(index=False).encode()).hexdigest()
    with store.writing() as db:
        found = select(db, "name = ?", name)
        study = (
            found[0] if found else add_study(db, name, scale=judgments.scale, guidelines=GUIDELINES[judgments.scale])
        )
        added = changed = new_items = 0
        if not db.table("imports").count_where("study = ? AND digest = ?", [study.id, digest]):
            if found:
                _check_fits(study, judgments, extend)
            added, changed, new_items = _add(db, study, judgments.rows, digest)
        if scores is not None:
            if study.design is not None:
                raise FolklensError(f"The study {name!r} keeps the scores that it was drawn by. Import without others.")
            db.execute("DELETE FROM scores WHERE study = ?", [study.id])
        if study.design is None:
            put_scores(db, study.id, judgments.scores if scores is None else scores)
        if data is not None:
            db.table("studies").update(study.id, {"source": source, "probe": probe(data)})
        return Imported(
            named(db, name), added, changed, len(judgments.rows) - added - changed, new_items if found else 0
        )


def export_judgments(name: str, *, history: bool = False) -> pd.DataFrame:
    """A row for each answer that counts, with its tag's scores; or with `history`, for each act. Both import again."""
    judgments = study_judgments(name, history=history)
    rows = judgments.rows.merge(judgments.scores, how="left", on="tag")
    return rows.drop(columns=["resource", "title", "url"]) if judgments.scale == "likert" else rows


def _check_fits(study: Study, judgments: Judgments, extend: bool) -> None:
    if not extend:
        raise FolklensError(
            f"There is already a study named {study.name!r}. Give that name to add to it, or another for a new study."
        )
    if study.scale != judgments.scale:
        raise FolklensError(
            f"The study {study.name!r} is {study.scale}, and these judgments are {judgments.scale}. Give another name."
        )
    if study.closed:
        raise FolklensError(f"The study {study.name!r} is closed. Reopen it first, or give another name.")


def _add(db: Database, study: Study, rows: pd.DataFrame, digest: str) -> tuple[int, int, int]:
    described = rows.sort_values(["title", "url"], ascending=False).drop_duplicates(ITEM).sort_values(ITEM)
    new_items = add_items(db, study, described.assign(other_tags=json.dumps([])))
    items = store.frame(db, "SELECT id AS item, tag, resource FROM items WHERE study = ?", [study.id])
    check_size(len(items))
    rows = rows.merge(items, on=ITEM).assign(person=lambda rows: _people(db, study, rows["cataloguer"]))
    standing = {
        (person, item): rest
        for person, item, *rest in db.execute(
            "SELECT cataloguer, item, judgment, comment, time FROM items CROSS JOIN answers ON item = items.id "
            "WHERE study = ?",
            [study.id],
        )
    }
    acts, changed, now = [], 0, store.now()
    cells = rows[["person", "item", "judgment", "comment", "seconds", "time"]].to_numpy(dtype=object, na_value=None)
    for person, item, judgment, comment, seconds, time in cells:
        had, said, then = standing.get((person, item), ("", "", None))
        # An old export must not undo what was corrected since, nor a file without comments remove them.
        if (judgment or had, comment or said) == (had, said) or (time and then and time < then):
            continue
        changed += bool(had)
        acts.append((person, item, f"{digest[:16]}-{item}", judgment or had, comment or said, seconds, time, now))
    db.conn.executemany(
        "INSERT INTO history (cataloguer, item, uid, judgment, comment, seconds, time, stored, counts) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1)",
        acts,
    )
    db.table("imports").insert({"study": study.id, "digest": digest})
    if acts or new_items:
        deal(db, study)
    return len(acts) - changed, changed, new_items


def _people(db: Database, study: Study, names: pd.Series) -> pd.Series:
    return names.map(enrol(db, study, names.unique()))
