import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from annotations import store
from annotations.files.judgments import read_judgments
from annotations.files.transfer import export_judgments, import_judgments
from annotations.invites import invite
from annotations.judging import Answer, open_desk, record
from annotations.studies import all_studies, close_study, list_studies
from folkcore import FolklensError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


@pytest.fixture
def stored(wide):
    import_judgments("s", read_judgments(wide("123", "234")))


def test_reading_creates_nothing(home):
    assert all_studies() == []
    assert list_studies().empty
    assert not home.exists()


def test_wal_foreign_keys_and_append_only_history(stored):
    with store.writing() as db:
        assert (db.journal_mode, db.execute("PRAGMA user_version").fetchone()) == ("wal", (1,))
        for sql in (
            "UPDATE history SET judgment = '5'",
            "DELETE FROM history",
            "DELETE FROM cataloguers",
            "DELETE FROM items",
            "INSERT INTO shares VALUES (99, 99)",
        ):
            with pytest.raises(sqlite3.IntegrityError):
                db.execute(sql)


def test_a_newer_database_is_refused_and_left_alone(stored, folklens):
    with closing(sqlite3.connect(store.database_path())) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = store.database_path().read_bytes()
    for words in (["list"], ["close", "s"]):
        result = folklens("study", *words)
        assert (result.exit_code, "newer Folklens" in result.stderr, "Upgrade" in result.stderr) == (1, True, True)
    assert store.database_path().read_bytes() == before


def test_a_damaged_database_is_named_and_left_alone(home):
    home.mkdir()
    store.database_path().write_bytes(b"not a database" * 100)
    for act in (list_studies, lambda: close_study("s")):
        with pytest.raises(FolklensError, match=r"damaged.*backup"):
            act()
    assert store.database_path().read_bytes() == b"not a database" * 100


@pytest.mark.parametrize("statement", ["CREATE TABLE items", "COMMIT"])
def test_a_kill_during_migration_leaves_a_usable_home(statement, wide):
    script = f"""
import os, sqlite3
from annotations import store
connect = sqlite3.connect
def dying(*words, **options):
    connection = connect(*words, **options)
    connection.set_trace_callback(lambda sql: {statement!r} in sql and os._exit(9))
    return connection
sqlite3.connect = dying
with store.writing():
    pass
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert all_studies() == []
    assert import_judgments("s", read_judgments(wide("23"))).added == 2


def test_processes_that_start_together_migrate_once():
    script = """
import sys
from annotations import store
print(flush=True)
name = input()
with store.writing() as db:
    db.execute("INSERT INTO studies (name, scale, guidelines, created) VALUES (?, 'likert', '', '')", [name])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for number, process in enumerate(processes):
        print(number, file=process.stdin, flush=True)
    assert [process.communicate() and process.returncode for process in processes] == [0] * 3
    assert len(all_studies()) == 3


@contextmanager
def disk_with_room_for(size):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@posix
@pytest.mark.parametrize("size", [0, 40_000])
def test_a_full_disk_acknowledges_nothing_and_can_still_be_read(stored, size):
    token = invite("s", ["c3"])["c3"]
    answers = [Answer(f"u{item['id']}", item["id"], "5", "料" * 2000) for item in open_desk(token)["items"]]
    with disk_with_room_for(size):
        with pytest.raises(FolklensError, match="Free some space"):
            record(token, answers)
        assert len(export_judgments("s")) == 6
    assert len(record(token, answers)["saved"]) == 3
    assert len(export_judgments("s")) == 9


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root acts as nobody for a while."""
    root = os.geteuid() == 0
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    if root:
        os.seteuid(65534)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        folder.chmod(0o755)


@posix
def test_a_read_only_home_can_be_read_and_says_why_not_written(monkeypatch, wide):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("FOLKLENS_HOME", folder)
        import_judgments("s", read_judgments(wide("123", "234")))
        expected = export_judgments("s")
        with read_only(Path(folder)):
            assert export_judgments("s").equals(expected)
            for home in (folder, f"{folder}/new"):
                monkeypatch.setenv("FOLKLENS_HOME", home)
                with pytest.raises(FolklensError, match=r"cannot be written.*FOLKLENS_HOME"):
                    close_study("s")


def test_a_backup_is_whole_while_someone_writes(stored, folklens, tmp_path, monkeypatch):
    token = invite("s", ["c3"])["c3"]
    with closing(sqlite3.connect(store.database_path())) as other:
        other.execute("SELECT * FROM studies").fetchall()  # This keeps the next answer in the log.
        record(token, [Answer("u", open_desk(token)["items"][0]["id"], "5")])
        other.execute("UPDATE studies SET name = 'uncommitted'")
        assert folklens("study", "backup", tmp_path / "restored" / "studies.db").exit_code == 0
    assert "database itself" in folklens("study", "backup", store.database_path()).stderr
    assert [path.name for path in (tmp_path / "restored").iterdir()] == ["studies.db"]
    monkeypatch.setenv("FOLKLENS_HOME", str(tmp_path / "restored"))
    assert (len(export_judgments("s")), open_desk(token)["name"]) == (7, "c3")
