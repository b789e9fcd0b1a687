"""Delimited text taken apart into rows.

Arrow takes apart each piece in which every line is one regular row. The `csv` module takes the others: rows that
are short, long or run over several lines. It is slower, but it tells on which line each row stands.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from folkcore.arrays import as_value
from folkcore.reading import limits
from folkcore.reading.table import Batch

_CACHED = 120_000
"""Bytes that NumPy works through at a time, so that its temporary arrays stay in the cache."""
_STAND_IN = "\x1f"
"""Takes the place of a separator of several bytes, which neither parser accepts."""
csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD * 2))


class RowParser:
    """Turns successive pieces of a file into batches, and keeps count of the lines."""

    def __init__(self, name: str, separator: str, quoted: bool, width: int, chosen: list[int], skip: int) -> None:
        self.name, self.separator, self.quoted, self.width, self.chosen = name, separator, quoted, width, chosen
        self.mark = separator if len(separator.encode()) == 1 else _STAND_IN
        self.skip = skip
        self.line = skip + 1
        self.open_row = b""
        """The start of a row whose quoted value runs on into the next piece."""
        self.broken_off = False
        self.ended = False
        """TSV is often written without quoting. There, a quotation mark that is still open at the end is text."""

    def parse(self, piece: bytes) -> Batch:
        if self.skip:
            piece, self.skip = re.sub(rb"[^\r\n]*(\r\n?|\n|\Z)", b"", piece, count=self.skip), 0
        if self.mark != self.separator:
            piece = piece.replace(self.separator.encode(), self.mark.encode())
        piece, self.open_row = self.open_row + piece, b""
        return self._regular(piece) or self._irregular(piece)

    def _regular(self, piece: bytes) -> Batch | None:
        quotes = self.quoted and b'"' in piece
        if self.mark == " " or piece.startswith("\ufeff".encode()):  # Arrow would drop that as a byte-order mark.
            return None
        wanted = list(dict.fromkeys(map(str, self.chosen)))
        try:
            rows = arrow_csv.read_csv(
                pa.BufferReader(piece),
                arrow_csv.ReadOptions(
                    column_names=list(map(str, range(self.width))), block_size=len(piece) + 1, use_threads=False
                ),
                arrow_csv.ParseOptions(delimiter=self.mark, quote_char=quotes and '"', ignore_empty_lines=False),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(wanted, pa.large_string()), include_columns=wanted, check_utf8=False
                ),
            ).combine_chunks()
        except pa.ArrowInvalid:
            return None
        if quotes and not self._well_quoted(piece, len(rows)):
            return None
        self.line += len(rows)
        return Batch([rows[str(at)].chunk(0) for at in self.chosen], np.arange(self.line - len(rows), self.line))

    def _well_quoted(self, piece: bytes, rows: int) -> bool:
        """Whether each quoted value closes on its own line, at its end. Arrow reads on without a word if not."""
        letters, lines, strays, unclosed = np.frombuffer(b"\n" + piece, np.uint8), 0, 0, 0
        for start in range(1, len(letters), _CACHED):
            part = letters[start - 1 : start + _CACHED + 1]
            quote, ends = part[1:-1] == ord('"'), part == ord("\n")
            edge = ends | (part == ord(self.mark)) | (part == ord("\r"))
            strays += int(np.count_nonzero(quote & (edge[:-2] == edge[2:])))
            unclosed += int(2 * np.count_nonzero(quote & edge[:-2]) - np.count_nonzero(quote))
            lines += int(np.count_nonzero(ends[1 : _CACHED + 1]))
        # Most files pass this count, which takes a third of the time that the pattern does.
        if lines == rows and not strays and not unclosed and piece.endswith(b"\n"):
            piece = piece[piece.rfind(b"\n", 0, -1) + 1 :]  # A value could still be open on the last line.
        mark = f"\\x{ord(self.mark):02x}"
        value = rf'(?:"(?:[^"\r\n]|"")*"| *(?:[^" \r\n{mark}][^\r\n{mark}]*)?)'
        return pc.match_substring_regex(as_value(piece), rf"\A(?:{value}[\r\n{mark}])*{value}\z")[0].as_py()

    def _irregular(self, piece: bytes) -> Batch:
        lines = list(io.StringIO(piece.decode(), newline=""))
        rows, numbers, rejected, short = [], [], [], 0
        for line, row in self._rows(lines):
            if len(row) > self.width and "".join(row[self.width :]).strip():
                rejected.append((line, "more values than the header has columns"))
            elif "".join(row).strip():
                short += len(row) < self.width
                rows.append(row + [""] * (self.width - len(row)))
                numbers.append(line)
                if line == self.line - 1 and lines[-1][-1] not in "\r\n":
                    self.broken_off = short == 1 and len(row) < self.width
        columns = [pa.array([row[at] for row in rows], pa.large_string()) for at in self.chosen]
        return Batch(columns, np.array(numbers, dtype=np.int64), rejected)

    def _rows(self, lines: list[str]) -> Iterator[tuple[int, list[str]]]:
        first, at = self.line, 0
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        self.line += len(lines)
        while at < len(lines):
            start, rest = at, map(lines.__getitem__, range(at, len(lines)))
            reader = csv.reader(rest, delimiter=self.mark, quoting=quoting, skipinitialspace=True, strict=True)
            try:
                for row in reader:
                    yield first + at, row
                    at = start + reader.line_num
            except csv.Error as error:
                if "end of data" in str(error) and not self.ended:
                    if len(held := "".join(lines[at:]).encode()) <= limits.RECORD:
                        self.line, self.open_row = first + at, held
                        return
                    if self.mark != "\t":
                        raise limits.too_long(f"{self.name}, line {first + at:,}") from error
                yield first + at, self._loosely(lines[at])
                at += 1

    def _loosely(self, line: str) -> list[str]:
        """A line with a stray quotation mark, as in `"Weird Al" Yankovic`. Only marks around a whole value go."""
        mark = re.escape(self.mark)
        values = re.findall(rf' *(?:"((?:[^"]|"")*)" *|([^{mark}]*)){mark}', line.rstrip("\r\n") + self.mark)
        return [plain or quoted.replace('""', '"') for quoted, plain in values]
