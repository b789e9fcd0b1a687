"""The XML export of Pinboard and Delicious: `<posts><post href="…" tag="a b"/>…</posts>`."""

import re

import pyarrow as pa

from folkcore.reading.files import File
from folkcore.reading.formats.markup import records
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "Pinboard XML"
_ATTRIBUTES = ("href", "description", "time", "tag")


def recognises(file: File, head: str) -> bool:
    return head.lstrip().startswith("<") and re.search(r"<post\s[^<]{0,4000}?\bhref\s*=", head) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    columns = dict.fromkeys(_ATTRIBUTES, pa.large_string())
    table = records(file, options, "post", columns, lambda post: [post.get(name) for name in _ATTRIBUTES])
    table.roles = {"resource": "href", "title": "description", "time": "time", "tag": "tag"}
    table.tag_separator, table.personal = " ", True
    return table
