"""NTDS, steps 1 and 2: a word space over posts, and each tag's nearest neighbours in it."""

import numpy as np
from scipy import sparse

from folkcore.folksonomy import Folksonomy
from folkcore.linear import along_rows, leading_eigenpairs, reciprocal, root_shares, times, unit_rows, with_values
from folkcore.parallel import in_blocks
from folkcore.selection import largest_in_rows


def word_vectors(data: Folksonomy, vocabulary: np.ndarray, core: int, dimensions: int, *, raw: bool) -> np.ndarray:
    """A unit vector for each tag of the vocabulary, from its co-occurrences with the first `core` of them.

    `raw` is the paper's way: plain counts. Otherwise each post weighs the same, and counts become positive
    pointwise mutual information, which keeps the most common tags from taking over every axis.
    """
    if data.user is None:
        posts = data.counts
    else:
        shape = (len(data.post_starts) - 1, len(data.tags))
        posts = sparse.csr_array((np.ones(len(data.tag), np.float32), data.tag, data.post_starts), shape=shape)
    posts = posts[:, vocabulary]
    posts = with_values(posts, np.ones(posts.nnz, np.float32)) if raw else root_shares(posts)
    together = _cooccurrences(posts, core)
    if not raw:
        together = _positive_pmi(together, core)
    square = together[:core]
    values, axes = leading_eigenpairs(lambda vectors: times(square, vectors), core, dimensions, passes=2)
    # `together @ axes` is U·Σ of the truncated SVD. For PMI, U·√Σ is the better space (Levy et al. 2015).
    return unit_rows(times(together, axes if raw else axes * reciprocal(np.sqrt(np.abs(values)))))


def _cooccurrences(posts: sparse.csr_array, core: int) -> sparse.csr_array:
    by_tag, contexts = posts.T.tocsr(), posts if core == posts.shape[1] else posts[:, :core]
    blocks = in_blocks(lambda start, stop: by_tag[start:stop] @ contexts, by_tag.shape[0], max(256, core // 32))
    together = sparse.vstack(blocks, format="csr")
    together.data[together.indices == along_rows(together, np.arange(together.shape[0], dtype=np.int32))] = 0
    together.eliminate_zeros()
    return together


def _positive_pmi(together: sparse.csr_array, core: int) -> sparse.csr_array:
    totals = together.sum(axis=1)
    expected = along_rows(together, totals) * (totals[:core] / max(totals[:core].sum(), 1e-30))[together.indices]
    pmi = with_values(together, np.log(np.maximum(together.data * reciprocal(expected), 1)))
    pmi.eliminate_zeros()
    return pmi


def nearest_neighbours(vectors: np.ndarray, core: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    """For each vector, its `count` nearest among the first `core`, in no order, and the cosines, floored at 0."""
    neighbours = np.empty((len(vectors), count), np.int32)
    weights = np.empty((len(vectors), count), np.float32)

    def block(start: int, stop: int) -> None:
        cosines = vectors[start:stop] @ vectors[:core].T
        np.fill_diagonal(cosines[:, start:], -2)
        neighbours[start:stop], weights[start:stop] = largest_in_rows(cosines, count)

    in_blocks(block, len(vectors), 512 if core <= 10_000 else 256)
    return neighbours, np.clip(weights, 0, 1)
