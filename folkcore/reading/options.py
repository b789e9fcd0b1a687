"""What a user can say about a file, where Folklens cannot tell or has it wrong."""

from dataclasses import dataclass

from folkcore.errors import FolklensError

ROLES = ("user", "resource", "tag", "count", "time", "title", "url")
"""What a column can hold."""
NONE = "none"
"""As a column: there is no such column. As the tag separator: each cell is one tag."""
SEPARATOR_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " "}
DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class Options:
    """The options of `folkcore.read`. Whatever is left as None is worked out from the file."""

    input_format: str | None = None
    """A key of `folkcore.reading.formats.FORMATS`."""
    member: str | None = None
    """The file to read in a folder or zip archive."""
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_line: int | None = None
    """The line that names the columns, from 1. 0 means that no line does."""
    user_column: str | int | None = None
    """A column's name, its number from 1, or "none". The same goes for the other columns."""
    resource_column: str | int | None = None
    tag_column: str | int | None = None
    count_column: str | int | None = None
    time_column: str | int | None = None
    title_column: str | int | None = None
    url_column: str | int | None = None
    tag_separator: str | None = None
    """What stands between the tags in one cell; "json" for JSON arrays, or "none"."""
    date_order: str | None = None
    """One of DATE_ORDERS, for dates like 01/02/2024."""

    def column(self, role: str) -> str | None:
        """The column that the user chose for one of the ROLES."""
        chosen = getattr(self, f"{role}_column")
        return None if chosen is None else str(chosen)


class Undecided(FolklensError):
    """Only the user can say which of some `choices` an `option` should have."""

    option: str
    choices: list[str]

    @classmethod
    def about(cls, option: str, choices: list[str], problem: str) -> "Undecided":
        error = cls(f"{problem} Give --{option} one of {', '.join(map(repr, choices[:12]))}.")
        error.option, error.choices = option, choices
        return error


def spelled_out(separator: str) -> str:
    """A separator by its name, if it has one."""
    return next((name for name, mark in SEPARATOR_NAMES.items() if mark == separator), separator)
