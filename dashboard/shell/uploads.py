"""Uploaded files, held in a temporary folder until they are stored. The address names them by a random token."""

import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from streamlit.runtime.uploaded_file_manager import UploadedFile

from folkcore.errors import FolklensError
from folkcore.scratch import temporary_folder

_KEPT_SECONDS = 6 * 3600


@cache
def _root() -> tempfile.TemporaryDirectory:
    """It is removed when the server stops."""
    return temporary_folder()


def hold(files: Sequence[UploadedFile]) -> str:
    """Write the files to a new folder, and return its token."""
    root, token = Path(_root().name), secrets.token_hex(16)
    for old in root.glob("*"):
        if time.time() - old.stat().st_mtime > _KEPT_SECONDS:
            discard(old.name)
    try:
        (root / token).mkdir(parents=True)
        for file in files:
            name = re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", file.name)[-60:].strip(". ")
            (root / token / (name or "upload")).write_bytes(file.getvalue())
    except OSError as error:
        discard(token)
        raise FolklensError(f"The server could not hold the upload ({error.strerror}). Free some space.") from error
    return token


def held(token: str) -> Path | None:
    """The one file under a token, or the folder if there are several. None if the token is not, or no longer, good."""
    folder = Path(_root().name) / token
    if not re.fullmatch(r"[0-9a-f]{32}", token) or not folder.is_dir():
        return None
    files = list(folder.iterdir())
    return files[0] if len(files) == 1 else folder


def discard(token: str) -> None:
    """Remove the files."""
    if held(token):
        shutil.rmtree(Path(_root().name) / token, ignore_errors=True)


@contextmanager
def as_file(file: UploadedFile) -> Iterator[Path]:
    """One upload on the disk for the length of a block, under its own name, which tells its format."""
    token = hold([file])
    try:
        yield next(Path(_root().name, token).iterdir())
    finally:
        discard(token)
