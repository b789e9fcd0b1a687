import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from folkcore import scratch
from folkcore.home import replacing

posix = pytest.mark.skipif(os.name != "posix", reason="links, pipes and modes differ on Windows")


def write(path, text):
    with replacing(path) as partial:
        partial.write_text(text)


def test_a_failed_write_leaves_the_old_file_and_no_scratch(tmp_path):
    write(path := tmp_path / "new" / "folder" / "out.csv", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]


@posix
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (link := tmp_path / "link.csv").symlink_to(real := tmp_path / "real.csv")
    write(link, "first")
    real.chmod(0o600)
    write(link, "second")
    assert link.is_symlink() and real.read_text() == "second" and real.stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(pipe, "through")
        assert reader.read() == "through" and pipe.is_fifo()


def test_a_protected_file_is_not_replaced(tmp_path, monkeypatch):
    write(path := tmp_path / "kept.csv", "old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode would stop root.
    with pytest.raises(PermissionError, match=r"kept\.csv"):
        write(path, "new")
    assert path.read_text() == "old"


@posix
def test_a_new_home_is_private(home):
    write(home / "edits" / "file", "text")
    assert home.stat().st_mode & 0o777 == 0o700


def test_only_what_a_killed_process_left_is_cleared_up(tmp_path, monkeypatch):
    code = """
import os, sys, pathlib, tempfile
from folkcore import home, scratch
tempfile.tempdir = sys.argv[1]
folder = scratch.temporary_folder()
with home.replacing(pathlib.Path(sys.argv[1], "out")) as partial:
    partial.write_text("half")
    os._exit(9)
"""
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 9
        assert len(list(tmp_path.iterdir())) == 2
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(scratch, "_HOST", "0" * 8)
        recent, old = scratch.scratch_path(tmp_path), scratch.scratch_path(tmp_path)
    for path in (recent, old, mine := tmp_path / ".folklens-notes.partial"):
        path.touch()
    os.utime(old, (0, 0))
    with scratch.temporary_folder() as live:
        write(tmp_path / "out", "whole")
        assert set(tmp_path.iterdir()) == {recent, mine, Path(live), tmp_path / "out"}
