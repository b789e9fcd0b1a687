"""The schema, as steps. A released step never changes; the number of steps applied is the format's version."""

from pathlib import Path

from sqlite_utils import Database, Migrations

FORMAT = 1

migrations = Migrations("studies")


@migrations()
def version_1(db: Database) -> None:
    db.executescript(Path(__file__).with_name("version_1.sql").read_text(encoding="utf-8"))
    db.execute("PRAGMA user_version = 1")
