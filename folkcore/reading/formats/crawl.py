"""The Delicious crawl of Basile et al.: `<tags t="UNIX time" u="user" href="resource"><t>tag</t>…</tags>`."""

import re
from typing import Any

from folkcore.reading.files import File
from folkcore.reading.formats.markup import records
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "NTDS crawl (XML)"


def recognises(file: File, head: str) -> bool:
    return head.lstrip().startswith("<") and re.search(r"<tags\s[^<>]{0,4000}\b(href|u)\s*=", head) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    return records(file, options, "tags", ("user", "resource", "time"), _row)


def _row(event: Any) -> tuple[tuple, list]:
    return (event.get("u"), event.get("href"), event.get("t")), [tag.text for tag in event if tag.tag == "t"]
