"""Finding tags and resources by a part of their name."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.explore.memo import remembered
from folkcore.explore.ranking import largest
from folkcore.folksonomy import Folksonomy, normalise_tag
from folkcore.parallel import in_blocks

_BLOCK = 1 << 17


def search(data: Folksonomy, text: str, *, top: int | None = 20) -> pd.DataFrame:
    """Tags that contain the text, then resources whose title or id has each of its words, in any letter case.

    Gives `kind` (tag or resource), `name`, `title` and `frequency`: up to `top` of each kind, an exact match first
    and then the most used.
    """
    tags = matching_tags(data, text) if text.strip() else np.empty(0, dtype=np.intp)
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
    return _containing(data.tags, [normalise_tag(text)])


@remembered
def _matching_resources(data: Folksonomy, text: str) -> tuple[np.ndarray, np.ndarray]:
    if not text:
        return np.empty(0, dtype=np.intp), np.empty(0, dtype=bool)
    words = sorted(set(text.split()), key=len, reverse=True)
    found = np.zeros(len(data.resources), dtype=bool)
    for names in (data.titles, data.resources):
        found[_containing(names, words)] = True
    codes = np.flatnonzero(found)
    short = codes[(data.titles.str.len()[codes] == len(text)) | (data.resources.str.len()[codes] == len(text))]
    exact = short[(data.titles[short].str.lower() == text.lower()) | (data.resources[short] == text)]
    return codes, np.isin(codes, exact)


def _containing(names: pd.Index, words: list[str]) -> np.ndarray:
    column = pa.array(names)

    def scan(start: int, stop: int) -> np.ndarray:
        block, found = column[start:stop], np.arange(start, stop)
        for word in words:
            hits = pc.match_substring_regex(block, re.escape(word), ignore_case=True)
            block, found = block.filter(hits), found[np.asarray(hits)]
        return found

    return np.concatenate(in_blocks(scan, len(names), _BLOCK))


@remembered
def _resource_frequency(data: Folksonomy) -> np.ndarray:
    if data.count is None:
        return np.diff(data.resource_starts)
    return np.add.reduceat(data.count, data.resource_starts[:-1])


def _best(frequency: np.ndarray, exact: np.ndarray, top: int | None) -> np.ndarray:
    return largest(np.where(exact, np.inf, frequency), top)
