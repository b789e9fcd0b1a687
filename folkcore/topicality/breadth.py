"""Umbrella tags: those that stand over narrower topics which have little to do with each other."""

import numpy as np
from scipy import sparse

from folkcore.linear import along_rows, reciprocal, with_values
from folkcore.selection import some_rows

CANDIDATES = 300
MOST_RESOURCES = 50_000


def measure_breadth(shares: sparse.csr_array, direction: np.ndarray, topical: np.ndarray) -> np.ndarray:
    """For each tag, the effective number of unrelated topics under it; 0 if narrower topics do not account for it.

    A topical tag is under a tag at least twice as common if that one is a main tag of a good part of its resources,
    and twice as often as elsewhere. `shares` is `root_shares` of resources × tags, `direction` is from `Contexts`.
    """
    shares = some_rows(shares, MOST_RESOURCES)
    usual = along_rows(shares, shares.sum(axis=1) * reciprocal(np.diff(shares.indptr)))
    main = with_values(shares, (shares.data >= 0.7 * usual).astype(np.float32)).copy()
    main.eliminate_zeros()
    uses = np.bincount(main.indices, minlength=main.shape[1])
    common = np.argsort(-uses, kind="stable")[:CANDIDATES]
    narrow = np.flatnonzero(topical & (uses >= 3))
    together, own = (main[:, narrow].T.tocsr() @ main[:, common]).toarray(), uses[narrow, None]
    under = (2 * own <= uses[common]) & (together >= own * np.maximum(0.15, 2 * uses[common] / main.shape[0]))
    weights = together * under
    total = weights.sum(axis=0)
    topics = total**2 * reciprocal(np.square(direction[narrow].T @ weights).sum(axis=0))
    breadth = np.zeros(len(uses), np.float32)
    # Narrower topics account for the tag if its resources have several of them, more where clouds are longer.
    breadth[common] = topics * (total >= uses[common] * max(1.5, 0.2 * main.nnz / main.shape[0]))
    return breadth
