"""MovieLens: `tags.csv` beside `movies.csv`, or the older `tags.dat` and `movies.dat` with `::` between values."""

import re
from dataclasses import replace

from folkcore.reading.files import File
from folkcore.reading.formats import delimited
from folkcore.reading.formats.companions import companion
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "MovieLens"
MAIN_FILES = ("tags.csv", "tags.dat")
_OLD = re.compile(r"\d+::\d+::.*::\d{9,10}\s*(\n|$)")


def recognises(file: File, head: str) -> bool:
    if _OLD.match(head):
        return file.plain_name != "ratings.dat"
    return head.replace('"', "").startswith("userId,movieId,tag,")


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    if b"::" in file.head.partition(b"\n")[0]:
        table = delimited.read(file, replace(options, separator="::", header_line=0), is_header, quoted=False)
        table.columns[:4] = ["userId", "movieId", "tag", "timestamp"][: len(table.columns)]
        if movies := file.beside("movies.dat"):
            ids, titles = companion(movies, separator="::", header_line=0, quoted=False).whole("1", "2")
            table.lookups["title"] = ids, titles
    else:
        table = delimited.read(file, options, is_header)
        if movies := file.beside("movies.csv"):
            ids, titles = companion(movies).whole("movieId", "title")
            table.lookups["title"] = ids, titles
    table.tag_separator = "none"
    return table
