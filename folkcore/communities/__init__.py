"""Communities of resources, from the overlap of their tag clouds (Cattuto et al. 2008)."""

from folkcore.communities.clouds import overlap
from folkcore.communities.finding import find_communities, split_community
from folkcore.communities.nearest import similar
from folkcore.communities.result import Communities
from folkcore.communities.sampling import seed_sample

__all__ = ["Communities", "find_communities", "overlap", "seed_sample", "similar", "split_community"]
