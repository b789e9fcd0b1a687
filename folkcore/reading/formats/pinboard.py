"""The XML export of Pinboard and Delicious: `<posts><post href="…" tag="a b"/>…</posts>`."""

import re
from typing import Any

from folkcore.reading.files import File
from folkcore.reading.formats.markup import records
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "Pinboard XML"


def recognises(file: File, head: str) -> bool:
    return head.lstrip().startswith("<") and re.search(r"<post\s[^<]{0,4000}?\bhref\s*=", head) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    table = records(file, options, "post", ("url", "title", "time"), _row)
    table.personal = True
    return table


def _row(post: Any) -> tuple[tuple, list]:
    return (post.get("href"), post.get("description"), post.get("time")), post.get("tag", "").split()
