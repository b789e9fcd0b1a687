"""Results that can be computed again, kept on disk and in the process by content, settings and version."""

import atexit
import hashlib
import os
import shutil
import tempfile
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from folkcore.home import home
from folkcore.scratch import fresh_scratch
from folkcore.stored.archive import read_archive, write_archive

Result = TypeVar("Result")

MOST_BYTES = 4 * 2**30
MOST_IN_PROCESS = 12
_SPARE = "FOLKLENS_SPARE_CACHE"

_held: OrderedDict[str, Any] = OrderedDict()
_turns: WeakValueDictionary[str, Any] = WeakValueDictionary()
_lock = threading.Lock()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


@cache
def version() -> str:
    """A hash of the methods' source, so that no release can forget to retire what an earlier one computed."""
    core = Path(__file__).parents[1]
    sources = (path for folder in (".", "communities", "topicality", "stored") for path in (core / folder).glob("*.py"))
    return digest(*(path.read_bytes() for path in sorted(sources)))


def _folders() -> tuple[Path, Path]:
    """The home's cache, and a private spare for when that cannot be written, which worker processes inherit."""
    with _lock:
        if _SPARE not in os.environ:
            os.environ[_SPARE] = str(fresh_scratch(Path(tempfile.gettempdir())))
            atexit.register(shutil.rmtree, os.environ[_SPARE], ignore_errors=True)
    return home() / "cache", Path(os.environ[_SPARE])


def load(key: str, kinds: Mapping[str, type]) -> dict[str, Any] | None:
    """The parts saved under the key, or None if there are none or their file is damaged."""
    for folder in _folders():
        # zipfile and NumPy have half a dozen exceptions for damage, and the remedy is always to compute anew.
        with suppress(Exception):
            parts = read_archive(folder / f"{key}.npz", kinds)
            with suppress(OSError):
                os.utime(folder / f"{key}.npz")
            return parts
    return None


def save(key: str, parts: Mapping[str, Any]) -> None:
    """Keep the parts if there is room anywhere. The caller has its result either way."""
    for folder in _folders():
        with suppress(OSError):
            if folder.parent != home():
                folder.mkdir(mode=0o700, exist_ok=True)
            write_archive(folder / f"{key}.npz", parts)
            _prune(folder)
            return


def _prune(folder: Path) -> None:
    """Drop the least recently used files once the folder is over its limit."""
    size = 0
    with suppress(FileNotFoundError):  # Another process is pruning too.
        for path in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime):
            if size > MOST_BYTES:
                path.unlink()
            else:
                size += path.stat().st_size


def shared(key: str, make: Callable[[], Result | None]) -> Result | None:
    """The one object of this process for the key. Threads that want the same one wait for the first."""
    with _lock:
        turn = _turns.setdefault(key, threading.RLock())
    with turn:
        with _lock:
            result = _held.get(key)
        if result is None and (result := make()) is None:
            return None
        with _lock:
            _held[key] = result
            _held.move_to_end(key)
            if len(_held) > MOST_IN_PROCESS:
                _held.popitem(last=False)
        return result
