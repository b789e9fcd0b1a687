"""Merges to suggest: tags that are spelled nearly alike and are also used alike."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from folkcore.folksonomy import Folksonomy
from folkcore.progress import Progress, silent

_TAGS, _CONTEXT, _PAIRS = 50_000, 2_000, 3_000
"""So many of the most used tags are compared, so many describe a tag's use, and so many pairs are weighed."""
_LEAST_SIMILARITY = {"punctuation or accents": 0.2, "plural": 0.4, "one letter": 0.6}
"""The less alike two spellings are, the more alike their use must be."""
# A mark between two parts of a tag. One between digits (1.10, 9-5) or at an end (.net, c++) has a meaning.
_JOINT = re.compile(r"(?<=[^\W_])[\s_.'’·-]+(?=[^\W\d_])|(?<=[^\W\d_])[\s_.'’·-]+(?=\d)")
_LATIN_ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")


def suggest_merges(data: Folksonomy, *, progress: Progress = silent) -> pd.DataFrame:
    """Rows of `label` and the more used tag to `replace by`, with the evidence. Those that matter most come first.

    `similarity` is the cosine between the company that the two tags keep, from 0 to 1.
    """
    progress("Comparing spellings", 0.0)
    reach = np.bincount(data.counts.indices, minlength=len(data.tags))
    codes = np.lexsort((-reach, -data.frequency))[:_TAGS]
    found = list(_alike(data.tags[codes].tolist(), data.frequency[codes]))[:_PAIRS]
    minor, major = (codes[np.array([pair[side] for pair in found], dtype=np.int64)] for side in (0, 1))
    differences = [difference for _, _, difference in found]
    progress("Comparing their use", 0.4)
    similarity = _similarity(data, minor, major, reach)
    table = pd.DataFrame(
        {
            "label": data.tags[minor],
            "replace by": data.tags[major],
            "uses": data.frequency[minor],
            "uses of replacement": data.frequency[major],
            "difference": pd.array(differences, dtype="str"),
            "similarity": similarity,
        }
    )
    return table[similarity >= [_LEAST_SIMILARITY[difference] for difference in differences]].reset_index(drop=True)


def _alike(tags: list[str], uses: np.ndarray) -> Iterator[tuple[int, int, str]]:
    """Each tag that looks like an earlier, more used one: both positions, and how they differ."""
    spellings: dict[str, int] = {}
    slips: dict[str, int] = {}
    for at, tag in enumerate(tags):
        plain = _JOINT.sub("", _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", tag)))
        forms = [spellings[form] for form in _other_numbers(plain) if form in spellings]
        slipped = [slips.get(plain), *(spellings.get(form) for form in _slips(plain))]
        slipped = [other for other in slipped if other is not None and uses[other] >= 20 * uses[at]]
        if plain in spellings:
            yield at, spellings[plain], "punctuation or accents"
        elif forms:
            yield at, min(forms), "plural"
        elif slipped:
            yield at, min(other for other in slipped if other is not None), "one letter"
        if spellings.setdefault(plain, at) == at and uses[at] >= 20:
            for form in _slips(plain):
                slips.setdefault(form, at)


def _other_numbers(word: str) -> list[str]:
    """What the plural or the singular would be, where a final s makes one."""
    forms = [word + "s"] if len(word) > 2 and word[-1].isalpha() else []
    forms += [word[:-1]] if len(word) > 3 and word[-1] == "s" and word[-2].isalpha() else []
    forms += [word[:-1] + "ies"] if word.endswith("y") else [word[:-3] + "y"] if word.endswith("ies") else []
    return forms if len(word) > 2 else []


def _slips(word: str) -> list[str]:
    """A long word with an inner letter missing, or two swapped. A wrong letter is no slip: `ireland`, `iceland`."""
    if not 7 <= len(word) <= 30 or not word.isalpha():
        return []
    inner = range(2, len(word) - 1)
    return [word[:at] + word[at + 1 :] for at in inner] + [
        word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in inner
    ]


def _similarity(data: Folksonomy, minor: np.ndarray, major: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """The cosine, for each pair, between the other tags that are more common on their resources than elsewhere."""
    context = np.argsort(-reach, kind="stable")[:_CONTEXT]
    counts = data.counts
    present = sparse.csr_array((np.ones(counts.nnz, np.float32), counts.indices, counts.indptr), shape=counts.shape)
    company = present[:, context]
    company.data /= np.repeat(np.diff(company.indptr), np.diff(company.indptr))  # Each resource has one vote.
    tags, position = np.unique(np.concatenate([minor, major]), return_inverse=True)
    seen = (present[:, tags].T.tocsr() @ company).toarray()
    usual = company.sum(axis=0) / company.sum()
    excess = np.sqrt(np.maximum(seen / np.maximum(seen.sum(axis=1, keepdims=True), 1e-9) - usual, 0))
    others = (context != minor[:, None]) & (context != major[:, None])
    one, other = excess[position[: len(minor)]] * others, excess[position[len(minor) :]] * others
    return (one * other).sum(axis=1) / np.maximum(np.linalg.norm(one, axis=1) * np.linalg.norm(other, axis=1), 1e-9)
