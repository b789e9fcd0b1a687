"""Questions about a folksonomy and its results, each answered as a frame. The pages draw these and add nothing."""

from folkcore.explore.compare import RunComparison, compare_communities, compare_runs, nearest_community
from folkcore.explore.maps import Network, community_map, neighbour_map
from folkcore.explore.people import audience, core_audience
from folkcore.explore.resources import resource_tags, shared_tags
from folkcore.explore.searching import search
from folkcore.explore.structure import (
    Experiment,
    eigenvalues,
    eigenvectors,
    experiment,
    link_strengths,
    seed_recovery,
    strength_matrix,
    suggest_seeds,
)
from folkcore.explore.tags import class_sizes, list_tags, tag_resources
from folkcore.explore.timeline import community_shares, periods, tag_use, trending_tags, trending_use

__all__ = [
    "Experiment",
    "Network",
    "RunComparison",
    "audience",
    "class_sizes",
    "community_map",
    "community_shares",
    "compare_communities",
    "compare_runs",
    "core_audience",
    "eigenvalues",
    "eigenvectors",
    "experiment",
    "link_strengths",
    "list_tags",
    "nearest_community",
    "neighbour_map",
    "periods",
    "resource_tags",
    "search",
    "seed_recovery",
    "shared_tags",
    "strength_matrix",
    "suggest_seeds",
    "tag_resources",
    "tag_use",
    "trending_tags",
    "trending_use",
]
