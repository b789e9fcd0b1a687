"""XML files that are one long run of records, read piece by piece.

Crawls are seldom well-formed, so each piece is mended before lxml sees it. The prolog, which alone could declare
an entity, never reaches the parser.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from folkcore.arrays import ahead
from folkcore.errors import FolklensError
from folkcore.reading import limits
from folkcore.reading.files import File
from folkcore.reading.options import Options
from folkcore.reading.table import Batch, Table
from folkcore.reading.text import Text, cut_short

Row = Callable[[Any], tuple[Sequence[str | None], Sequence[str | None]] | None]
"""Gives an element's values and its tags, or None to pass over it."""

_PROLOG = r"(?s:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+"
_START = re.compile(rf"{_PROLOG}(?:<([\w:.-]+)[^<>]*>)?".encode())
_FORBIDDEN = bytes(set(range(32)) - set(b"\t\n\r"))
# Sections that stay as they are; characters that XML forbids; and an & or < that starts nothing.
_STRAY = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|(&#0*(?:[0-8]|1[124-9]|2\d|3[01]);|&#x0*(?:[0-8bcef]|1[\da-f]);|\xef\xbf[\xbe\xbf])"
    rb"|&(?!(?-i:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)|<(?![a-z/!?_])",
    re.I | re.S,
)


def records(file: File, options: Options, name: str, columns: Sequence[str], row: Row) -> Table:
    """The table of the elements called `name`: the `columns`, and then `tags`."""
    text = Text(file, options.encoding or _declared(file))
    if "<!ENTITY" in text.head:
        raise FolklensError(f"{file.name} declares XML entities, which Folklens does not expand. Remove its DOCTYPE.")

    def parsed() -> Iterator[list[tuple[int, Any]]]:
        for line, piece, last in _pieces(text, name):
            trees = list(_trees(piece, name, table.place, line))
            if last and trees[-1][1] is None and not piece.rstrip().endswith(f"</{name}>".encode()):
                raise cut_short(table.place(trees[-1][0]), "in the middle of a record")
            if not table.notes and "\ufffd".encode() in piece:
                table.notes.append(f"Bytes that are not {text.encoding} text were read as \ufffd.")
            table.details["encoding"] = text.encoding or "utf-8"
            yield trees

    def batches(chosen: list[int]) -> Iterator[Batch]:
        for trees in ahead(parsed(), 1):  # lxml parses without the GIL.
            # Flat lists: a list for each row would keep the garbage collector busy for half of the time.
            values: list[str | None] = []
            tags: list[str | None] = []
            ends, lines = [0], []
            for line, tree in trees:
                for element in () if tree is None else tree.iter(name):
                    if found := row(element):
                        values += found[0]
                        tags += found[1]
                        ends.append(len(tags))
                        lines.append(line + element.sourceline - 1)
            arrays = [pa.array(values[at :: len(columns)], pa.large_string()) for at in range(len(columns))]
            arrays.append(pa.ListArray.from_arrays(ends, pa.array(tags, pa.large_string())))
            rejected = [(line, "not well-formed XML") for line, tree in trees if tree is None]
            yield Batch([arrays[at] for at in chosen], np.array(lines, dtype=np.int64), rejected)

    table = Table(file.name, [*columns, "tags"], batches)
    return table


def _declared(file: File) -> str | None:
    """XML is UTF-8 unless it says otherwise, in a declaration or with a byte-order mark."""
    return None if re.match(rb"\xff\xfe|\xfe\xff|<?\0|\s*<\?xml[^>]*encoding", file.head) else "utf-8"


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
        if not end or not re.fullmatch(_PROLOG.encode(), rest):
            lines = line + piece.count(b"\n")
            raise cut_short(f"{text.file.name}, line {lines:,}", f"before </{root.decode()}>")
        piece = body
    yield line, piece, True


def _trees(
    markup: bytes, name: str, place: Callable[[int], str], line: int, mended: bool = False
) -> Iterator[tuple[int, Any]]:
    """The records as trees, each with its first line. Halving finds those beyond repair, which are None."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    try:
        yield line, etree.fromstring(b"<_>%b</_>" % markup, parser)
        return
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise limits.too_deep(place(line + error.lineno - 1)) from error
        if re.search("too long|too big|huge text|size limit", error.msg, re.I):
            raise limits.too_long(place(line + error.lineno - 1)) from error
    if not mended:
        yield from _trees(_STRAY.sub(_mend, markup.translate(None, _FORBIDDEN)), name, place, line, True)
    elif len(starts := [found.start() for found in re.finditer(rf"<{name}[\s>/]".encode(), markup)]) > 1:
        cut = starts[len(starts) // 2]
        yield from _trees(markup[:cut], name, place, line, True)
        yield from _trees(markup[cut:], name, place, line + markup.count(b"\n", 0, cut), True)
    else:
        yield line + markup.count(b"\n", 0, starts[0] if starts else 0), None


def _mend(found: re.Match[bytes]) -> bytes:
    return found[1] or (b"" if found[2] else b"&amp;" if found[0] == b"&" else b"&lt;")
