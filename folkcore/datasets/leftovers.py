"""Removing the files that the catalogue has let go of, or never came to name, even after a kill.

Only a file that was marked as in doubt is removed. Another that no row names may belong to a newer catalogue than
the backup which was put in its place.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from folkcore.datasets.catalogue import Entry, editing, entries, folder, make_folder, writing
from folkcore.errors import FolklensError
from folkcore.scratch import abandoned, scratch_path

_MARK = ".doubt"


@contextmanager
def doubts() -> Iterator[Callable[[str], Path]]:
    """Give a function that marks a file. Afterwards, each marked file goes unless the catalogue names it."""
    if left := abandoned(folder(), _MARK):
        with editing() as rows:
            _settle(left, rows)
    markers: list[Path] = []

    def doubt(file: str) -> Path:
        markers.append(scratch_path(folder(), f".{Path(file).stem}{_MARK}"))
        with writing():
            make_folder()
            markers[-1].touch()
        return markers[-1]

    try:
        yield doubt
    finally:
        with suppress(FolklensError):
            _settle(markers, entries())


def remove(file: str, pattern: str, but: Path | None = None) -> None:
    """Remove the files that have the stem of this one and end in the pattern."""
    for path in folder().glob(f"{Path(file).stem}.{pattern}") if file else ():
        if path != but:
            with suppress(OSError):  # Windows keeps a file that another process has open.
                path.unlink()


def _settle(markers: list[Path], rows: dict[str, Entry]) -> None:
    named = {Path(row.file).stem for row in rows.values()}
    for marker in markers:
        if (stem := marker.suffixes[-2][1:]) not in named:
            remove(stem, "*")
        with suppress(OSError):
            marker.unlink()
