"""The formats that Folklens reads.

A format is a module with a `TITLE`, `recognises(file, head)` and `read(file, options, is_header)`, which gives a
Table. If it comes as a folder, `MAIN_FILES` names the file to start from.
"""

from types import ModuleType

from folkcore.errors import FolklensError
from folkcore.reading.files import File
from folkcore.reading.formats import (
    crawl,
    delimited,
    goodbooks,
    hetrec,
    json,
    movielens,
    netscape,
    pinboard,
    stackexchange,
    typed,
    workbook,
)
from folkcore.reading.options import Options
from folkcore.reading.text import Text

_BINARY = {"parquet": typed, "workbook": workbook}
FORMATS: dict[str, ModuleType] = {
    **_BINARY,
    "crawl": crawl,
    "pinboard-xml": pinboard,
    "stackexchange": stackexchange,
    "bookmarks": netscape,
    "json": json,
    "goodbooks": goodbooks,
    "hetrec": hetrec,
    "movielens": movielens,
    "csv": delimited,
}
"""By the name that --input-format takes. The first that recognises a file reads it."""


def format_of(file: File, options: Options) -> str:
    """The name of the format that the user chose, or else of the one that the contents show."""
    if options.input_format is not None:
        if options.input_format not in FORMATS:
            known = ", ".join(FORMATS)
            raise FolklensError(f"There is no format {options.input_format!r}. Give --input-format one of {known}.")
        return options.input_format
    for name, module in _BINARY.items():
        if module.recognises(file, ""):
            return name
    head = Text(file, options.encoding).head
    name = next(name for name, module in FORMATS.items() if module.recognises(file, head))
    if name == "csv" and head.lstrip().startswith("<") and head.lstrip().partition("\n")[0].rstrip().endswith(">"):
        raise FolklensError(
            f"{file.name} is XML or HTML, but has no tags in a form that Folklens reads: bookmark HTML, Pinboard XML, "
            "Stack Exchange's Posts.xml or the NTDS crawl. Export it as one of these, or as CSV."
        )
    return name
