"""The files in which a research set keeps the names of its tags and resources."""

from folkcore.errors import FolklensError
from folkcore.reading.files import File
from folkcore.reading.formats import delimited
from folkcore.reading.options import Options
from folkcore.reading.table import Table


def required(file: File, name: str) -> File:
    """The file beside `file` without which its tags are mere numbers."""
    found = file.beside(name)
    if found is None:
        raise FolklensError(f"{file.name} holds only the numbers of tags. Put {name}, which names them, beside it.")
    return found


def companion(file: File, *, separator: str | None = None, header_line: int = 1, quoted: bool = True) -> Table:
    """The table of a file whose layout is published."""
    options = Options(separator=separator, header_line=header_line)
    return delimited.read(file, options, lambda name: False, quoted=quoted)
