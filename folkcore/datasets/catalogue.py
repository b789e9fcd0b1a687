"""The catalogue of stored data sets: one SQLite table, whose transactions let several processes share a home."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from folkcore.errors import FolklensError
from folkcore.home import home, make_home

VERSION = 1
"""Of the catalogue and of the files that it names."""
_SCHEMA = """
CREATE TABLE datasets (
    name TEXT PRIMARY KEY,
    file TEXT NOT NULL,
    cleaning TEXT NOT NULL,
    source TEXT NOT NULL,
    stored TEXT NOT NULL
)
"""


class Entry(NamedTuple):
    """A row of the catalogue."""

    name: str
    file: str
    """In `folder()`. The demo has none: its row only holds its cleaning."""
    cleaning: str
    """As JSON."""
    source: str
    """The name of the file that it was read from, or the credit of a download."""
    stored: str
    """When, in ISO 8601."""


def folder() -> Path:
    """Where the catalogue and the data sets' files are."""
    return home() / "datasets"


def make_folder() -> None:
    make_home()
    folder().mkdir(exist_ok=True)


def entries() -> dict[str, Entry]:
    """All the rows, by name. Reading creates nothing, so it works in a read-only home."""
    if not (folder() / "catalogue.sqlite").is_file():
        return {}
    with _connected() as (database, version):
        return _rows(database) if version else {}


@contextmanager
def editing() -> Iterator[dict[str, Entry]]:
    """Give the rows to be changed in place, and then store them all or not at all. Other writers wait meanwhile."""
    with writing():
        make_folder()
    with _connected("BEGIN IMMEDIATE") as (database, version):
        if not version:
            database.execute(_SCHEMA)
            database.execute(f"PRAGMA user_version = {VERSION}")
        rows = _rows(database)
        yield rows
        database.execute("DELETE FROM datasets")
        database.executemany("INSERT INTO datasets VALUES (?, ?, ?, ?, ?)", rows.values())
        database.execute("COMMIT")


@contextmanager
def writing() -> Iterator[None]:
    """Word a failure to write, as on a full disk or in a read-only home."""
    try:
        yield
    except OSError as error:
        raise _unwritable(error.strerror or str(error)) from error


def _unwritable(cause: str) -> FolklensError:
    return FolklensError(
        f"Folklens could not write to its home folder ({cause}). Nothing that was stored has changed. "
        "Set FOLKLENS_HOME to a folder that you can write to or, if the disk is full, free some space: "
        "the home's `cache` folder is safe to delete."
    )


def _rows(database: sqlite3.Connection) -> dict[str, Entry]:
    return {row[0]: Entry(*row) for row in database.execute("SELECT * FROM datasets ORDER BY lower(name), name")}


@contextmanager
def _connected(begin: str = "BEGIN") -> Iterator[tuple[sqlite3.Connection, int]]:
    try:
        with closing(sqlite3.connect(folder() / "catalogue.sqlite", timeout=30, isolation_level=None)) as database:
            database.execute(begin)
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise FolklensError(
                    f"The stored data sets are in format version {version}, from a newer Folklens; this one reads "
                    f"version {VERSION}. Upgrade Folklens, or set FOLKLENS_HOME to another folder."
                )
            yield database, version
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise FolklensError("Another program keeps the stored data sets locked. Close it and try again.") from error
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise FolklensError(
                "datasets/catalogue.sqlite in Folklens's home folder is damaged. Restore it from a backup, "
                "or move it away and import the data sets again."
            ) from error
        raise _unwritable(str(error)) from error
