"""The default method: group a working set of clouds, check the groups, and place the rest."""

import numpy as np
from scipy import sparse

from folkcore.communities.centroids import rank_groups, refine, unit_clouds, without_unused
from folkcore.communities.checks import shows_structure, stability
from folkcore.communities.grouping import Grouping
from folkcore.communities.merging import least_gain
from folkcore.communities.partition import SHOWN_EIGENVECTORS, Partition, Spectrum
from folkcore.progress import Progress
from folkcore.selection import draw

WORKING_SET = 60_000
"""Groups are formed and merged on this many resources, and the rest then join the nearest."""
AUDIENCE = 0.7
"""How much who tagged a resource counts beside its tags, when borders are settled."""


def spectral_partition(
    clouds: sparse.csr_array, audiences: sparse.csr_array, *, k: int | None, opened: bool, seed: int, progress: Progress
) -> Partition:
    """Partition `weighted_clouds`, of which at least two have a tag.

    Whoever has `opened` a community wants to see its parts, so it is cut finer, and even if chance explains them.
    """
    random = np.random.default_rng(seed)
    working = draw(np.flatnonzero(np.diff(clouds.indptr)), WORKING_SET, random)
    sample, gain = clouds[working], least_gain(len(working) * (3 if opened else 1))
    progress("Finding groups in the overlap of tag clouds", 0)
    found = Grouping(sample, k, gain, random)
    embedding = found.embedding
    spectrum = Spectrum(1 - embedding.values, embedding.vectors[:, :SHOWN_EIGENVECTORS], working[embedding.landmarks])
    progress("Comparing them with chance", 0.45)
    has_structure = shows_structure(found, sample, k, gain)
    labels = np.full(clouds.shape[0], -1)
    if not has_structure and k is None and not (opened and found.count > 1):
        return Partition(labels + 1, np.zeros(0), spectrum, has_structure)

    progress("Settling their borders", 0.5)
    best = found.labels(random)
    if audiences.nnz:
        both = sparse.hstack([embedding.units, AUDIENCE * without_unused(audiences[working])], format="csr")
        best = refine(both, both.T.tocsr(), best, passes=4)
    labels[working] = best
    if len(working) == WORKING_SET:
        progress("Placing all resources", 0.6)
        units = unit_clouds(clouds)
        for _ in range(2):
            labels = rank_groups(units, labels, found.count)[0]
    progress("Testing each community on resamples", 0.8)
    return Partition(labels + 1, stability(embedding, best, seed), spectrum, has_structure or k == 1)
