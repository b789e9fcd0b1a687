"""CSV, TSV and their kin: finding the separator and the header."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import File
from folkcore.reading.options import SEPARATOR_NAMES, Options, spelled_out
from folkcore.reading.rows import RowParser
from folkcore.reading.table import HEADER_SEARCH, Batch, IsHeader, Table, column_names, find_header, header_score
from folkcore.reading.text import Text

TITLE = "Delimited text (CSV, TSV)"
_SEPARATORS = (",", "\t", ";", "|", "::")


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
        parser = RowParser(file.name, separator, quoted, len(header), chosen, skip)
        for piece in text.pieces(b"\n", b"\r"):
            table.details["encoding"] = text.encoding or "utf-8"
            yield parser.parse(piece)
        if parser.open_row.endswith(b"\n") and separator == "\t":
            parser.ended = True
            yield parser.parse(b"")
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
