"""The tag cloud of one resource, and of two side by side (Fig. 2 of Cattuto et al. 2008)."""

import numpy as np
import pandas as pd

from folkcore.explore.ranking import largest
from folkcore.folksonomy import Folksonomy


def resource_tags(data: Folksonomy, resource: str, *, top: int | None = None) -> pd.DataFrame:
    """A resource's tags, most frequent first: `tag` and `frequency`."""
    code = data.resource_code(resource)
    rows = slice(*data.resource_starts[code : code + 2])
    tags, position = np.unique(data.tag[rows], return_inverse=True)
    frequency = np.bincount(position, None if data.count is None else data.count[rows]).astype(np.int64)
    best = largest(frequency, top)
    return pd.DataFrame({"tag": data.tags[tags[best]], "frequency": frequency[best]})


def shared_tags(data: Folksonomy, first: str, second: str) -> pd.DataFrame:
    """The tags of two resources: `resource`, `tag`, `frequency`, and whether the tag is `shared` by both."""
    one, other = resource_tags(data, first), resource_tags(data, second)
    both = pd.concat(
        [
            one.assign(resource=first, shared=one["tag"].isin(other["tag"])),
            other.assign(resource=second, shared=other["tag"].isin(one["tag"])),
        ],
        ignore_index=True,
    )
    return both[["resource", "tag", "frequency", "shared"]]
