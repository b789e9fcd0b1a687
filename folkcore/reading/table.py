"""The Table: what every format makes of a file, and all that the rest of reading sees."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.errors import FolklensError
from folkcore.reading.options import Options

HEADER_SEARCH = 60
"""A header is looked for in this many rows."""

_NAMES = ("name", "tag", "label", "title", "term", "value", "id")
"""The keys under which an object that stands for a tag, user or resource keeps its name."""

IsHeader = Callable[[str], bool]
"""Tells whether a cell, as `key` gives it, is the name of a column that the caller expects."""


class Batch(NamedTuple):
    """Some rows of a table. A column holds text, lists of text or timestamps; null is the same as empty."""

    columns: Sequence[pa.Array]
    lines: np.ndarray
    rejected: Sequence[tuple[int, str]] = ()
    """The line and the reason, for rows that could not be taken apart."""


@dataclass
class Table:
    """Named columns, which are read batch by batch, and whatever the format knows about their meaning."""

    name: str
    columns: list[str]
    batches: Callable[[list[int]], Iterator[Batch]]
    """Reads the columns at those positions, from the start."""
    unit: str = "line"
    details: dict[str, str] = field(default_factory=dict)
    """What was found out on the way, by the name of the option that overrules it."""
    choices: dict[str, list[str]] = field(default_factory=dict)
    """The sheets of a workbook and the members of a folder, by the name of the option that picks one."""
    notes: list[str] = field(default_factory=list)
    roles: dict[str, str] | None = None
    """The column for each role, where the format fixes that."""
    tag_separator: str | None = None
    guarded: bool = False
    """Whether text may carry the apostrophe that keeps a spreadsheet from running it."""
    ragged: bool = False
    """Whether rows may leave off their last values. If not, a last row that alone does so was cut short."""
    personal: bool = False
    """Whether all rows are one person's."""
    lookups: dict[str, tuple[pa.Array, pa.Array]] = field(default_factory=dict)
    """Ids and their texts, from other files: `tag` by tag id, and `title` and `url` by resource id."""

    def place(self, line: int) -> str:
        """The file and the line, to begin a message with."""
        return f"{self.name}, {self.unit} {line:,}"

    def whole(self, *columns: str) -> list[pa.Array]:
        """All of some columns, by name, for small tables."""
        keys = [key(column) for column in self.columns]
        for column in columns:
            if key(column) not in keys:
                raise FolklensError(f"{self.name} has no column {column!r}. Use the file as it was published.")
        batches = list(self.batches([keys.index(key(column)) for column in columns]))
        return [
            pa.chunked_array([as_text(batch.columns[at]) for batch in batches], pa.large_string()).combine_chunks()
            for at in range(len(columns))
        ]


def key(name: str) -> str:
    """The form in which column names are compared: `User ID`, `user_id` and `userId` are the same."""
    return re.sub(r"[\W_]+", "", name).casefold()


def find_header(rows: Sequence[Sequence[str]], options: Options, is_header: IsHeader) -> int:
    """The position of the header among the first rows, past any title or notes."""
    if options.header_line:
        return options.header_line - 1
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    widths = [width for width in filled if width]
    usual = max(widths, key=lambda width: (widths.count(width), width), default=0)
    full = [at for at, width in enumerate(filled) if width >= usual]
    # After a few full rows the data has begun, and a row that reads like a header does so by chance.
    for at, row in enumerate(rows[: full[5]] if len(full) > 5 else rows):
        if filled[at] >= min(usual, 2) and header_score(row, is_header) >= min(filled[at], 2):
            return at
    return full[0] if full else 0


def header_score(row: Sequence[str], is_header: IsHeader) -> int:
    """How many cells of a row are expected names of columns."""
    return sum(is_header(key(cell)) for cell in row if len(cell) < 100)


def column_names(header: Sequence[str]) -> list[str]:
    """The header's cells, trimmed. A column without a name goes by its number."""
    return [cell.strip() or str(number) for number, cell in enumerate(header, 1)]


def as_text(column: pa.Array) -> pa.Array:
    """A column as text, with empty text for null."""
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        column = pc.binary_join(column.cast(pa.list_(pa.string())), ", ")
    column = column if pa.types.is_large_string(column.type) else column.cast(pa.large_string())
    return column.fill_null("") if column.null_count else column


def cell_text(value: Any) -> str:
    """A value from a workbook, a frame or JSON as a person would write it: 7, not 7.0."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else repr(float(value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else value.isoformat() if isinstance(value, date) else str(value)


def flat(value: Any) -> Any:
    """Text, or a list of text. An object gives its name; one without a name is a set of tags, by its keys."""
    if isinstance(value, dict):
        return next((value[name] for name in _NAMES if isinstance(value.get(name), str)), list(value))
    if isinstance(value, list):
        return [item for part in map(flat, value) for item in (part if isinstance(part, list) else [part])]
    return value


def to_column(values: Sequence[Any]) -> pa.Array:
    """Python values as a column of text, or of lists of text if any of them is a list."""
    lists = (list, tuple, set, np.ndarray)
    if not any(issubclass(kind, lists) for kind in set(map(type, values))):
        return pa.array(map(cell_text, values), pa.large_string(), size=len(values))
    cells = [[cell_text(item) for item in (value if isinstance(value, lists) else [value])] for value in values]
    return pa.array(cells, pa.list_(pa.large_string()))


def in_batches(rows: Iterable[tuple[int, Sequence[Any]]], chosen: list[int]) -> Iterator[Batch]:
    """Batches from rows of Python values, each with its line."""
    rows = iter(rows)
    while part := list(islice(rows, 50_000)):
        yield Batch([to_column([row[at] for _, row in part]) for at in chosen], np.array([line for line, _ in part]))
