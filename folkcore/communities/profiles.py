"""Everything that follows from a partition and takes a pass over the data, worked out once."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from folkcore.communities.centroids import rank_groups, tag_weights, unit_clouds, weighted_clouds
from folkcore.communities.naming import distinctive_tags, frequent_tags, naming_tags
from folkcore.folksonomy import Folksonomy
from folkcore.linear import indicator, root_shares, with_values
from folkcore.parallel import in_blocks
from folkcore.topicality.score import TagScores


@dataclass(frozen=True, eq=False)
class Profiles:
    strength: np.ndarray
    """For each resource, the cosine of its cloud with the mean of the others in its community."""
    runner_up: np.ndarray
    """For each resource, the nearest other community, or 0."""
    ranking: np.ndarray
    """All resources by community, most typical first."""
    sizes: np.ndarray
    tag_weights: np.ndarray
    tag_counts: sparse.csr_array
    """Communities × tags, as are the next two: how often the tag was given there."""
    tag_resources: sparse.csr_array
    """To how many resources."""
    centroids: sparse.csr_array
    """The mean cloud, at length 1."""
    similarity: np.ndarray
    distinctive: np.ndarray
    """For each community, the codes of these tags, best first and padded with −1; the next two likewise."""
    frequent: np.ndarray
    naming: np.ndarray


def describe(data: Folksonomy, scores: TagScores, labels: np.ndarray) -> Profiles:
    """The profiles of the communities that `labels` numbers from 1."""
    k, counts = int(labels.max(initial=0)), data.counts
    weights = tag_weights(counts, scores)
    units = unit_clouds(weighted_clouds(counts, weights))
    _, strength, runner_up = rank_groups(units, labels - 1, max(k, 1))
    members, sizes = indicator(labels - 1, k), np.bincount(labels, minlength=1)[1:]
    summed = (counts, with_values(counts, np.ones(counts.nnz, np.float32)), root_shares(counts), units)
    tag_counts, tag_resources, tag_shares, sums = in_blocks(
        lambda at, _: (members @ summed[at]).tocsc().tocsr(),  # The round trip sorts the columns in linear time.
        len(summed),
        1,
    )
    centroids = unit_clouds(sums)
    distinctive = distinctive_tags(tag_shares, tag_resources, sizes, scores)
    return Profiles(
        strength=np.where(labels > 0, strength, np.nan).astype(np.float32),
        runner_up=np.where(labels > 0, runner_up + 1, 0).astype(np.int32),
        ranking=np.argsort(2.0 * labels - strength, kind="stable").astype(np.int32),
        sizes=sizes,
        tag_weights=weights,
        tag_counts=tag_counts,
        tag_resources=tag_resources,
        centroids=centroids,
        similarity=np.clip((centroids @ centroids.T).toarray(), 0, 1),
        distinctive=distinctive,
        naming=naming_tags(distinctive, tag_resources, sizes, scores),
        frequent=frequent_tags(tag_counts),
    )
