"""Groups of clouds: the spectrum of their overlap proposes many small ones, which are refined and merged."""

import numpy as np
from scipy import sparse

from folkcore.communities.centroids import refine, unit_clouds, without_unused
from folkcore.communities.clouds import links
from folkcore.communities.kmeans import cluster_directions
from folkcore.communities.merging import Likeness, merge_groups, unrelated
from folkcore.linear import cross_counts, leading_eigenpairs, reciprocal, times
from folkcore.parallel import in_blocks
from folkcore.selection import draw

GAMMA = 0.35
LANDMARKS = 3_000
"""The dense overlap matrix is of this many resources."""
MOST_GROUPS = 128
FEW = 12
"""Up to this many communities, as many eigenvectors find them well."""


class Embedding:
    """Unit clouds, and the leading eigenvectors of the overlap matrix of the landmarks among them."""

    def __init__(self, units: sparse.csr_array, landmarks: np.ndarray, matrix: np.ndarray, count: int) -> None:
        self.units, self.by_tag, self.landmarks, self.matrix = units, units.T.tocsr(), landmarks, matrix
        # Adding the mean to every degree keeps the eigenvectors off weakly linked resources (Qin and Rohe 2013).
        degree = matrix.sum(axis=1)
        scale = reciprocal(np.sqrt(degree + degree.mean()))[:, None]
        self.values, self.vectors = leading_eigenpairs(
            lambda vectors: scale * times(matrix, scale * vectors), len(matrix), count, passes=4
        )

    def split(self, k: int, random: np.random.Generator, *, starts: int = 1, passes: int, spare: int = 0) -> np.ndarray:
        """k groups: the directions in the first k + `spare` eigenvectors, extended to all clouds and refined."""
        directions = self.vectors[:, : k + spare] * np.sqrt(np.maximum(self.values[: k + spare], 1e-6))
        labels = np.full(self.units.shape[0], -1)
        labels[self.landmarks] = cluster_directions(directions, k, random, starts=starts)
        return refine(self.units, self.by_tag, labels, passes=passes)

    def join(self, labels: np.ndarray, groups: np.ndarray, *, passes: int) -> np.ndarray:
        """The labels after each has been replaced by its entry in `groups`, refined."""
        return refine(self.units, self.by_tag, np.append(groups, -1)[labels], passes=passes)

    def likeness(self, labels: np.ndarray) -> Likeness:
        return Likeness.of(self.units, labels, labels.max() + 1)


class Grouping:
    """The small groups of some weighted clouds, and how they merge. `k` and `gain` are as in `merge_groups`."""

    def __init__(self, clouds: sparse.csr_array, k: int | None, gain: float, random: np.random.Generator) -> None:
        size = clouds.shape[0]
        landmarks = draw(np.arange(size), LANDMARKS, random)
        count = min(size, max(min(int(0.9 * size**0.5), MOST_GROUPS), 3, k + k // 2 if k else 0))
        units = without_unused(unit_clouds(clouds))
        self.embedding = Embedding(units, landmarks, links(clouds[landmarks], GAMMA), count)
        self.small = self.embedding.split(count, random, passes=4)
        unseen = Likeness.held_out(units, self.small, self.small.max() + 1, random)
        seen = self.embedding.likeness(self.small)
        self.groups = merge_groups(seen, unseen, k=k, gain=gain)
        self._unrelated = unrelated(seen.grouped(self.groups), unseen.grouped(self.groups), gain)
        self.count = int(self.groups.max()) + 1
        self.modularity = unseen.grouped(self.groups).modularity()

    def labels(self, random: np.random.Generator) -> np.ndarray:
        """The merged group of each cloud, from 0, or −1 for one that has nothing in common with any."""
        merged = self.embedding.join(self.small, self.groups, passes=4)
        if self.count > FEW:
            return merged
        # Merging finds small communities that k eigenvectors miss; k eigenvectors draw better borders between a few.
        spares = [0, 1, 2, self.count] * (3 if len(merged) <= LANDMARKS else 1)
        randoms = random.spawn(len(spares))
        direct = in_blocks(
            lambda at, _: self.embedding.split(self.count, randoms[at], passes=8, spare=spares[at]), len(spares), 1
        )
        rivals = [merged, *(labels for labels in direct if not self._mixes_unrelated(merged, labels))]
        return max(rivals, key=lambda labels: (labels.max(), self.embedding.likeness(labels).cohesion().sum()))

    def _mixes_unrelated(self, merged: np.ndarray, labels: np.ndarray) -> bool:
        """Cohesion alone would gladly split a large topic, and pay for it by lumping two small ones together."""
        homes = cross_counts(merged, labels, (self.count, self.count)).argmax(axis=1)
        return bool(np.triu(self._unrelated & (homes[:, None] == homes), 1).any())
