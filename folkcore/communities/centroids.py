"""Resources against the mean clouds of groups, always with the resource itself left out of the mean."""

import numpy as np
from scipy import sparse

from folkcore.folksonomy import Folksonomy
from folkcore.linear import along_rows, reciprocal, root_shares, times, with_values
from folkcore.parallel import in_blocks, kernel
from folkcore.topicality.score import TagScores


def tag_weights(counts: sparse.csr_array, scores: TagScores) -> np.ndarray:
    """Rarity × √topicality. An unscored tag counts as even odds, and a tag on a single resource links nothing."""
    return rarity(counts) * np.sqrt(np.nan_to_num(scores.topicality, nan=0.5))


def rarity(matrix: sparse.csr_array) -> np.ndarray:
    """For each column, the log of how rare it is among the rows; 0 if it is in a single one."""
    uses = np.bincount(matrix.indices, minlength=matrix.shape[1])
    return ((uses >= 2) * np.log((1 + matrix.shape[0]) / np.maximum(uses, 1))).astype(np.float32)


def audiences(data: Folksonomy) -> sparse.csr_array:
    """Resources × users: who tagged what, with prolific users counting for less, and each row at length 1."""
    if data.user is None:
        return sparse.csr_array((len(data.resources), 0), dtype=np.float32)
    users, starts = data.user[data.post_starts[:-1]], np.searchsorted(data.post_starts, data.resource_starts)
    posts = sparse.csr_array((np.ones(len(users), np.float32), users, starts.astype(np.int32)))
    return unit_clouds(with_values(posts, rarity(posts)[users]))


def weighted_clouds(counts: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    """Root shares × tag weights, without the tags of no weight."""
    roots = root_shares(counts)
    clouds = with_values(roots, roots.data * weights[roots.indices]).copy()
    clouds.eliminate_zeros()
    return clouds


def unit_clouds(clouds: sparse.csr_array) -> sparse.csr_array:
    return with_values(clouds, clouds.data * along_rows(clouds, reciprocal(np.sqrt(squared_lengths(clouds)))))


def without_unused(matrix: sparse.csr_array) -> sparse.csr_array:
    """Without its empty columns, each of which would cost a row in every dense table of means."""
    return matrix[:, np.bincount(matrix.indices, minlength=matrix.shape[1]) > 0]


def squared_lengths(clouds: sparse.csr_array) -> np.ndarray:
    return with_values(clouds, np.square(clouds.data)).sum(axis=1)


@kernel
def _cosines(products: np.ndarray, sizes: np.ndarray, own: np.ndarray, membership: np.ndarray) -> np.ndarray:
    """From each cloud's products with the groups' sums, their squared lengths, and its own squared length."""
    for row in range(len(products)):
        for group in range(len(sizes)):
            product, part = products[row, group], membership[row, group] * own[row]
            rest = sizes[group] - membership[row, group] * (product + product - part)
            # Below the cut-off is what rounding leaves of a cloud that shares nothing with the rest of its group.
            products[row, group] = (product - part > 1e-5) * (product - part) / np.sqrt(max(rest, np.float32(1e-3)))
    return products


@kernel
def _add_up(indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, labels: np.ndarray, sums: np.ndarray) -> None:
    """Add each cloud to its group's column of `sums`."""
    for row, label in enumerate(labels):
        if label >= 0:
            for at in range(indptr[row], indptr[row + 1]):
                sums[indices[at], label] += data[at]


def rank_groups(units: sparse.csr_array, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each cloud: its nearest group, its cosine with its own, and the nearest but its own. −1 is no group."""
    sums = np.zeros((units.shape[1], k), np.float32)
    _add_up(units.indptr, units.indices, units.data, labels.astype(np.int64), sums)
    sizes, own = np.einsum("ij,ij->j", sums, sums), squared_lengths(units)

    def block(start: int, stop: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        member = (labels[start:stop, None] == np.arange(k)).astype(np.float32)
        cosines = _cosines(units[start:stop] @ sums, sizes, own[start:stop], member)
        return _nearest(cosines), (cosines * member).sum(axis=1), _nearest(cosines * (1 - member))

    nearest, strength, runner_up = map(np.concatenate, zip(*in_blocks(block, len(labels), 4096), strict=True))
    return nearest, np.minimum(strength, 1), runner_up


def _nearest(cosines: np.ndarray) -> np.ndarray:
    best = cosines.argmax(axis=1)
    return np.where(cosines[np.arange(len(best)), best] > 0, best, -1)


def refine(units: sparse.csr_array, by_tag: sparse.csr_array, labels: np.ndarray, *, passes: int) -> np.ndarray:
    """Let clouds move to nearer groups. Doubtful ones count in part towards each, so they drag no mean astray.

    `by_tag` is the transpose of `units`. Labels of −1 start in no group. No group is left empty.
    """
    k, own = labels.max() + 1, squared_lengths(units)
    membership = (labels[:, None] == np.arange(k)).astype(np.float32)
    for _ in range(passes):
        sums = times(by_tag, membership)
        cosines = _cosines(times(units, sums), np.einsum("ij,ij->j", sums, sums), own, membership)
        best, moved = cosines.max(axis=1), _nearest(cosines)
        lost = np.flatnonzero(np.bincount(moved + 1, minlength=k + 1)[1:] == 0)
        while len(lost):
            moved = np.where(np.isin(labels, lost), labels, moved)
            lost = np.flatnonzero(np.bincount(moved + 1, minlength=k + 1)[1:] == 0)
        labels = moved
        # The more rivals there are, the sharper the weights must be for the best one to keep its share.
        membership = np.exp(np.float32(1.5 + 2.2 * np.log(k)) * (cosines * reciprocal(best)[:, None] - 1))
        membership *= ((best > 0) / membership.sum(axis=1))[:, None]
    return labels
