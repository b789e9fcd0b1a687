"""Files as streams of bytes, whether they lie in a folder or a zip archive, compressed or not."""

import bz2
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from folkcore.errors import FolklensError
from folkcore.reading import limits

BLOCK = 4 << 20
DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError)
"""What the standard library raises for an archive that is cut short, corrupt or encrypted."""
_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY|\x17rE)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}


class File:
    """One file. Messages give its name and never its folder, which on the upload page is the server's."""

    def __init__(self, path: Path | zipfile.Path) -> None:
        self.path = path
        self.name = path.name if isinstance(path, Path) else f"{path.name} in {Path(path.root.filename or '').name}"
        self.plain_name = re.sub(r"\.(gz|bz2|xz)$", "", path.name.lower())
        self.done = 0.0
        """The share that has been read."""
        if isinstance(path, Path):
            self._size = self.packed = path.stat().st_size
        else:
            entry = path.root.getinfo(path.at)
            self._size, self.packed = entry.file_size, entry.compress_size

    @cached_property
    def head(self) -> bytes:
        """The first bytes, by which a format is recognised."""
        with closing(self.blocks(1 << 16)) as blocks:  # type: ignore[type-var]
            return next(blocks, b"")

    def blocks(self, size: int = BLOCK) -> Iterator[bytes]:
        """The unpacked contents. A block runs on to the end of its line, if that is near."""
        limits.check_unpacked(self.name, self.packed, self._size)
        try:
            with self.path.open("rb") as raw:
                magic = raw.read(8)
                raw.seek(0)
                stream = next((unpack(raw) for mark, unpack in _UNPACKERS.items() if re.match(mark, magic)), raw)
                while block := stream.read(size) + stream.readline(1 << 16):
                    self.done = raw.tell() / max(self._size, 1)
                    limits.check_unpacked(self.name, int(self.packed * self.done), stream.tell())
                    yield block
        except PermissionError as error:
            raise FolklensError(f"{self.name} may not be read by this user. Change its permissions.") from error
        except DAMAGE as error:
            raise damaged(self.name, error) from error

    def whole(self, blocks: Iterator[bytes] | None = None) -> bytearray:
        """All the contents, or all of `blocks`, for formats that cannot be read in parts."""
        contents = bytearray()
        for block in blocks or self.blocks():
            contents += block
            if max(len(contents), self._size) > limits.WHOLE:
                raise FolklensError(
                    f"{self.name} is above the limit of {limits.WHOLE >> 30} GiB for its format. "
                    "Save it as CSV, Parquet or JSON Lines."
                )
        return contents

    def beside(self, name: str) -> "File | None":
        """The file of that name, compressed or not, in the same folder."""
        folder: Any = self.path.parent
        for suffix in ("", ".gz", ".bz2", ".xz"):
            if (path := folder / (name + suffix)).is_file():
                return File(path)
        return None


def damaged(name: str, error: BaseException) -> FolklensError:
    """The error for a file that a library cannot unpack."""
    cause = getattr(error, "strerror", None) or str(error).split("\n")[0][:160]
    return FolklensError(f"{name} is cut short or damaged ({cause}). Download or export it again.")
