"""From a folksonomy to its communities, and from a community to its subcommunities."""

from typing import Any

import numpy as np

from folkcore.communities import grouping, paper, spectral
from folkcore.communities.centroids import audiences, tag_weights, weighted_clouds
from folkcore.communities.partition import Partition, Spectrum
from folkcore.communities.profiles import describe
from folkcore.communities.result import Communities
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.memory import require_memory
from folkcore.parallel import repeatable
from folkcore.progress import Progress, portion, silent
from folkcore.settings import check_method, check_whole
from folkcore.topicality.score import TagScores, checked_scores, judge_tags
from folkcore.topicality.support import resources_per_tag

MOST_COMMUNITIES = 300


def find_communities(
    data: Folksonomy,
    k: int | None = None,
    *,
    method: str = "default",
    seed: int = 0,
    scores: TagScores | None = None,
    progress: Progress = silent,
) -> Communities:
    """Group the resources by the overlap of their tag clouds. Without `k`, the method chooses how many groups.

    `method="paper"` is Cattuto et al. (2008) as published. The result depends on `seed`, and on nothing else
    outside the data: not on the order of its rows, nor on the number of cores. The `scores` of any earlier result
    on the same data save working them out again.
    """
    settings = checked_settings(k, method, seed)
    _require_memory(data, method)
    progress("Weighing the evidence on each tag", 0)
    with repeatable():
        scores = checked_scores(data, scores) or judge_tags(data)
    return _find(data, scores, settings, (), k, portion(progress, 0.3, 1))


def split_community(
    parent: Communities, number: int, k: int | None = None, *, progress: Progress = silent
) -> Communities:
    """The subcommunities of one community. Tags keep the classes that they have in the whole collection."""
    check_whole("k", k, 1, MOST_COMMUNITIES)
    data, scores = data_inside(parent, number), scores_inside(parent, number)
    _require_memory(data, parent.settings["method"])
    return _find(data, scores, parent.settings, (*parent.within, int(number)), k, progress)


def data_inside(parent: Communities, number: int) -> Folksonomy:
    """The folksonomy of one community's members."""
    members, starts = np.flatnonzero(parent.labels == parent.row_of(number) + 1), parent.data.resource_starts
    sizes = starts[members + 1] - starts[members]
    return parent.data.keep(np.repeat(starts[members + 1] - np.cumsum(sizes), sizes) + np.arange(sizes.sum()))


def scores_inside(parent: Communities, number: int) -> TagScores:
    """The scores of that folksonomy's tags."""
    return parent.scores.of(parent.tag_counts[[parent.row_of(number)]].indices)


def checked_settings(k: int | None, method: str, seed: int) -> dict[str, Any]:
    check_method(method)
    check_whole("k", k, 1, MOST_COMMUNITIES)
    check_whole("seed", seed, 0, 2**63 - 1)
    gamma = paper.GAMMA if method == "paper" else grouping.GAMMA
    return {"method": method, "k": k and int(k), "seed": int(seed), "gamma": gamma}


def _require_memory(data: Folksonomy, method: str) -> None:
    side = paper.matrix_side(len(data.resources)) if method == "paper" else min(len(data.resources), grouping.LANDMARKS)
    require_memory(data, "Finding these communities", fixed=10 * side**2)


def _find(
    data: Folksonomy,
    scores: TagScores,
    settings: dict[str, Any],
    within: tuple[int, ...],
    k: int | None,
    progress: Progress,
) -> Communities:
    weights = tag_weights(data.counts, scores)
    if within:
        # The parts of a community are its subgenres, not the shelves of single authors, whose tags are rare there.
        uses = resources_per_tag(data)
        weights *= uses / (uses + 0.05 * len(data.resources))
    clouds = weighted_clouds(data.counts, weights)
    linked = np.flatnonzero(np.diff(clouds.indptr))
    if k and k > len(linked) > 0:
        raise FolklensError(f"k is {k}, but only {len(linked):,} resources share a tag with another. Ask for fewer.")
    seed, step = settings["seed"], portion(progress, 0, 0.85)
    with repeatable():
        if len(linked) == 0:
            partition = Partition(np.zeros(len(data.resources), np.int32), np.zeros(0), Spectrum.empty(), False)
        elif settings["method"] == "paper":
            partition = paper.paper_partition(data.counts, linked, k=k, seed=seed, progress=step)
        else:
            partition = spectral.spectral_partition(
                clouds, audiences(data), k=k, opened=bool(within), seed=seed, progress=step
            )
        progress("Naming the communities", 0.85)
        partition = partition.largest_first()
        profiles = describe(data, scores, partition.labels)
    return Communities(data, settings, within, scores, partition, profiles, ("",) * len(profiles.sizes))
