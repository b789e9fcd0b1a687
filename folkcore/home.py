"""Where state lives, and the one way to write a file there."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from folkcore.scratch import fresh_scratch


def home() -> Path:
    """The folder named by FOLKLENS_HOME, or else the platform's folder for app data. It may not exist yet."""
    chosen = os.environ.get("FOLKLENS_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("folklens", appauthor=False)


def make_home() -> None:
    """Create the home, for this user alone. One that exists keeps its permissions."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path, which replaces `path` once it is written whole and is on the disk.

    As with a plain write, a link is followed, a file keeps its permissions, and a pipe or a device is written to.
    """
    target, scratch = Path(os.path.realpath(path)), None
    if path.exists() and not target.is_file():
        yield path
        return
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if path.is_relative_to(home()):
            make_home()
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = fresh_scratch(target.parent)
        if target.exists():
            scratch.touch(0o600)
            _copy_access(target.stat(), scratch)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)  # The user knows this name, not the scratch one.
        raise
    finally:
        if scratch:
            with suppress(OSError):
                scratch.unlink()


def _copy_access(older: os.stat_result, path: Path) -> None:
    with suppress(OSError, AttributeError):  # Only root may give a file away, and Windows has no chown.
        os.chown(path, older.st_uid if os.geteuid() == 0 else -1, older.st_gid)
    with suppress(OSError):  # Not every file system has modes.
        path.chmod(older.st_mode & 0o777)


def _sync_folder(folder: Path) -> None:
    """Without this a power cut could undo the renaming. Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
