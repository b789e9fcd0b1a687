"""`Posts.xml` of a Stack Exchange data dump. Each question is a resource, tagged by the person who asked it."""

import re
from typing import Any

from folkcore.reading.files import File
from folkcore.reading.formats.markup import records
from folkcore.reading.options import Options
from folkcore.reading.table import IsHeader, Table

TITLE = "Stack Exchange Posts.xml"
MAIN_FILES = ("posts.xml",)


def recognises(file: File, head: str) -> bool:
    return head.lstrip().startswith("<") and re.search(r"<row\s[^<]{0,9000}?\b(PostTypeId|Tags)=", head) is not None


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    return records(file, options, "row", ("user", "resource", "title", "time"), _row)


def _row(post: Any) -> tuple[tuple, list] | None:
    if post.get("PostTypeId", "1") != "1":
        return None
    # The dump names no owner for the questions of deleted accounts.
    user = post.get("OwnerUserId") or post.get("OwnerDisplayName") or "(deleted)"
    tags = re.findall(r"[^<>|]+", post.get("Tags", ""))  # Older dumps write <a><b>, newer ones |a|b|.
    return (user, post.get("Id"), post.get("Title"), post.get("CreationDate")), tags
