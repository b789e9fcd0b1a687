"""Transactions on the database, and its failures as sentences."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from sqlite_utils import Database

from annotations.store.migrations import FORMAT, migrations
from folkcore.errors import FolklensError
from folkcore.home import home, make_home, replacing

if TYPE_CHECKING:
    import pandas as pd

_PATIENCE_SECONDS = 30
_WRITER = threading.Lock()
"""Threads queue here, because SQLite's own waiting is a sleep of up to a tenth of a second between tries."""

_NOT_WRITABLE = "cannot be written. Make its folder writable, or set FOLKLENS_HOME to one that is"
_DAMAGED = "is damaged. Move it aside, with its -wal and -shm files, and put your latest backup in its place"
_PROBLEMS = {
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space and try again; what was saved before is safe",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing. Free some space or check the disk, and try again",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that and try again",
    sqlite3.SQLITE_READONLY: _NOT_WRITABLE,
    sqlite3.SQLITE_CANTOPEN: _NOT_WRITABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def database_path() -> Path:
    """Where the studies are. There is no file until something is stored."""
    return home() / "studies.db"


def now(*, seconds_ago: float = 0) -> str:
    """A time as the database holds it."""
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).isoformat(timespec="milliseconds")


def frame(db: Database, sql: str, parameters: Sequence[object] = ()) -> "pd.DataFrame":
    """The rows of a query."""
    import pandas as pd

    return pd.read_sql_query(sql, db.conn, params=parameters)


@contextmanager
def writing() -> Iterator[Database]:
    """One transaction. When the block ends it is on the disk; if the block fails, none of it is."""
    path = database_path()
    with _explained(path), _WRITER:
        make_home()
        with closing(_connect(path, "mode=rwc")) as db:
            outdated = _version(db, path) < FORMAT
            _enable_wal(db)
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA fullfsync = ON")
            # A deferred transaction that reads first fails at once beside another writer.
            db.execute("BEGIN IMMEDIATE")
            if outdated:
                migrations.apply(db)
            yield db
            db.commit()


@contextmanager
def reading() -> Iterator[Database]:
    """One consistent view. It creates nothing, and needs neither free space nor the right to write."""
    path = database_path()
    with _explained(path), closing(_readable(path)) as db:
        db.begin()
        if _version(db, path) == FORMAT:
            yield db
            return
        with closing(Database(memory=True, execute_plugins=False)) as copy:
            db.conn.backup(copy.conn)
            migrations.apply(copy)
            yield copy


def backup(path: str | Path) -> None:
    """Copy the database to one file, whole, even while cataloguers work."""
    path, live = Path(path), database_path()
    if not live.exists():
        raise FolklensError(f"There is nothing to back up: {live.parent} holds no studies.")
    if str(path.resolve()) in (f"{live.resolve()}{suffix}" for suffix in ("", "-wal", "-shm")):
        raise FolklensError(f"{path} is the database itself. Give the backup another name.")
    with replacing(path) as scratch, reading() as db, _explained(path), closing(sqlite3.connect(scratch)) as copy:
        db.conn.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def _connect(path: Path, query: str) -> Database:
    connection = sqlite3.connect(f"{path.as_uri()}?{query}", uri=True, timeout=_PATIENCE_SECONDS)
    return Database(connection, execute_plugins=False)


def _readable(path: Path) -> Database:
    if not path.exists():
        return Database(memory=True, execute_plugins=False)
    db = _connect(path, "mode=rw")
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        db.close()
        # Even a reader makes the log's index beside the file. Where it cannot, and the log is empty, the file is all.
        log = Path(f"{path}-wal")
        if _code(error) == sqlite3.SQLITE_BUSY or (log.exists() and log.stat().st_size):
            raise
        return _connect(path, "mode=ro&immutable=1")
    return db


def _version(db: Database, path: Path) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise FolklensError(
            f"{path} was written by a newer Folklens (format {version}; this one reads up to {FORMAT}). "
            "Upgrade Folklens. The file has not been changed."
        )
    return version


def _enable_wal(db: Database) -> None:
    """When two processes switch a new file at once, SQLite refuses one without waiting."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return db.enable_wal()
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # pandas wraps SQLite's errors in its own.
        problem = _PROBLEMS.get(_code(error) or _code(error.__cause__))
        if isinstance(error, OSError) and error.filename and path.is_relative_to(error.filename):
            problem = f"{_NOT_WRITABLE} ({error.strerror})"
        if problem is None:
            raise
        raise FolklensError(f"The database of studies, {path}, {problem}.") from error
