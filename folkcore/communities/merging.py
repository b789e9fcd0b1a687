"""From many small groups to communities: merge those that other tags cannot tell apart, or that gain too little.

Any clustering finds groups, even in noise, and they look distinct on the tags that made them. So the vocabulary is
cut in two at random: one half assigns each resource to a group, and the other says how alike the groups then are.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from folkcore.communities.centroids import rank_groups, squared_lengths, unit_clouds
from folkcore.linear import indicator, reciprocal

SAME = 0.75
"""Groups whose held-out cosine is above this always merge."""
UNRELATED, DISTINCT = 0.15, 0.5
"""Groups whose cosine is below the first, and whose held-out cosine is below the second, are unrelated.

They stay apart for a third of the gain that related groups must bring.
"""


@dataclass(frozen=True)
class Likeness:
    """Groups × groups: the sum of cosines over pairs of different resources, and the number of such pairs."""

    total: np.ndarray
    pairs: np.ndarray

    @classmethod
    def of(cls, units: sparse.csr_array, labels: np.ndarray, k: int) -> "Likeness":
        own = squared_lengths(units)
        members = indicator(np.where(own > 0, labels, -1), k)
        sums, sizes = members @ units, members.sum(axis=1).astype(np.float64)
        dense = sums.toarray()
        total = (dense @ dense.T).astype(np.float64) - np.diag(members @ own)
        return cls(np.maximum(total, 0), np.outer(sizes, sizes) - np.diag(sizes))

    @classmethod
    def held_out(cls, units: sparse.csr_array, labels: np.ndarray, k: int, random: np.random.Generator) -> "Likeness":
        parts = []
        for _ in range(2 if units.nnz < 200_000 else 1):
            half = random.random(units.shape[1]) < 0.5
            halves = unit_clouds(units[:, half]), unit_clouds(units[:, ~half])
            parts += [cls.of(judge, rank_groups(guide, labels, k)[0], k) for guide, judge in (halves, halves[::-1])]
        return cls(np.mean([part.total for part in parts], axis=0), np.mean([part.pairs for part in parts], axis=0))

    def grouped(self, groups: np.ndarray) -> "Likeness":
        join = np.eye(groups.max() + 1)[groups]
        return Likeness(join.T @ self.total @ join, join.T @ self.pairs @ join)

    def cosines(self) -> np.ndarray:
        """Of the groups' true mean clouds: 1 if they differ only by chance, and 0 if they share no tag."""
        mean = self.total * reciprocal(self.pairs)
        within = np.sqrt(np.maximum(mean.diagonal(), 1e-9))
        return mean / np.outer(within, within)

    def cohesion(self) -> np.ndarray:
        """For each group, its members' summed cosine with the true mean cloud: k-means' objective, without bias."""
        sizes = 0.5 + np.sqrt(0.25 + self.pairs.diagonal())
        return np.sqrt(self.total.diagonal() * sizes * reciprocal(sizes - 1))

    def losses(self) -> np.ndarray:
        """For each pair of groups, the share of all cohesion that merging them would cost."""
        cohesion = self.cohesion()
        together = np.sqrt(cohesion[:, None] ** 2 + cohesion**2 + 2 * self.total)
        return (cohesion[:, None] + cohesion - together) / max(cohesion.sum(), 1e-9)

    def modularity(self) -> float:
        """The share of all likeness that lies within groups, less the share that chance would put there."""
        whole = self.total.sum()
        if whole - self.total.trace() < 1e-6:  # Nothing ties the groups together.
            return float(len(self.total) > 1)
        return float(self.total.trace() / whole - np.square(self.total.sum(axis=1) / whole).sum())


def least_gain(resources: int) -> float:
    """The share of all cohesion that a split between related groups must bring. Larger collections get more detail."""
    return max(0.07 * (1000 / max(resources, 450)) ** 0.9, 0.008)


def unrelated(seen: Likeness, unseen: Likeness, gain: float) -> np.ndarray:
    """For each pair of groups: do they have next to nothing in common, and does keeping them apart bring `gain`?"""
    return (seen.cosines() <= UNRELATED) & (unseen.cosines() <= DISTINCT) & (seen.losses() >= gain)


def merge_groups(seen: Likeness, unseen: Likeness, *, k: int | None, gain: float = 0) -> np.ndarray:
    """The community of each group: merge the cheapest pair until there are k, or until no pair calls for it.

    Without k, related groups stay apart only if that brings the share `gain` of all cohesion.
    """
    groups = np.arange(len(seen.total))
    # A little of what was seen stands in where clouds are too short to be cut in two.
    blend = Likeness(unseen.total + 0.03 * seen.total, unseen.pairs + 0.03 * seen.pairs)
    while len(seen.total) > (k or 2):
        cosine, loss = blend.cosines(), seen.losses()
        cost = loss * np.maximum(1 - cosine, 0.01)
        if k is None:
            cost[unrelated(seen, blend, gain / 3) | ((cosine <= SAME) & (loss >= gain))] = np.inf
        np.fill_diagonal(cost, np.inf)
        if np.isinf(cost.min()):
            break
        kept, gone = sorted(np.unravel_index(cost.argmin(), cost.shape))
        step = np.arange(len(cost)) - (np.arange(len(cost)) > gone)
        step[gone] = kept
        groups, seen, blend = step[groups], seen.grouped(step), blend.grouped(step)
    return groups
