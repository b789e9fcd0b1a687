"""A file's bytes as UTF-8."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa

from folkcore.arrays import as_value
from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import File

_CONTROL = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
_SUPERSETS = {"iso8859-1": "cp1252", "ascii": "utf-8", "utf-8-sig": "utf-8"}


class Text:
    """The text of a file. Its encoding is settled by the first block that is not plain ASCII."""

    def __init__(self, file: File, encoding: str | None) -> None:
        self.file = file
        self.encoding = _codec(encoding) if encoding else None

    @property
    def head(self) -> str:
        """The first lines, roughly. Refuses a file that is empty or is not text."""
        head = self.file.head.decode(self.encoding or self._detect(self.file.head), "replace").lstrip("\ufeff")
        if not head.strip() and len(self.file.head) < 1 << 16:
            raise FolklensError(f"{self.file.name} is empty. Choose a file with rows of resources and their tags.")
        if len(_CONTROL.findall(head)) > 16 + len(head) / 20 and _CONTROL.search(head[:16]):
            raise self._binary()
        return head

    def blocks(self, errors: str = "strict") -> Iterator[bytes]:
        """The contents in UTF-8, without a byte-order mark."""
        decoder = None
        for number, block in enumerate(self.file.blocks()):
            if decoder is None and (self.encoding or not block.isascii() or b"\0" in block[:4]):
                self.encoding = self.encoding or self._detect(block)
                decoder = codecs.getincrementaldecoder(self.encoding)(errors)
            if decoder and not (self.encoding == "utf-8" and not decoder.getstate()[0] and _is_utf8(block)):
                try:
                    block = decoder.decode(block).encode()
                except UnicodeError as error:
                    raise FolklensError(
                        f"{self._place(number, getattr(error, 'start', 0))}: this is not {self.encoding} text. "
                        "Save the file as UTF-8, or name its encoding with --encoding."
                    ) from error
            yield block if number else block.removeprefix(codecs.BOM_UTF8)
        if decoder and decoder.getstate()[0]:
            raise cut_short(self._place(number + 1, 0), "in the middle of a letter")

    def _place(self, block: int, offset: int) -> str:
        """Lines are counted only when something is wrong, by reading up to there again."""
        blocks = enumerate(islice(self.file.blocks(), block + 1))
        line = 1 + sum(part.count(b"\n", 0, offset if number == block else None) for number, part in blocks)
        return f"{self.file.name}, line {line:,}"

    def pieces(self, *marks: bytes, errors: str = "strict") -> Iterator[bytes]:
        """The same, cut only after the first of `marks` that occurs, so that each piece holds whole records."""
        held = b""
        for number, block in enumerate(self.blocks(errors)):
            # A last CR could be the first half of a CRLF.
            end = len(held) - held.endswith(b"\r")
            if cut := next((at + len(mark) for mark in marks if (at := held.rfind(mark, 0, end)) >= 0), 0):
                yield held[:cut]
            elif len(held) > limits.RECORD:
                raise limits.too_long(self._place(number - 1, 0))
            held = held[cut:] + block
        yield held

    def whole(self, mark: bytes) -> str:
        """All the text. `mark` stands between values, so a long run without it is refused before the rest is read."""
        return self.file.whole(self.pieces(mark)).decode()

    def _detect(self, sample: bytes) -> str:
        """Text that is valid UTF-8 is that. chardet names any other."""
        if b"\0" not in sample[:4] and _is_utf8(sample):
            return "utf-8"
        import chardet

        # Rows of ids and digits say nothing of the language, and would drown the few words that do.
        words = sample if b"\0" in sample else b"\n".join(line for line in sample.splitlines() if not line.isascii())
        found = chardet.detect(words, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
        if found is None:
            raise self._binary()
        return _codec(found)

    def _binary(self) -> FolklensError:
        return FolklensError(
            f"{self.file.name} is a binary file of a kind that Folklens does not read. "
            "Export the tags as CSV, a workbook, Parquet, JSON or bookmark HTML."
        )


def cut_short(place: str, where: str) -> FolklensError:
    """The error for a file that ends too soon."""
    return FolklensError(f"{place}: the file ends {where}, so it looks cut short. Download or export it again.")


def _is_utf8(block: bytes) -> bool:
    """Arrow checks this fifteen times faster than Python decodes."""
    try:
        as_value(block).cast(pa.large_string())
    except pa.ArrowInvalid:
        return False
    return True


def _codec(name: str) -> str:
    try:
        "a".encode(name).decode(name, "replace")  # Codecs such as `hex` are no text encodings.
    except (LookupError, ValueError) as error:
        raise FolklensError(f"There is no encoding {name!r}. Give --encoding utf-8, cp1252 or the like.") from error
    codec = codecs.lookup(name).name
    return _SUPERSETS.get(codec, codec)
