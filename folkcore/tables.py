"""Frames as CSV, Parquet or JSON: the one way out for every table, on the page and by command."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
from pyarrow import csv

from folkcore.errors import FolklensError
from folkcore.home import replacing

FORMATS = ("csv", "tsv", "parquet", "json", "jsonl")
_JSON: dict[str, Any] = {"orient": "records", "force_ascii": False, "date_format": "iso", "double_precision": 15}
_ROWS_AT_ONCE = 500_000

# A spreadsheet runs a cell that starts with one of these. An apostrophe in front makes it text. Text that already
# looks guarded gets one more, so that taking one off always gives back the original.
_FORMULA = r"'*[=+\-@\t\r]"


def guard_formulas(text: pd.Series) -> pd.Series:
    """Put an apostrophe before each value that a spreadsheet would run."""
    return text.str.replace(f"^({_FORMULA})", r"'\1", regex=True)


def unguard_formulas(text: pd.Series) -> pd.Series:
    """Undo `guard_formulas`."""
    return text.str.replace(f"^'({_FORMULA})", r"\1", regex=True)


def _write(frame: pd.DataFrame, kind: str, file: BinaryIO) -> None:
    if kind == "parquet":
        frame.to_parquet(file, index=False)
    elif kind == "json":
        frame.to_json(file, **_JSON)
    elif kind == "jsonl":
        for rows in _slices(frame):
            rows.to_json(file, lines=True, **_JSON)
    else:
        # Arrow writes rows ten times as fast as pandas, but would put quotes around every column's name.
        separator, names = "\t" if kind == "tsv" else ",", guard_formulas(pd.Series(frame.columns, dtype="str"))
        file.write(pd.DataFrame(columns=names).to_csv(index=False, sep=separator, lineterminator="\n").encode())
        for rows in _slices(frame):
            csv.write_csv(_guarded(rows), file, csv.WriteOptions(include_header=False, delimiter=separator))


def _slices(frame: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (frame.iloc[start : start + _ROWS_AT_ONCE] for start in range(0, len(frame), _ROWS_AT_ONCE))


def _guarded(frame: pd.DataFrame) -> pa.Table:
    columns = [
        guard_formulas(column.astype("str")) if column.dtype.kind in "OU" else column for _, column in frame.items()
    ]
    return pa.table([pa.array(column, from_pandas=True) for column in columns], names=list(map(str, frame.columns)))


def table_bytes(frame: pd.DataFrame, kind: str) -> bytes:
    """The frame, without its index, as the contents of a file of one of the `FORMATS`."""
    buffer = io.BytesIO()
    _write(frame, kind, buffer)
    return buffer.getvalue()


def table_format(path: str | Path) -> str:
    """The format that the extension of `path` asks for."""
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in FORMATS:
        raise FolklensError(f"Cannot tell the format of {path}: end its name in .{', .'.join(FORMATS)}.")
    return kind


def write_table(frame: pd.DataFrame, path: str | Path) -> None:
    """Write the frame in the format that the extension of `path` names."""
    kind = table_format(path)
    with replacing(Path(path)) as scratch, scratch.open("wb") as file:
        _write(frame, kind, file)
