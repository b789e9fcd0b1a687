"""The resources whose clouds overlap most with one resource's."""

from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from folkcore.communities.clouds import CloudIndex, tag_shares
from folkcore.folksonomy import Folksonomy
from folkcore.linear import with_values
from folkcore.settings import check_whole

_indexes: WeakKeyDictionary[Folksonomy, CloudIndex] = WeakKeyDictionary()


def cloud_index(data: Folksonomy) -> CloudIndex:
    """All clouds of the data under Eq. 1's weights, built once for as long as the data lives."""
    if data not in _indexes:
        _indexes[data] = CloudIndex(tag_shares(data.counts))
    return _indexes[data]


def similar(data: Folksonomy, resource: str, *, top: int = 10) -> pd.DataFrame:
    """The `top` resources by Eq. 1, exact and on all tags, with the shared tags that count most in each match."""
    check_whole("top", top, 1, 10_000_000)
    code = data.resource_code(str(resource))
    counts = data.counts[[code]]
    cloud = with_values(counts, counts.data / data.frequency[counts.indices])
    similarity = cloud_index(data).overlap(cloud)[0]
    similarity[code] = 0
    best = np.flatnonzero(similarity)
    if len(best) > top:
        best = best[similarity[best] >= np.partition(similarity[best], -top)[-top]]
    best = best[np.argsort(-similarity[best], kind="stable")[:top]]
    shared = np.minimum(data.counts[best][:, cloud.indices].toarray() / data.frequency[cloud.indices], cloud.data)
    names = data.tags[cloud.indices].to_numpy()
    explained = [", ".join(names[np.argsort(-row, kind="stable")[: min(5, np.count_nonzero(row))]]) for row in shared]
    return pd.DataFrame(
        {
            "resource": data.resources[best],
            "title": data.titles[best],
            "similarity": similarity[best],
            "shared_tags": pd.array(explained, dtype="str"),
        }
    )
