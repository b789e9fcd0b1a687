"""Bookmark HTML in Netscape's format, as Delicious, Firefox, Shaarli, linkding, Pinboard and Pocket export it."""

import re
from html.parser import HTMLParser

from folkcore.reading.files import File
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table, in_batches
from folkcore.reading.text import Text, cut_short

TITLE = "Bookmark HTML"


def recognises(file: File, head: str) -> bool:
    marks = r"<!doctype netscape|<dt>\s*<a\s|<a\s[^<>]{0,4000}\b(add_date|time_added|tags)="
    return head.lstrip().startswith("<") and re.search(marks, head, re.I) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    text = Text(file, options.encoding)
    parser = _Bookmarks()
    # Browsers leave the & in addresses bare, and the parser would read `&copy=1` as `©=1`.
    parser.feed(re.sub(r"&(?!#?\w{1,32};)", "&amp;", text.whole(b"<")).replace("<![", "&lt;!["))
    if parser.open_lists > 0 or parser.title is not None or parser.rawdata.strip():
        raise cut_short(f"{file.name}, line {parser.getpos()[0]:,}", "in the middle of its bookmarks")
    table = Table(
        file.name,
        ["url", "time", "tags", "title"],
        lambda chosen: in_batches(((line, [*row, "".join(title)]) for line, row, title in parser.rows), chosen),
        details={"encoding": text.encoding or "utf-8"},
        tag_separator=",",
        personal=True,
    )
    cells = [row[2].strip() for _, row, _ in parser.rows]
    if options.tag_separator is None and not any("," in cell for cell in cells) and any(" " in cell for cell in cells):
        table.notes.append("Tags with spaces were kept whole. If spaces stand between tags, use --tag-separator space.")
    return table


class _Bookmarks(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[int, list[str], list[str]]] = []
        self.title: list[str] | None = None
        self.open_lists = 0
        self.in_note = False

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        self.open_lists += tag == "dl"
        if tag in ("dd", "dt", "li"):
            self.in_note, self.title = tag == "dd", None
        link = {name: value or "" for name, value in attributes}
        # A link in a bookmark's note is no bookmark, and neither are Firefox's saved searches.
        if tag == "a" and ("tags" in link or not self.in_note) and not link.get("href", "").startswith("place:"):
            self.title = []
            row = [link.get("href", ""), link.get("add_date") or link.get("time_added", ""), link.get("tags", "")]
            self.rows.append((self.getpos()[0], row, self.title))

    def handle_endtag(self, tag: str) -> None:
        self.open_lists -= tag == "dl"
        if tag in ("a", "dl"):
            self.title = None

    def handle_data(self, data: str) -> None:
        if self.title is not None:
            self.title.append(data)
