"""The vocabulary as a list to browse, and where one tag is used."""

import numpy as np
import pandas as pd

from folkcore.errors import FolklensError
from folkcore.explore.memo import remembered
from folkcore.explore.ranking import largest
from folkcore.explore.searching import matching_tags
from folkcore.folksonomy import Folksonomy
from folkcore.topicality import Topicality

CLASSES = ("topical", "umbrella", "non-topical", "unscored")
ORDERS = ("frequency", "topicality", "wnc", "nc", "resources", "users")


def list_tags(
    topicality: Topicality,
    *,
    containing: str = "",
    of_class: str | None = None,
    by: str = "frequency",
    ascending: bool = False,
    top: int | None = None,
) -> tuple[pd.DataFrame, int]:
    """The first `top` rows of the topicality table that pass the filters, in order, and how many pass in all.

    `of_class` is a class, or `scored` for every tag that has one. Tags without a value to order by come last.
    """
    if by not in ORDERS:
        raise FolklensError(f"Tags can be ordered by {', '.join(ORDERS)}; not by {by!r}.")
    if of_class not in (None, "scored", *CLASSES):
        raise FolklensError(f"The classes are {', '.join(CLASSES)}; there is no {of_class!r}.")
    codes = _of_class(topicality, of_class)
    if containing.strip():
        codes = codes[np.isin(codes, matching_tags(topicality.data, containing), kind="table")]
    values = topicality.table[by].to_numpy(float, na_value=np.nan)[codes]
    best = largest(np.where(np.isnan(values), -np.inf, -values if ascending else values), top)
    return topicality.table.iloc[codes[best]], len(codes)


def class_sizes(topicality: Topicality) -> dict[str, int]:
    """How many tags each class has."""
    return {name: len(_of_class(topicality, name)) for name in CLASSES}


def tag_resources(data: Folksonomy, tag: str, *, top: int | None = None) -> pd.DataFrame:
    """The resources that were given a tag, most often first: `resource`, `title`, `url` and `frequency`."""
    rows = assignments_of(data, data.tag_code(tag))
    resource = data.resource[rows]
    starts = np.flatnonzero(np.diff(resource, prepend=-1))
    frequency = np.diff(starts, append=len(rows)) if data.count is None else data.count[rows]
    best = largest(frequency, top)
    codes = resource[starts[best]]
    return pd.DataFrame(
        {
            "resource": data.resources[codes],
            "title": data.titles[codes],
            "url": data.urls[codes],
            "frequency": frequency[best],
        }
    )


@remembered
def assignments_of(data: Folksonomy, tag_code: int) -> np.ndarray:
    """The positions of a tag's assignments."""
    return np.flatnonzero(data.tag == tag_code)


@remembered
def _of_class(topicality: Topicality, name: str | None) -> np.ndarray:
    classes = topicality.table["class"]
    if name is None:
        return np.arange(len(classes))
    return np.flatnonzero(classes != "unscored" if name == "scored" else classes == name)
