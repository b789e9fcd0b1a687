"""Storing a new study. It copies what it shows and the scores that it was drawn by, so it outlives its data set."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from sqlite_utils import Database

from annotations import store
from annotations.design.presets import GUIDELINES, PRESETS, Design
from annotations.design.probe import probe
from annotations.design.sampling import draw_items, own_tags, pick_tags
from annotations.scores import put_scores, scores_from
from annotations.studies import Study, checked_name, named, select, studies_of
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy

if TYPE_CHECKING:
    from folkcore.topicality import Topicality

_ITEM = ["tag", "resource", "title", "url", "other_tags"]


@dataclass(frozen=True)
class Created:
    """A new study, its items, and sentences on where it falls short of its design."""

    study: Study
    items: pd.DataFrame
    notes: list[str]

    @property
    def sentence(self) -> str:
        """The outcome in plain words."""
        documents = f" on {len(self.items):,} documents" if self.study.scale == "binary" else ""
        return f"Made the study {self.study.name!r}: {self.items['tag'].nunique():,} tags{documents}."


def create_study(
    name: str,
    data: Folksonomy,
    *,
    preset: str = "common-sense",
    tag_list: Iterable[str] | None = None,
    leave_out_earlier: bool = False,
    source: str = "",
    topicality: "Topicality | None" = None,
    **changes: Any,
) -> Created:
    """Draw a study from a data set and store it. `changes` replace fields of the preset's `Design`.

    `tag_list` takes the place of picking. `source` is what the data set is called, and `topicality` its scores, if
    these are not the default ones.
    """
    name, design = checked_name(name, "study"), _design(preset, changes)
    if topicality is None:
        from folkcore import stored

        topicality = stored.topicality(data)
    earlier = _earlier_tags(data, source) if leave_out_earlier else set()
    random = np.random.default_rng(design.seed)
    if tag_list is None:
        codes = pick_tags(topicality.table, design, random, leave_out=earlier)
    else:
        codes = own_tags(data, tag_list)
        design = replace(design, tags=max(len(codes), 1))
        codes = codes[~data.tags[codes].isin(earlier)]
    if not len(codes):
        raise FolklensError("There are no tags to judge" + (" that earlier studies did not have." if earlier else "."))
    items = draw_items(data, codes, design, random)
    scores = scores_from(topicality, among=design.among).iloc[codes]
    record = {key: value for key, value in asdict(design).items() if key in ("pick", "tags", "documents", "among")}
    record |= {"preset": preset, "scores": topicality.settings} | ({} if tag_list is None else {"pick": "list"})
    with store.writing() as db:
        study = add_study(
            db,
            name,
            scale=design.scale,
            guidelines=design.guidelines,
            design=json.dumps(record, default=str),
            seed=design.seed,
            per_item=design.per_item,
            source=source,
            probe=probe(data),
        )
        add_items(db, study, items)
        put_scores(db, study.id, scores)
    return Created(study, items.drop(columns="other_tags"), _shortfalls(design, items, scores))


def add_study(db: Database, name: str, **columns: Any) -> Study:
    """Store a study with no items yet."""
    if select(db, "name = ?", name):
        raise FolklensError(f"There is already a study named {name!r}. Choose another name.")
    db.table("studies").insert({"name": name, "created": store.now(), **columns})
    return named(db, name)


def add_items(db: Database, study: Study, items: pd.DataFrame) -> int:
    """Store the items that a study does not have yet, and count them."""
    return db.conn.executemany(
        f"INSERT INTO items (study, {', '.join(_ITEM)}) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        ((study.id, *row) for row in items[_ITEM].to_numpy(dtype=object)),
    ).rowcount


def _design(preset: str, changes: dict[str, Any]) -> Design:
    if preset not in PRESETS:
        raise FolklensError(f"preset must be one of {', '.join(PRESETS)}, not {preset!r}.")
    design = replace(PRESETS[preset], **{key: value for key, value in changes.items() if value is not None})
    if design.scale != PRESETS[preset].scale and design.guidelines == PRESETS[preset].guidelines:
        return replace(design, guidelines=GUIDELINES[design.scale])
    return design


def _earlier_tags(data: Folksonomy, source: str) -> set[str]:
    """Those of this data set's studies, and of imported studies that belong to no data set."""
    ids = json.dumps([study.id for study in studies_of(data, source)])
    with store.reading() as db:
        rows = db.execute(
            "SELECT DISTINCT tag FROM items JOIN studies ON studies.id = study "
            "WHERE probe = '[]' OR study IN (SELECT value FROM json_each(?))",
            [ids],
        )
        return {tag for (tag,) in rows}


def _shortfalls(design: Design, items: pd.DataFrame, scores: pd.DataFrame) -> list[str]:
    notes = []
    if len(scores) < design.tags:
        notes.append(f"The study is smaller than planned: only {len(scores):,} of {design.tags:,} tags could be drawn.")
    if unscored := scores["wnc"].isna().sum():
        notes.append(f"Tags used too little to have a WNC to compare with: {unscored:,} of {len(scores):,}.")
    if design.scale == "binary":
        if short := (items.groupby("tag").size() < design.documents).sum():
            notes.append(f"Tags with fewer than {design.documents:,} documents: {short:,} of {len(scores):,}.")
        if (items[["title", "url"]] == "").all(axis=None):
            notes.append("This data set has no titles or links: cataloguers will see a resource's id and other tags.")
    return notes
