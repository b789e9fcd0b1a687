"""Are the groups real? Against shuffled tags, and against resamples of the resources."""

import numpy as np
from scipy import sparse

from folkcore.communities.centroids import without_unused
from folkcore.communities.grouping import FEW, Embedding, Grouping
from folkcore.communities.merging import merge_groups
from folkcore.communities.partition import best_matches
from folkcore.linear import shuffled
from folkcore.parallel import in_blocks
from folkcore.selection import draw

RESAMPLES, SHUFFLES = 4, 6
FEWEST_TO_TEST = 30


def shows_structure(found: Grouping, clouds: sparse.csr_array, k: int | None, gain: float) -> bool:
    """Is the held-out modularity above what the same tags give when they are dealt out at random?"""
    size = clouds.shape[0]
    if found.modularity <= 0.01:
        return False
    if size < FEWEST_TO_TEST or found.modularity > 0.03 + 2.5 / size**0.5:  # Beyond the reach of chance.
        return True

    def twin(number: int, _: int) -> float:
        return Grouping(shuffled(clouds, seed=number), k, gain, np.random.default_rng(number)).modularity

    chance = np.array(in_blocks(twin, SHUFFLES, 1))
    return bool(found.modularity > chance.mean() + 3 * max(chance.std(ddof=1), 0.005))


def stability(embedding: Embedding, labels: np.ndarray, seed: int) -> np.ndarray:
    """How well each community comes back when as many are sought anew from half of the landmarks."""
    k, labels = labels.max() + 1, labels[embedding.landmarks]
    units = without_unused(embedding.units[embedding.landmarks])

    def resample(number: int, _: int) -> np.ndarray:
        random = np.random.default_rng([seed, number])
        half = draw(np.arange(len(labels)), max(len(labels) // 2, 2 * k), random)
        count = min(len(half), k if k <= FEW else 2 * k)
        again = Embedding(units, half, embedding.matrix[half][:, half], count)
        small = again.split(count, random, starts=3 if count == k else 1, passes=3)
        seen = again.likeness(small)
        return best_matches(labels, again.join(small, merge_groups(seen, seen, k=k), passes=2), k)

    return np.mean(in_blocks(resample, RESAMPLES, 1), axis=0)
