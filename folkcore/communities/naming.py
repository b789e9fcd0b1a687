"""The tags that describe each community: its two clouds and its name."""

import re

import numpy as np
import pandas as pd
from scipy import sparse

from folkcore.topicality.score import NON_TOPICAL, TagScores

MOST_CLOUD_TAGS = 100
NAME_TAGS, NAME_LENGTH = 3, 40


def frequent_tags(counts: sparse.csr_array) -> np.ndarray:
    """For each community, the codes of its most frequent tags, best first, padded with −1."""
    return _best(counts, counts.data)


def distinctive_tags(centroids: sparse.csr_array, sizes: np.ndarray, scores: TagScores) -> np.ndarray:
    """The same by weight in the community × log of how much more that is than elsewhere, without non-topical tags."""
    mean = centroids.data / np.repeat(sizes, np.diff(centroids.indptr))
    overall = centroids.sum(axis=0)[centroids.indices] / max(sizes.sum(), 1)
    # Squared, the score keeps doubtful tags behind clear ones. The 1.01 leaves a lone community its cloud.
    sure = np.nan_to_num(scores.topicality[centroids.indices], nan=0.3) ** 2
    merit = mean * np.log(1.01 * mean / overall) * sure
    best = _best(centroids, merit * (scores.classes[centroids.indices] != NON_TOPICAL))
    return np.where(best[:, :1] >= 0, best, _best(centroids, merit))


def _best(matrix: sparse.csr_array, merit: np.ndarray) -> np.ndarray:
    best = np.full((matrix.shape[0], MOST_CLOUD_TAGS), -1, np.int32)
    for row, (start, stop) in enumerate(zip(matrix.indptr[:-1], matrix.indptr[1:], strict=True)):
        order = np.argsort(-merit[start:stop], kind="stable")[:MOST_CLOUD_TAGS]
        order = order[merit[start:stop][order] > 0]
        best[row, : len(order)] = matrix.indices[start:stop][order]
    return best


def name_communities(distinctive: np.ndarray, tags: pd.Index) -> list[str]:
    """Up to three of each community's first tags, none a respelling of another. No two names are the same."""
    names: list[str] = []
    for number, codes in enumerate(distinctive, start=1):
        words: list[str] = []
        for tag in tags[codes[:12][codes[:12] >= 0]]:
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
    return short == long or few <= many or (len(short) >= 4 and long.startswith(stem) and len(long) <= len(short) + 4)
