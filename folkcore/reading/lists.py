"""Cells that hold several tags. One is split only where the format, the header or the user calls it a list."""

import ast
import json
import warnings
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.build import Coded
from folkcore.errors import FolklensError
from folkcore.reading.options import NONE, spelled_out

JSON = "json"
ANGLES = "<>"
"""Stack Exchange's `<a><b>`."""
_MARKS = ("|", ";", ",")
_SHAPES = {JSON: r"""(?s)^\s*\[\s*(["'\d].*)?\]\s*$""", ANGLES: r"^\s*(<[^<>]+>)+\s*$"}
_SAMPLE = 20_000


def find_separator(cells: Coded, plural: bool, one_row_a_post: Callable[[], bool], place: Callable[[int], str]) -> str:
    """What stands between the tags in a cell. `plural` tells whether the column has a name like `tags`."""
    rows = np.linspace(0, len(cells.codes) - 1, min(_SAMPLE, len(cells.codes))).astype(np.int64)
    rows = np.arange(len(cells.codes)) if plural else rows
    uses = np.bincount(cells.codes[rows], minlength=len(cells.names))
    codes = np.flatnonzero(uses)
    text = pc.utf8_trim_whitespace(cells.names.take(codes))
    uses = uses[codes] * (pc.binary_length(text).to_numpy() > 0)
    found = {mark: pc.match_substring(text, mark) for mark in (*_MARKS, " ")}
    found |= {shape: pc.match_substring_regex(text, pattern) for shape, pattern in _SHAPES.items()}
    share = {mark: uses @ hits.to_numpy(zero_copy_only=False) / max(uses.sum(), 1) for mark, hits in found.items()}

    def question(mark: str) -> FolklensError:
        code = codes[pc.index(found[mark], True).as_py()]
        return FolklensError(
            f"{place(int(np.argmax(cells.codes == code)))}: {cells.names[code].as_py()[:60]!r} could be one tag or "
            f"several. Use --tag-separator {_as_typed(mark)} to split such cells, or --tag-separator none to keep "
            "them whole."
        )

    shape = max(_SHAPES, key=share.__getitem__)
    mark = shape if share[shape] > 0.5 else max(_MARKS, key=share.__getitem__)
    if mark == JSON and share[JSON] == 1 and len(codes) > 1:
        return JSON
    if not plural:
        # A `tag` column holds single tags, unless most cells look like lists that draw on one vocabulary.
        if share[mark] > 0.5 and len(codes) > 2 and one_row_a_post():
            parts = pc.utf8_trim_whitespace(_split(text, mark).flatten())
            if len(parts) > len(text) and len(parts.unique()) < len(parts):
                raise question(mark)
        return NONE
    if mark in _SHAPES:
        return mark
    if share[mark] == 0:
        if share[" "] > 0.5 and one_row_a_post():
            raise question(" ")
        return NONE
    # Commas occur inside tags, as in `Paris, France`; bars and semicolons hardly do.
    rivals = [other for other in _MARKS[:2] if other != mark and share[other] >= share[mark] / 2]
    if rivals and mark == ",":
        raise question(rivals[0])
    if rivals or (share[mark] < 0.5 and not one_row_a_post()):
        raise question(mark)
    return mark


def _as_typed(mark: str) -> str:
    return f"'{mark}'" if mark == ANGLES else spelled_out(mark)


def split_cells(cells: Coded, separator: str) -> tuple[np.ndarray, Coded]:
    """The tags in all the cells, and for each the position of its cell."""
    lists = _split(cells.names, separator)
    parts = Coded.of(lists.flatten())
    offsets = lists.offsets.to_numpy()
    sizes = np.diff(offsets)[cells.codes]
    within = np.arange(sizes.sum()) + np.repeat(offsets[cells.codes] - (np.cumsum(sizes) - sizes), sizes)
    return np.repeat(np.arange(len(sizes)), sizes), parts.rows(within)


def _split(text: pa.Array, separator: str) -> pa.Array:
    if separator == JSON:
        with warnings.catch_warnings(action="ignore"):
            return pa.array(map(_array, text.to_pylist()), pa.list_(pa.large_string()))
    if separator == ANGLES:
        return pc.split_pattern_regex(text, "[<>]+")
    return pc.utf8_split_whitespace(text) if separator == " " else pc.split_pattern(text, separator)


def _array(cell: str) -> list[str]:
    """The items of a JSON array, or of a list as Python prints it. Any other cell is one tag."""
    for parse in (lambda text: json.loads(text, parse_int=str, parse_float=str, strict=False), ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(items := parse(cell.strip()), list):
                return [str(item).encode().decode() for item in items if item is not None]
    return [cell]
