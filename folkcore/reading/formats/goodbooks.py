"""goodbooks-10k: `book_tags.csv`, with the shelves' names in `tags.csv` and the titles in `books.csv`."""

import pyarrow as pa
import pyarrow.compute as pc

from folkcore.reading.files import File
from folkcore.reading.formats import delimited
from folkcore.reading.formats.companions import companion, required
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "goodbooks"
MAIN_FILES = ("book_tags.csv",)
_PAGE = "https://www.goodreads.com/book/show/"


def recognises(file: File, head: str) -> bool:
    return head.replace('"', "").startswith("goodreads_book_id,tag_id,")


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    table = delimited.read(file, options, is_header)
    table.roles = {"resource": "goodreads_book_id", "tag": "tag_id", "count": "count"}
    ids, names = companion(required(file, "tags.csv")).whole("tag_id", "tag_name")
    table.lookups["tag"] = ids, names
    if books := file.beside("books.csv"):
        ids, titles = companion(books).whole("goodreads_book_id", "title")
        pages = pc.binary_join_element_wise(_PAGE, ids.cast(pa.string()), "")
        table.lookups |= {"title": (ids, titles), "url": (ids, pages.cast(pa.large_string()))}
    return table
