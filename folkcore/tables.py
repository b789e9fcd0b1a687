"""Frames as CSV, Parquet or JSON: the one way out for every table, on the page and by command."""

import io
from pathlib import Path

import pandas as pd

from folkcore.errors import FolklensError
from folkcore.home import replacing

FORMATS = ("csv", "tsv", "parquet", "json", "jsonl")

# A spreadsheet runs a cell that starts with one of these. An apostrophe in front makes it text. Text that already
# looks guarded gets one more, so that taking one off always gives back the original.
_FORMULA = r"'*[=+\-@\t\r]"


def guard_formulas(text: pd.Series) -> pd.Series:
    """Put an apostrophe before each value that a spreadsheet would run."""
    return text.str.replace(f"^({_FORMULA})", r"'\1", regex=True)


def unguard_formulas(text: pd.Series) -> pd.Series:
    """Undo `guard_formulas`."""
    return text.str.replace(f"^'({_FORMULA})", r"\1", regex=True)


def table_bytes(frame: pd.DataFrame, kind: str) -> bytes:
    """The frame, without its index, as the contents of a file of one of the `FORMATS`."""
    buffer = io.BytesIO()
    if kind == "parquet":
        frame.to_parquet(buffer, index=False)
    elif kind in ("json", "jsonl"):
        frame.to_json(
            buffer, orient="records", lines=kind == "jsonl", force_ascii=False, date_format="iso", double_precision=15
        )
    else:
        text = frame.select_dtypes(include=["object", "string", "category"]).columns
        guarded = frame.copy()
        for name in text:
            guarded[name] = guard_formulas(frame[name].astype("str"))
        guarded.columns = pd.Index(guard_formulas(pd.Series(frame.columns, dtype="str")))
        # The writer quotes a value only for the characters of its line ending, so that must hold both.
        guarded.to_csv(buffer, index=False, sep="\t" if kind == "tsv" else ",", lineterminator="\r\n")
    return buffer.getvalue()


def table_format(path: str | Path) -> str:
    """The format that the extension of `path` asks for."""
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in FORMATS:
        raise FolklensError(f"Cannot tell the format of {path}: end its name in .{', .'.join(FORMATS)}.")
    return kind


def write_table(frame: pd.DataFrame, path: str | Path) -> None:
    """Write the frame in the format that the extension of `path` names."""
    contents = table_bytes(frame, table_format(path))
    with replacing(Path(path)) as scratch:
        scratch.write_bytes(contents)
