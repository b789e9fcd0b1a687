"""The sample of the paper's seed-tag experiment."""

from collections.abc import Iterable

import numpy as np

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.selection import draw
from folkcore.settings import check_whole


def seed_sample(
    data: Folksonomy, seed_tags: Iterable[str], *, size: int = 200, seed: int = 0, keep_seeds: bool = True
) -> tuple[Folksonomy, np.ndarray]:
    """For each seed tag, up to `size` resources that carry it and no other seed; and the seed tag of each.

    Cattuto et al. drew 200 resources each for `design` and `politics`. Without `keep_seeds`, the seed tags are
    deleted from the sample, so that finding the groups again is a real test.
    """
    check_whole("size", size, 1, 10_000_000)
    codes = list(dict.fromkeys(data.tag_code(tag) for tag in seed_tags))
    if not codes:
        raise FolklensError("Choose at least one seed tag.")
    carried = (data.counts[:, codes] > 0).toarray()
    single, random = carried.sum(axis=1) == 1, np.random.default_rng(seed)
    origin = np.full(len(data.resources), -1, np.int32)
    for column, code in enumerate(codes):
        origin[draw(np.flatnonzero(single & carried[:, column]), size, random)] = code
    kept = (origin >= 0)[data.resource]
    if not keep_seeds:
        kept &= ~np.isin(data.tag, codes)
    if not kept.any():
        raise FolklensError("These seed tags leave no resources to study. Choose tags that stand on different ones.")
    return data.keep(kept), data.tags[origin[np.unique(data.resource[kept])]].to_numpy()
