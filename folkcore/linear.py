"""The linear algebra that both analyses share, in single precision and over blocks of rows."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from folkcore.parallel import in_blocks, kernel


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1 / values, and 0 where a value is not positive."""
    return np.divide(1, values, out=np.zeros(values.shape, np.result_type(values, np.float32)), where=values > 0)


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1. A row of zeros stays as it is."""
    return vectors * reciprocal(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]


def with_values(matrix: sparse.csr_array, values: np.ndarray) -> sparse.csr_array:
    """A matrix with the same pattern and these values."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def along_rows(matrix: sparse.csr_array, per_row: np.ndarray) -> np.ndarray:
    """A value for each row, repeated for each of the row's entries."""
    return np.repeat(per_row, np.diff(matrix.indptr))


def row_values(matrix: sparse.csr_array, row: int, columns: np.ndarray) -> np.ndarray:
    """Some entries of one row whose columns are sorted, by binary search. All of them must be stored."""
    span = slice(*matrix.indptr[row : row + 2])
    return matrix.data[span][np.searchsorted(matrix.indices[span], columns)]


def indicator(labels: np.ndarray, groups: int) -> sparse.csr_array:
    """Groups × items, with 1 where the item has the group's label. An item labelled −1 is in none."""
    labelled = labels >= 0
    starts = np.append(0, np.cumsum(labelled)).astype(np.int32)
    ones, rows = np.ones(starts[-1], np.float32), labels[labelled].astype(np.int32)
    return sparse.csc_array((ones, rows, starts), shape=(groups, len(labels))).tocsr()


def cross_counts(first: np.ndarray, second: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """How many items have each pair of labels. An item labelled −1 on either side is left out."""
    return (indicator(first, shape[0]) @ indicator(second, shape[1]).T).toarray()


def root_shares(counts: sparse.csr_array) -> sparse.csr_array:
    """The square root of each count's share of its row: every row has length 1, whatever its popularity."""
    shares = counts.data.astype(np.float32) * along_rows(counts, reciprocal(counts.sum(axis=1)).astype(np.float32))
    return with_values(counts, np.sqrt(shares, out=shares))


def shuffled(matrix: sparse.csr_array, *, seed: int) -> sparse.csr_array:
    """The same entries in each column, dealt to rows at random, with as many to each row as it had."""
    rows = np.random.default_rng(seed).permutation(along_rows(matrix, np.arange(matrix.shape[0], dtype=np.int32)))
    return sparse.csr_array((matrix.data, (rows, matrix.indices)), shape=matrix.shape)


@kernel
def _sparse_times(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, right: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        total, start, stop = out[row], indptr[row], indptr[row + 1]
        fours = stop - (stop - start) % 4
        for at in range(start, fours, 4):  # Four entries to each load and store of the total: a third quicker.
            a, b, c, d = right[indices[at]], right[indices[at + 1]], right[indices[at + 2]], right[indices[at + 3]]
            p, q, r, s = data[at], data[at + 1], data[at + 2], data[at + 3]
            for column in range(len(total)):
                total[column] += p * a[column] + q * b[column] + r * c[column] + s * d[column]
        for at in range(fours, stop):
            a, p = right[indices[at]], data[at]
            for column in range(len(total)):
                total[column] += p * a[column]


def times(left: sparse.csr_array | np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right` on all cores."""
    right = np.ascontiguousarray(right, dtype=np.float32)
    out = np.zeros((left.shape[0], right.shape[1]), np.float32)

    def block(start: int, stop: int) -> None:
        if isinstance(left, np.ndarray):
            np.matmul(left[start:stop], right, out=out[start:stop])
        else:
            _sparse_times(left.indptr[start : stop + 1], left.indices, left.data, right, out[start:stop])

    in_blocks(block, len(out), max(512, len(out) // 64))
    return out


def leading_eigenpairs(
    multiply: Callable[[np.ndarray], np.ndarray], size: int, count: int, *, passes: int, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The `count` eigenpairs of largest magnitude of a symmetric operator, in descending order of eigenvalue.

    This is randomised subspace iteration (Halko et al. 2011). Unlike ARPACK it multiplies whole blocks, which fills
    the cores, and it cannot fail to converge on the repeated eigenvalues of a disconnected graph.
    """
    width = min(size, (count + 23) // 16 * 16)  # At least 8 to spare, and whole vector registers.
    image = multiply(np.random.default_rng(seed).standard_normal((size, width), dtype=np.float32))
    for _ in range(passes):
        basis = _orthonormal(image)
        image = multiply(basis)
    values, rotation = np.linalg.eigh(_gram(basis, image))
    chosen = np.sort(np.argsort(-np.abs(values), kind="stable")[:count])[::-1]
    return values[chosen].astype(np.float32), fix_signs(times(basis, rotation[:, chosen]))


def fix_signs(vectors: np.ndarray) -> np.ndarray:
    """An eigenvector's sign is arbitrary. Make the entry of largest magnitude in each column positive."""
    return vectors * np.where(vectors.max(axis=0) >= -vectors.min(axis=0), 1, -1).astype(vectors.dtype)


def _gram(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    def block(start: int, stop: int) -> np.ndarray:
        rows = left[start:stop].astype(np.float64)
        return rows.T @ (rows if right is left else right[start:stop].astype(np.float64))

    return np.sum(in_blocks(block, len(left), max(1024, len(left) // 16)), axis=0)


def _orthonormal(vectors: np.ndarray) -> np.ndarray:
    """Cholesky QR, several times quicker than Householder's. The ridge lets columns beyond the rank fade to 0."""
    gram = _gram(vectors, vectors)
    gram[np.diag_indices_from(gram)] += 1e-12 * gram.diagonal().max() + 1e-30
    return times(vectors, np.linalg.inv(np.linalg.cholesky(gram)).T)
