"""CSV, TSV and their kin.

Arrow takes apart each piece in which every line is one regular row. The `csv` module takes the others: rows that
are short, long or run over several lines. It is slower, but it tells on which line each row stands.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from folkcore.arrays import as_value
from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import File
from folkcore.reading.options import SEPARATOR_NAMES, Options, spelled_out
from folkcore.reading.table import HEADER_SEARCH, Batch, IsHeader, Table, column_names, find_header, header_score
from folkcore.reading.text import Text

TITLE = "Delimited text (CSV, TSV)"
_SEPARATORS = (",", "\t", ";", "|", "::")
_STAND_IN = "\x1f"
"""Takes the place of a separator of several bytes, which neither parser accepts."""
csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD * 2))


def recognises(file: File, head: str) -> bool:
    return True


def read(file: File, options: Options, is_header: IsHeader, *, quoted: bool = True) -> Table:
    text = Text(file, options.encoding)
    lines = list(islice(io.StringIO(text.head, newline=""), max(HEADER_SEARCH, options.header_line or 0)))
    separator = SEPARATOR_NAMES.get(options.separator or "", options.separator) or _find_separator(lines, is_header)
    if set(separator) & set('"\r\n\0'):
        raise FolklensError(f"{separator!r} cannot stand between columns. Give another --separator.")
    rows = [_cells(line, separator) for line in lines]
    if options.header_line == 0:
        skip, header = 0, [""] * max(map(len, rows))
    else:
        skip = find_header(rows, options, is_header) + 1
        if skip > len(rows):
            raise FolklensError(f"{file.name} has no line {skip:,}. Give a lower --header-line.")
        header = rows[skip - 1]
    if len(header) > limits.COLUMNS:
        raise FolklensError(f"{file.name} has more than {limits.COLUMNS:,} columns. Keep only those that you need.")

    def batches(chosen: list[int]) -> Iterator[Batch]:
        parser = _Parser(file.name, separator, quoted, len(header), chosen, skip)
        for piece in text.pieces(b"\n", b"\r"):
            table.details["encoding"] = text.encoding or "utf-8"
            yield parser.parse(piece)
        if parser.open_row:
            raise FolklensError(
                f"{table.place(parser.line)}: a quotation mark opens here and is never closed. "
                "Close it, or export the file again if it was cut short."
            )
        if parser.broken_off and not table.ragged:
            raise FolklensError(
                f"{table.place(parser.line - 1)}: the file ends in the middle of a row, so it looks cut short. "
                "Export it again or, if it is whole, end it with a line break."
            )

    details = {"separator": spelled_out(separator), "header_line": str(skip)}
    table = Table(file.name, column_names(header), batches, details=details, guarded=True)
    return table


def _cells(line: str, separator: str) -> list[str]:
    if len(separator) > 1:
        return line.rstrip("\r\n").split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _find_separator(lines: list[str], is_header: IsHeader) -> str:
    """The one that yields the best header, or else the most lines of one width."""

    def merit(separator: str) -> tuple[int, int]:
        if separator == "\t" and header_score(lines[:1], is_header) and not set(lines[0]) & set(",;|:\t"):
            return 1, len(lines)  # A list of one column, whose values may hold any other separator.
        rows = [row for line in lines if len(row := _cells(line, separator)) > 1]
        widths = [len(row) for row in rows]
        named = max((header_score(row, is_header) for row in rows), default=0)
        if separator == " ":  # Any sentence splits at spaces, so only a line of nothing but names speaks for them.
            return (named, 0) if rows and header_score(rows[0], is_header) == len(rows[0]) else (-1, 0)
        return named, max(map(widths.count, widths), default=0)

    return max((*_SEPARATORS, " "), key=merit)


class _Parser:
    """Turns successive pieces of a file into batches, and keeps count of the lines."""

    def __init__(self, name: str, separator: str, quoted: bool, width: int, chosen: list[int], skip: int) -> None:
        self.name, self.separator, self.quoted, self.width, self.chosen = name, separator, quoted, width, chosen
        self.mark = separator if len(separator.encode()) == 1 else _STAND_IN
        self.skip = skip
        self.line = skip + 1
        self.open_row = b""
        """The start of a row whose quoted value runs on into the next piece."""
        self.broken_off = False

    def parse(self, piece: bytes) -> Batch:
        if self.skip:
            piece, self.skip = re.sub(rb"[^\r\n]*(\r\n?|\n|\Z)", b"", piece, count=self.skip), 0
        if self.mark != self.separator:
            piece = piece.replace(self.separator.encode(), self.mark.encode())
        piece, self.open_row = self.open_row + piece, b""
        return self._regular(piece) or self._irregular(piece)

    def _regular(self, piece: bytes) -> Batch | None:
        if quotes := self.quoted and b'"' in piece:
            mark = f"\\x{ord(self.mark):02x}"
            value = rf'(?:"(?:[^"\r\n]|"")*"| *(?:[^" \r\n{mark}][^\r\n{mark}]*)?)'
            if not pc.match_substring_regex(as_value(piece), rf"\A(?:{value}[\r\n{mark}])*{value}\z")[0].as_py():
                return None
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
        self.line += len(rows)
        return Batch([rows[str(at)].chunk(0) for at in self.chosen], np.arange(self.line - len(rows), self.line))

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
                if "end of data" in str(error):
                    self.line, self.open_row = first + at, "".join(lines[at:]).encode()
                    if len(self.open_row) > limits.RECORD:
                        raise limits.too_long(f"{self.name}, line {self.line:,}") from error
                    return
                yield first + at, self._loosely(lines[at])
                at += 1

    def _loosely(self, line: str) -> list[str]:
        """A line with a stray quotation mark, as in `"Weird Al" Yankovic`. Only marks around a whole value go."""
        mark = re.escape(self.mark)
        values = re.findall(rf' *(?:"((?:[^"]|"")*)" *|([^{mark}]*)){mark}', line.rstrip("\r\n") + self.mark)
        return [plain or quoted.replace('""', '"') for quoted, plain in values]
