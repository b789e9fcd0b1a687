"""The overlap of two tag clouds: Eq. 1 of Cattuto et al. (2008).

    x[r, t] = f[r, t] / Σ_r f[r, t]          w(a, b) = Σ_t min(x[a, t], x[b, t]) / Σ_t max(x[a, t], x[b, t])

With a = {design 3, css 1, blog 1}, b = {design 1, css 2} and c = {politics 4, blog 2}, w(a, b) is 1/3.
"""

import numpy as np
from scipy import sparse

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.linear import with_values
from folkcore.parallel import in_blocks, kernel

MOST_DENSE = 15_000
"""No matrix of resources × resources is larger than this on a side."""


def tag_shares(counts: sparse.csr_array) -> sparse.csr_array:
    """x: each count as a share of all uses of its tag."""
    return with_values(counts, counts.data / counts.sum(axis=0)[counts.indices])


class CloudIndex:
    """Clouds listed by tag, so that Σ min visits only the pairs that share one. Σ max is Σ a + Σ b − Σ min."""

    def __init__(self, clouds: sparse.csr_array) -> None:
        self.by_tag = clouds.T.tocsr()
        self.totals = clouds.sum(axis=1)
        # A tag on many clouds is quicker as a dense row, where the processor compares eight weights at a time.
        common = np.flatnonzero(np.diff(self.by_tag.indptr) > clouds.shape[0] / 10)
        self.dense = self.by_tag[common].toarray()
        self.dense_row = np.full(clouds.shape[1], -1, np.int32)
        self.dense_row[common] = np.arange(len(common))

    def overlap(self, clouds: sparse.csr_array, *, gamma: float = 1) -> np.ndarray:
        """w^γ (Eq. 2) of each of these clouds with each indexed one."""
        out = np.zeros((clouds.shape[0], len(self.totals)), self.totals.dtype)
        index = (self.by_tag.indptr, self.by_tag.indices, self.by_tag.data, self.dense_row, self.dense, self.totals)

        def block(start: int, stop: int) -> None:
            rows = out[start:stop]
            _overlap(clouds.indptr[start : stop + 1], clouds.indices, clouds.data, *index, rows)
            if gamma != 1:
                linked = rows > 0
                np.maximum(rows, 1e-37, out=rows)  # exp and log are vectorised, but not at 0, and power is not at all.
                np.log(rows, out=rows)
                rows *= gamma
                np.exp(rows, out=rows)
                rows *= linked

        in_blocks(block, len(out), 128)
        return out


@kernel
def _overlap(
    indptr: np.ndarray,
    tags: np.ndarray,
    weights: np.ndarray,
    tag_starts: np.ndarray,
    others: np.ndarray,
    other_weights: np.ndarray,
    dense_row: np.ndarray,
    dense: np.ndarray,
    totals: np.ndarray,
    out: np.ndarray,
) -> None:
    for row in range(len(out)):
        shared, total = out[row], weights[indptr[row] : indptr[row + 1]].sum()
        for entry in range(indptr[row], indptr[row + 1]):
            tag, weight = tags[entry], weights[entry]
            if dense_row[tag] >= 0:
                line = dense[dense_row[tag]]
                for other in range(len(shared)):
                    shared[other] += min(weight, line[other])
            else:
                for at in range(tag_starts[tag], tag_starts[tag + 1]):
                    shared[others[at]] += min(weight, other_weights[at])
        for other in range(len(shared)):
            if shared[other] > 0:
                shared[other] /= max(total + totals[other] - shared[other], shared[other])


def links(clouds: sparse.csr_array, gamma: float) -> np.ndarray:
    """W of Eq. 3: the clouds' overlap to the power γ, without the diagonal."""
    matrix = CloudIndex(clouds).overlap(clouds, gamma=gamma)
    np.fill_diagonal(matrix, 0)
    return matrix


def overlap(data: Folksonomy, resources: np.ndarray | None = None) -> np.ndarray:
    """Eq. 1 between all resources, or between those with these codes, which are then the resources under study."""
    counts = data.counts if resources is None else data.counts[resources]
    if counts.shape[0] > MOST_DENSE:
        raise FolklensError(
            f"A matrix of {counts.shape[0]:,} resources on a side is too large. Choose at most {MOST_DENSE:,}."
        )
    clouds = tag_shares(counts)
    return CloudIndex(clouds).overlap(clouds)
