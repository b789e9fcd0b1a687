"""XML files that are one long run of records, read piece by piece.

Crawls are seldom well-formed, so each piece is mended before lxml sees it. The prolog, which alone could declare
an entity, never reaches the parser.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import File
from folkcore.reading.options import Options
from folkcore.reading.table import Batch, Table
from folkcore.reading.text import Text, cut_short

PROLOG = r"(?s:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+"
_START = re.compile(rf"{PROLOG}(?:<([\w:.-]+)[^<>]*>)?".encode())
_FORBIDDEN = bytes(set(range(32)) - set(b"\t\n\r"))
# Sections that stay as they are; characters that XML forbids; and an & or < that starts nothing.
_STRAY = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|(&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|&#x0*(?:[0-8bcef]|1[\da-f]);|\xef\xbf[\xbe\xbf])"
    rb"|&(?!(?-i:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)|<(?![a-z/!?_])",
    re.I | re.S,
)


def records(
    file: File, options: Options, name: str, columns: dict[str, pa.DataType], row: Callable[[Any], Sequence | None]
) -> Table:
    """The table of the elements called `name`. `row` gives an element's values, or None to pass over it."""
    text = Text(file, options.encoding or _declared(file))
    if "<!ENTITY" in text.head:
        raise FolklensError(f"{file.name} declares XML entities, which Folklens does not expand. Remove its DOCTYPE.")
    kinds = list(columns.values())

    def batches(chosen: list[int]) -> Iterator[Batch]:
        for first, piece, last in _pieces(text, name):
            rows, lines, rejected = [], [], []
            for line, element in _elements(piece, name, file.name, first):
                if element is None:
                    rejected.append((line, "not well-formed XML"))
                elif (values := row(element)) is not None:
                    rows.append(values)
                    lines.append(line)
            if last and rejected and rejected[-1][0] >= max(lines, default=0) and not _closed(piece, name):
                raise cut_short(table.place(rejected[-1][0]), "in the middle of a record")
            if "\ufffd".encode() in piece and not table.notes:
                table.notes.append(f"Bytes that are not {text.encoding} text were read as \ufffd.")
            table.details["encoding"] = text.encoding or "utf-8"
            arrays = [pa.array([values[at] for values in rows], kinds[at]) for at in chosen]
            yield Batch(arrays, np.array(lines, dtype=np.int64), rejected)

    table = Table(file.name, list(columns), batches)
    return table


def _declared(file: File) -> str | None:
    """XML is UTF-8 unless it says otherwise, in a declaration or with a byte-order mark."""
    return None if re.match(rb"\xff\xfe|\xfe\xff|<?\0|\s*<\?xml[^>]*encoding", file.head) else "utf-8"


def _closed(piece: bytes, name: str) -> bool:
    return piece.rstrip().endswith(f"</{name}>".encode())


def _pieces(text: Text, name: str) -> Iterator[tuple[int, bytes, bool]]:
    """Runs of whole records without prolog and root: the first line, the bytes, and whether the file ends there."""
    pieces = text.pieces(f"</{name}>".encode(), b"/>\n", b"/>\r", b"/>", errors="replace")
    piece, line = next(pieces), 1
    start = _START.match(piece)
    assert start is not None  # Every part of the pattern is optional.
    root = start[1]
    wraps_itself = re.match(rb"\s*<%b[\s>]" % name.encode(), piece[start.end() :])
    if (root == name.encode() and not wraps_itself) or start[0].endswith(b"/>"):
        root = None
    skip = start.end() if root or not start[1] else start.start(1) - 1
    line, piece = line + piece.count(b"\n", 0, skip), piece[skip:]
    for following in pieces:
        yield line, piece, False
        line, piece = line + piece.count(b"\n"), following
    if root:
        body, end, rest = piece.rpartition(b"</%b>" % root)
        if not end or not re.fullmatch(PROLOG.encode(), rest):
            lines = line + piece.count(b"\n")
            raise cut_short(f"{text.file.name}, line {lines:,}", f"before </{root.decode()}>")
        piece = body
    yield line, piece, True


def _elements(piece: bytes, name: str, file_name: str, line: int) -> Iterator[tuple[int, Any]]:
    """Each record with its line. A record that is beyond repair is None."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)

    def parse(markup: bytes, line: int) -> Any:
        try:
            return etree.fromstring(b"<_>%b</_>" % markup, parser)
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise limits.too_deep(f"{file_name}, line {line + error.lineno - 1:,}") from error
            if re.search("too long|too big|huge text|size limit", error.msg, re.I):
                raise limits.too_long(f"{file_name}, line {line + error.lineno - 1:,}") from error
            return None

    def halves(markup: bytes, line: int, mended: bool) -> Iterator[tuple[int, Any]]:
        if (root := parse(markup, line)) is not None:
            for element in root.iter(name):
                yield line + element.sourceline - 1, element
        elif not mended:
            yield from halves(_STRAY.sub(_mend, markup.translate(None, _FORBIDDEN)), line, True)
        elif len(starts := [found.start() for found in re.finditer(rf"<{name}[\s>/]".encode(), markup)]) > 1:
            cut = starts[len(starts) // 2]
            yield from halves(markup[:cut], line, True)
            yield from halves(markup[cut:], line + markup.count(b"\n", 0, cut), True)
        else:
            yield line + markup.count(b"\n", 0, starts[0] if starts else 0), None

    return halves(piece, line, False)


def _mend(found: re.Match[bytes]) -> bytes:
    return found[1] or (b"" if found[2] else b"&amp;" if found[0] == b"&" else b"&lt;")
