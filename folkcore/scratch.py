"""Scratch files and folders. Each is named after its process, so that the next one can clear up after a kill."""

import os
import re
import secrets
import shutil
import socket
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

import psutil

_HOST = f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"
_NAME = re.compile(r"\.folklens-([0-9a-f]{8})-([0-9]{1,9})-[0-9a-f]{16}")
_FOREIGN_SECONDS = 24 * 3600
"""Nobody can ask whether another machine's process lives. What it has not touched for so long, it has left."""


def scratch_path(folder: Path, suffix: str = ".partial") -> Path:
    """A new name in the folder, which nobody can guess."""
    return folder / f".folklens-{_HOST}-{os.getpid()}-{secrets.token_hex(8)}{suffix}"


def abandoned(folder: Path, suffix: str = ".partial") -> list[Path]:
    """The scratch paths in the folder whose processes have ended."""
    found = []
    for path in folder.glob(f".folklens-*{suffix}"):
        with suppress(OSError):
            if name := _NAME.match(path.name):
                recent = time.time() - path.lstat().st_mtime < _FOREIGN_SECONDS
                alive = psutil.pid_exists(int(name[2])) if name[1] == _HOST else recent
                if not alive:
                    found.append(path)
    return found


def fresh_scratch(folder: Path) -> Path:
    """A `scratch_path`, once what killed processes left in the folder is removed."""
    for path in abandoned(folder):
        shutil.rmtree(path, ignore_errors=True)
        with suppress(OSError):
            path.unlink()
    return scratch_path(folder)


def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    """A private folder, removed with its object or, after a kill, by the next process that asks for one."""
    name = fresh_scratch(Path(tempfile.gettempdir()))
    return tempfile.TemporaryDirectory(name.suffix, name.stem, ignore_cleanup_errors=True)
