"""The default method: the spectrum of cloud overlap proposes many small groups, and the clouds settle the rest."""

import numpy as np
from scipy import sparse

from folkcore.communities.centroids import rank_groups, refine, unit_clouds
from folkcore.communities.clouds import links
from folkcore.communities.kmeans import cluster_directions
from folkcore.communities.merging import Likeness, least_gain, merge_groups
from folkcore.communities.partition import Partition, Spectrum, best_matches
from folkcore.linear import leading_eigenpairs, reciprocal, times
from folkcore.parallel import in_blocks
from folkcore.progress import Progress
from folkcore.selection import draw

GAMMA = 0.35
LANDMARKS = 3_000
"""The dense overlap matrix is of this many resources."""
WORKING_SET = 60_000
"""Groups are formed and merged on this many, and the rest then join the nearest."""
MOST_GROUPS = 128
RESAMPLES = 4
AUDIENCE = 0.7
"""How much who tagged a resource counts beside its tags, when borders are settled."""


class _Sample:
    """Some clouds, and the overlap matrix of the landmarks among them."""

    def __init__(self, units: sparse.csr_array, landmarks: np.ndarray, matrix: np.ndarray, groups: int) -> None:
        self.units, self.by_tag, self.landmarks = units, units.T.tocsr(), landmarks
        # Adding the mean to every degree keeps the eigenvectors off weakly linked resources (Qin and Rohe 2013).
        degree = matrix.sum(axis=1)
        scale = reciprocal(np.sqrt(degree + degree.mean()))[:, None]
        self.values, self.vectors = leading_eigenpairs(
            lambda vectors: scale * times(matrix, scale * vectors), len(matrix), groups, passes=4
        )

    def split(self, k: int, random: np.random.Generator, *, starts: int, passes: int) -> np.ndarray:
        """k groups: the directions in the first k eigenvectors, extended to all clouds and refined."""
        directions = self.vectors[:, :k] * np.sqrt(np.maximum(self.values[:k], 1e-6))
        labels = np.full(self.units.shape[0], -1)
        labels[self.landmarks] = cluster_directions(directions, k, random, starts=starts)
        return refine(self.units, self.by_tag, labels, passes=passes)

    def cohesion(self, labels: np.ndarray) -> float:
        return float(Likeness.of(self.units, labels, labels.max() + 1).cohesion().sum())


def _small_groups(resources: int, k: int | None) -> int:
    return min(resources, max(min(int(0.9 * resources**0.5), MOST_GROUPS), 3, k + k // 2 if k else 0))


def _joined(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.append(groups, -1)[labels]


def spectral_partition(
    clouds: sparse.csr_array, audiences: sparse.csr_array, *, k: int | None, detail: int, seed: int, progress: Progress
) -> Partition:
    """Partition `weighted_clouds`, of which at least two have a tag, as finely as `detail` times as many would be."""
    random = np.random.default_rng(seed)
    working = draw(np.flatnonzero(np.diff(clouds.indptr)), WORKING_SET, random)
    landmarks = draw(np.arange(len(working)), LANDMARKS, random)
    units = unit_clouds(clouds)

    progress("Measuring the overlap of tag clouds", 0)
    matrix = links(clouds[working[landmarks]], GAMMA)
    progress("Finding groups in its spectrum", 0.15)
    count = _small_groups(len(working), k)
    sample = _Sample(_without_unused(units[working]), landmarks, matrix, count)
    small = sample.split(count, random, starts=1, passes=4)

    progress("Merging groups that are alike", 0.45)
    count = small.max() + 1
    unseen = Likeness.held_out(sample.units, small, count, random)
    groups = merge_groups(Likeness.of(sample.units, small, count), unseen, k=k, gain=least_gain(detail * len(working)))
    has_structure, count = unseen.grouped(groups).shows_structure(len(working)), groups.max() + 1
    spectrum = Spectrum(1 - sample.values, sample.vectors[:, :12], working[landmarks])
    labels = np.full(clouds.shape[0], -1)
    if not has_structure and k is None:
        return Partition(labels + 1, np.zeros(0), spectrum, has_structure)

    # Merging finds small communities that k eigenvectors miss; k eigenvectors draw better borders between a few.
    candidates = [refine(sample.units, sample.by_tag, _joined(small, groups), passes=4)]
    if count <= 12:
        candidates.append(sample.split(count, random, starts=8, passes=4))
    best = max(candidates, key=lambda found: (found.max(), sample.cohesion(found))) if count <= 12 else candidates[0]
    if audiences.nnz:
        both = sparse.hstack([sample.units, AUDIENCE * _without_unused(audiences[working])], format="csr")
        best = refine(both, both.T.tocsr(), best, passes=4)
    labels[working] = best

    progress("Testing each community on resamples", 0.65)
    stability = _stability(sample.units[landmarks], matrix, labels[working[landmarks]], count, seed)
    if len(working) == WORKING_SET:
        progress("Placing all resources", 0.85)
        for _ in range(2):
            labels = rank_groups(units, labels, count)[0]
    return Partition(labels + 1, stability, spectrum, has_structure)


def _without_unused(units: sparse.csr_array) -> sparse.csr_array:
    return units[:, np.bincount(units.indices, minlength=units.shape[1]) > 0]


def _stability(units: sparse.csr_array, matrix: np.ndarray, labels: np.ndarray, k: int, seed: int) -> np.ndarray:
    """How well each community comes back when k are sought anew from half of the landmarks."""
    units = _without_unused(units)

    def resample(number: int, _: int) -> np.ndarray:
        random = np.random.default_rng([seed, number])
        half = draw(np.arange(len(labels)), max(len(labels) // 2, min(len(labels), 2 * k)), random)
        count = min(len(half), k if k <= 12 else 2 * k)
        sample = _Sample(units, half, matrix[half][:, half], count)
        again = sample.split(count, random, starts=3 if count == k else 1, passes=3)
        seen = Likeness.of(units, again, again.max() + 1)
        again = _joined(again, merge_groups(seen, seen, k=k))
        return best_matches(labels, refine(units, sample.by_tag, again, passes=2), k)

    return np.mean(in_blocks(resample, RESAMPLES, 1), axis=0)
