"""Finding, closing and deleting studies."""

import json
import unicodedata
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sqlite_utils import Database

from annotations import store
from folkcore.errors import FolklensError

if TYPE_CHECKING:
    import pandas as pd

    from folkcore.folksonomy import Folksonomy

LONGEST_NAME = 200


@dataclass(frozen=True)
class Study:
    """A row of the table `studies`. `design` is None for a study that came from a file."""

    id: int = field(repr=False)
    name: str
    scale: str
    guidelines: str = field(repr=False)
    design: dict[str, Any] | None = field(repr=False)
    seed: int
    per_item: int | None
    deal: int = field(repr=False)
    source: str
    probe: str = field(repr=False)
    created: str
    closed: str | None


def select(db: Database, where: str = "1", *parameters: object) -> list[Study]:
    """The studies that meet a condition, newest first."""
    rows = db.query(f"SELECT * FROM studies WHERE {where} ORDER BY id DESC", parameters)
    return [Study(**row | {"design": json.loads(row["design"] or "null")}) for row in rows]


def named(db: Database, name: str) -> Study:
    """The study of this name, within a transaction."""
    found = select(db, "name = ?", checked_name(name, "study"))
    if not found:
        others = ", ".join(repr(study.name) for study in select(db)[:8])
        advice = f"The latest are {others}." if others else "Make one with `folklens study create`."
        raise FolklensError(f"There is no study named {name!r}. {advice}")
    return found[0]


def checked_name(name: str, of: str) -> str:
    """The name of a study or cataloguer as it is stored."""
    name = unicodedata.normalize("NFC", name).strip()
    if not 0 < len(name) <= LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise FolklensError(f"A {of} needs a name of 1 to {LONGEST_NAME} characters on one line, not {name[:40]!r}.")
    return name


def find_study(name: str) -> Study:
    """The study of this name."""
    with store.reading() as db:
        return named(db, name)


def all_studies() -> list[Study]:
    """Every study, newest first."""
    with store.reading() as db:
        return select(db)


def studies_of(data: "Folksonomy", source: str = "") -> list[Study]:
    """The studies of a data set, newest first, even if it has been renamed or cleaned. `source` is its DATA."""
    from annotations.design.probe import recognises

    return [study for study in all_studies() if recognises(study.probe, data, same_name=study.source == source)]


def list_studies() -> "pd.DataFrame":
    """A row for each study, newest first, with its size and how many votes it has."""
    with store.reading() as db:
        return store.frame(
            db,
            """
            SELECT name AS study, scale, source AS data,
                (SELECT count(DISTINCT tag) FROM items WHERE study = studies.id) AS tags,
                (SELECT count(*) FROM items WHERE study = studies.id) AS items,
                (SELECT count(*) FROM cataloguers WHERE study = studies.id) AS cataloguers,
                (SELECT count(*) FROM cataloguers JOIN answers ON cataloguer = cataloguers.id
                    WHERE study = studies.id AND judgment NOT IN ('', 'skip', 'dead')) AS judgments,
                CASE WHEN closed IS NULL THEN 'open' ELSE 'closed' END AS state,
                substr(created, 1, 10) AS created
            FROM studies ORDER BY id DESC
            """,
        )


def stamp(name: str) -> str:
    """Cheap text that changes whenever a study's judgments, rulings or scores do: a key for what is made of them."""
    with store.reading() as db:
        study = named(db, name)
        row = db.execute(
            """
            SELECT (SELECT max(id) FROM rulings),
                (SELECT total(wnc * rowid) || ' ' || total(topicality * rowid) FROM scores WHERE study = ?1),
                (SELECT max((SELECT max(id) FROM history WHERE cataloguer = cataloguers.id))
                    FROM cataloguers WHERE study = ?1)
            """,
            [study.id],
        ).fetchone()
    return repr((store.database_path(), study.id, study.created, *row))


def close_study(name: str) -> None:
    """Take no more judgments. Answers still in a cataloguer's browser stay there until the study is reopened."""
    with store.writing() as db:
        db.execute("UPDATE studies SET closed = coalesce(closed, ?) WHERE id = ?", [store.now(), named(db, name).id])


def reopen_study(name: str) -> None:
    """Take judgments again, through the same links."""
    with store.writing() as db:
        db.execute("UPDATE studies SET closed = NULL WHERE id = ?", [named(db, name).id])


def delete_study(name: str) -> None:
    """Remove a closed study and all its judgments, for good."""
    with store.writing() as db:
        study = named(db, name)
        if not study.closed:
            raise FolklensError(f"The study {name!r} is open, and someone may be judging. Close it first.")
        db.execute("DELETE FROM studies WHERE id = ?", [study.id])
