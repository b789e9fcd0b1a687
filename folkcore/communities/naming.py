"""The tags that describe each community: its two clouds and its name."""

import re
from difflib import SequenceMatcher

import numpy as np
import pandas as pd
from scipy import sparse

from folkcore.linear import along_rows, row_values
from folkcore.topicality.score import NON_TOPICAL, TagScores

MOST_CLOUD_TAGS = 100
NAME_TAGS, NAME_LENGTH = 3, 40


def frequent_tags(counts: sparse.csr_array) -> np.ndarray:
    """For each community, the codes of its most frequent tags, best first, padded with −1."""
    return _best(counts, counts.data)


def distinctive_tags(
    shares: sparse.csr_array, uses: sparse.csr_array, sizes: np.ndarray, scores: TagScores
) -> np.ndarray:
    """The same for the tags that set a community apart, of which none is non-topical or private unless all are.

    `shares` sums each tag's root share over the members, and `uses` counts the members that have it.
    """
    members = along_rows(shares, sizes)
    mean, overall = shares.data / members, shares.sum(axis=0)[shares.indices] / max(sizes.sum(), 1)
    # The 1.01 leaves a lone community its cloud. Coverage puts a genre before a single author's shelf.
    merit = mean * np.log(1.01 * mean / overall) * (uses.data / members) ** 0.25
    merit *= np.nan_to_num(scores.topicality[shares.indices], nan=0.3) ** 3
    best = _best(shares, merit * ((scores.classes[shares.indices] != NON_TOPICAL) & ~scores.private[shares.indices]))
    return np.where(best[:, :1] >= 0, best, _best(shares, merit))


def _best(matrix: sparse.csr_array, merit: np.ndarray) -> np.ndarray:
    best = np.full((matrix.shape[0], MOST_CLOUD_TAGS), -1, np.int32)
    for row, (start, stop) in enumerate(zip(matrix.indptr[:-1], matrix.indptr[1:], strict=True)):
        order = np.argsort(-merit[start:stop], kind="stable")[:MOST_CLOUD_TAGS]
        order = order[merit[start:stop][order] > 0]
        best[row, : len(order)] = matrix.indices[start:stop][order]
    return best


def naming_tags(distinctive: np.ndarray, uses: sparse.csr_array, sizes: np.ndarray, scores: TagScores) -> np.ndarray:
    """Each community's first distinctive tags, in the order in which its name should take them.

    A doubtful tag that mostly lives elsewhere is left out. The first tag is one that many of the members have, and
    the others reach at least a fifth as many, so that no niche inside the community passes for the whole.
    """
    candidates, everywhere = distinctive[:, :12].copy(), uses.sum(axis=0)
    for row, codes in enumerate(candidates):
        codes = codes[codes >= 0]
        here = row_values(uses, row, codes)
        fit = (scores.topicality[codes] >= 0.7) | (here >= everywhere[codes] / 5)
        leads = np.arange(len(codes)) == np.argmax(np.append(fit & (here >= sizes[row] / 4), True))
        fit &= here >= here[leads & fit].max(initial=0) / 5
        order = np.lexsort((~leads, ~fit))[: max(fit.sum(), 1)]
        candidates[row] = -1
        candidates[row, : len(order)] = codes[order]
    return candidates


def name_communities(candidates: np.ndarray, tags: pd.Index) -> list[str]:
    """Up to three of each community's first tags, none a respelling of another. No two names are the same."""
    names: list[str] = []
    for number, codes in enumerate(candidates, start=1):
        words: list[str] = []
        for tag in tags[codes[codes >= 0]]:
            full = len(words) >= NAME_TAGS or len(", ".join([*words, tag])) > NAME_LENGTH
            if words and full and ", ".join(words) not in names:
                break
            if not any(_respelling(tag, word) for word in words):
                words.append(tag)
        name = ", ".join(words)
        names.append(name if name and name not in names else f"{name} ({number})".strip())
    return names


def _respelling(one: str, other: str) -> bool:
    """`hip-hop` and `hip hop`, `vampire` and `vampires`, `metal` and `heavy metal`, `fantasy-ya` and `ya-fantasy`."""
    (short, few), (long, many) = sorted(
        (("".join(parts), set(parts)) for parts in (re.split(r"[\s_./'-]+", tag) for tag in (one, other))),
        key=lambda pair: len(pair[0]),
    )
    stem = short[: max(4, len(short) - 2)]
    inflected = len(short) >= 4 and long.startswith(stem) and len(long) <= len(short) + 4
    return few <= many or inflected or SequenceMatcher(None, short, long).ratio() > 0.9
