"""The HetRec 2011 sets: Last.fm, Delicious and MovieLens. Their files are tab-separated and never quoted."""

import re

from folkcore.reading.files import File
from folkcore.reading.formats import delimited
from folkcore.reading.formats.companions import companion, required
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "HetRec 2011"
_THINGS = ("artist", "bookmark", "movie")
MAIN_FILES = (
    *(f"user_tagged{thing}s{form}.dat" for form in ("-timestamps", "") for thing in _THINGS),
    *(f"{thing}_tags.dat" for thing in _THINGS),
)


def recognises(file: File, head: str) -> bool:
    return re.match(rf"(userID\t)?({'|'.join(_THINGS)})ID\ttagID\t", head) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    table = delimited.read(file, options, is_header, quoted=False)
    names = companion(required(file, "tags.dat"), separator="\t", quoted=False)
    ids, tags = names.whole(names.columns[0], names.columns[-1])
    table.lookups["tag"] = ids, tags
    table.tag_separator = "none"
    for thing in _THINGS:
        if f"{thing}ID" in table.columns and (details := file.beside(f"{thing}s.dat")):
            things = companion(details, separator="\t", quoted=False)
            for role, column in (("title", "name"), ("title", "title"), ("url", "url")):
                if column in things.columns:
                    ids, texts = things.whole("id", column)
                    table.lookups[role] = ids, texts
    return table
