"""The stated limits of reading. Each stands well above what real tagging data needs."""

from folkcore.errors import FolklensError

FIELD = 1_000_000
"""Characters in one value."""
RECORD = 16 << 20
"""Bytes in one line or XML record."""
WHOLE = 1 << 30
"""Bytes in a file that has to be held whole: JSON, HTML and unpacked workbooks."""
UNPACKED = 32 << 30
"""Bytes that a compressed file unpacks to."""
RATIO, RATIO_FROM = 200, 64 << 20
"""How many times its own size a compressed file unpacks to, once that is more than RATIO_FROM bytes."""
NESTING = 256
"""Levels of JSON or XML inside each other. lxml has the same limit."""
COLUMNS = 20_000
CELLS = 50_000_000
"""In the rectangle that holds a sheet's values."""


def check_unpacked(name: str, packed: int, unpacked: int) -> None:
    """Refuse a compressed file that grows beyond what any real data does."""
    if unpacked > min(UNPACKED, max(RATIO_FROM, RATIO * packed)):
        raise FolklensError(
            f"{name} unpacks to more than the limit of {RATIO} times its size, or {UNPACKED >> 30} GiB. "
            "If you trust it, unpack it yourself and read the result."
        )


def too_long(place: str) -> FolklensError:
    """The error for a value above FIELD, or a line above RECORD."""
    return FolklensError(
        f"{place}: this is longer than the limit of {FIELD:,} characters a value and {RECORD >> 20} MiB a row. "
        "Shorten it, or look there for a quotation mark that is never closed."
    )


def too_deep(place: str) -> FolklensError:
    """The error for nesting above NESTING."""
    return FolklensError(f"{place}: nested more deeply than the limit of {NESTING} levels. Export it as a flat table.")
