"""Where state lives, and the one way to write a file there."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder named by FOLKLENS_HOME, or else the platform's folder for app data. It may not exist yet."""
    chosen = os.environ.get("FOLKLENS_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("folklens", appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path beside `path`, which replaces it once it is written whole and is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)  # The user knows this name, not the scratch one.
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()
