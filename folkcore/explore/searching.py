"""Finding tags and resources by a part of their name."""

import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.explore.memo import remembered
from folkcore.explore.ranking import largest
from folkcore.folksonomy import Folksonomy, normalise_tag
from folkcore.parallel import in_blocks

_BLOCK = 1 << 14


def search(data: Folksonomy, text: str, *, top: int | None = 20) -> pd.DataFrame:
    """Tags that contain the text, then resources whose title or id has each of its words, in any letter case.

    Gives `kind` (tag or resource), `name`, `title` and `frequency`: up to `top` of each kind, an exact match first
    and then the most used.
    """
    tags = matching_tags(data, text)
    tags = tags[_best(data.frequency[tags], data.tags[tags] == normalise_tag(text), top)]
    resources, exact = _matching_resources(data, unicodedata.normalize("NFC", text).strip())
    frequency = _resource_frequency(data)
    resources = resources[_best(frequency[resources], exact, top)]
    return pd.DataFrame(
        {
            "kind": pd.array(["tag"] * len(tags) + ["resource"] * len(resources), dtype="str"),
            "name": data.tags[tags].append(data.resources[resources]),
            "title": pd.Index([""] * len(tags), dtype="str").append(data.titles[resources]),
            "frequency": np.concatenate([data.frequency[tags], frequency[resources]]),
        }
    )


@remembered
def matching_tags(data: Folksonomy, text: str) -> np.ndarray:
    """The codes of the tags that contain the text."""
    return np.flatnonzero(_containing(_flat(data.tags), normalise_tag(text)))


@remembered
def _matching_resources(data: Folksonomy, text: str) -> tuple[np.ndarray, np.ndarray]:
    """The codes of the resources that match, and whether each does exactly."""
    text = pc.utf8_lower(text).as_py()
    found, exact = np.zeros((2, len(data.resources)), dtype=bool)
    for names in _lowered(data) if text else ():
        first, *others = sorted(set(text.split()), key=len, reverse=True)
        codes = np.flatnonzero(_containing(names, first))
        for word in others:
            codes = codes[_containing(names.take(codes), word)]
        found[codes] = True
        exact[codes] |= np.asarray(pc.equal(names.take(codes), text))
    return np.flatnonzero(found), exact[found]


@remembered
def _lowered(data: Folksonomy) -> list[pa.Array]:
    return [pc.utf8_lower(_flat(names)) for names in (data.titles, data.resources)]


def _flat(names: pd.Index) -> pa.Array:
    column = pa.array(names, pa.large_string())
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def _containing(names: pa.Array, text: str) -> np.ndarray:
    """Which names have the text in them. Comparing all their bytes at once is quicker than Arrow's search."""
    needle, found = text.encode(errors="replace"), np.zeros(len(names), dtype=bool)
    _, offsets, contents = names.buffers()
    if not (needle and contents):
        return found
    starts, haystack = np.frombuffer(offsets, np.int64)[names.offset :], np.frombuffer(contents, np.uint8)

    def scan(start: int, stop: int) -> None:
        block, ends = haystack[starts[start] : starts[stop]], starts[start + 1 : stop + 1] - starts[start]
        room = max(len(block) - len(needle) + 1, 0)
        at = np.flatnonzero((block[:room] == needle[0]) & (block[len(block) - room :] == needle[-1]))
        for step in range(1, len(needle) - 1):
            at = at[block[at + step] == needle[step]]
        rows = np.searchsorted(ends, at, "right")
        found[start + rows[at + len(needle) <= ends[rows]]] = True

    in_blocks(scan, len(names), _BLOCK)
    return found


@remembered
def _resource_frequency(data: Folksonomy) -> np.ndarray:
    if data.count is None:
        return np.diff(data.resource_starts)
    return np.add.reduceat(data.count, data.resource_starts[:-1])


def _best(frequency: np.ndarray, exact: np.ndarray, top: int | None) -> np.ndarray:
    return largest(np.where(exact, np.inf, frequency), top)
