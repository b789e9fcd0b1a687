"""Drawing a study's tags and documents."""

import json
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from annotations.design.presets import MOST_ITEMS, Design
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy, normalise_tag

BANDS = ((0.0, 0.2), (0.4, 0.6), (0.8, 1.0))
"""The paper's bands, as percentiles: raw WNC seldom reaches the upper two."""

_OTHER_TAGS = 15


def most_used(table: pd.DataFrame, among: int) -> pd.DataFrame:
    """The `among` most used rows of a table of topicality. Ties go by the alphabet."""
    return table.loc[table["frequency"].nlargest(among, keep="first").index]


def pick_tags(
    table: pd.DataFrame, design: Design, random: np.random.Generator, *, leave_out: Collection[str] = ()
) -> np.ndarray:
    """Codes of tags from a table of topicality: as many as the design asks for, or as the data can give."""
    pool = most_used(table, design.among)
    pool = pool[~pool["tag"].isin(leave_out)]
    if pool["wnc"].count() >= min(design.tags, 3):
        pool = pool[pool["wnc"].notna()]  # A tag without a score has nothing to be compared with.
    if len(pool) <= design.tags:
        return pool.index.to_numpy()
    pool = pool.iloc[random.permutation(len(pool))]
    # Within each group, tags with enough documents come first, and otherwise chance decides.
    documents = design.documents if design.scale == "binary" else 0
    pool = pool.assign(chance=np.arange(len(pool)), short=(documents - pool["resources"]).clip(lower=0))
    ranked = pool.sort_values("wnc", kind="stable")
    if design.pick == "random" or pool["wnc"].isna().any():
        ranked["group"], sizes = 0, [design.tags]
    elif design.pick == "uncertain":
        return pool["uncertainty"].fillna(0).nlargest(design.tags).index.to_numpy()
    elif design.pick == "spread":
        ranked["group"], sizes = np.arange(len(pool)) * design.tags // len(pool), [1] * design.tags
    else:
        place = (np.arange(len(pool)) + 0.5) / len(pool)
        ranked["group"] = np.select([(low <= place) & (place < high) for low, high in BANDS], range(len(BANDS)), -1)
        sizes = [len(part) for part in np.array_split(np.arange(design.tags), len(BANDS))]
    ranked = ranked[ranked["group"] >= 0].sort_values(["short", "chance"])
    return ranked.index[ranked.groupby("group").cumcount() < np.take(sizes, ranked["group"])].to_numpy()


def own_tags(data: Folksonomy, tags: Iterable[str]) -> np.ndarray:
    """Codes of the tags in a list. Each must be in the data."""
    names = sorted({normalise_tag(tag) for tag in tags} - {""})
    codes = data.tags.get_indexer(pd.Index(names, dtype="str"))
    missing = [repr(name) for name, code in zip(names, codes, strict=True) if code < 0]
    if missing:
        listed = ", ".join(missing[:10]) + (f" and {len(missing) - 10:,} more" if len(missing) > 10 else "")
        raise FolklensError(f"This data set does not have {listed}. Correct the list, with one tag on each line.")
    return codes


def draw_items(data: Folksonomy, codes: np.ndarray, design: Design, random: np.random.Generator) -> pd.DataFrame:
    """The items for some tags: `tag`, `resource`, `title`, `url` and `other_tags`.

    They are in the order of the alphabet, so that an item's number tells a cataloguer nothing of its score.
    """
    codes = np.sort(codes)
    if design.scale == "likert":
        check_size(len(codes))
        return pd.DataFrame({"tag": data.tags[codes], "resource": "", "title": "", "url": "", "other_tags": "[]"})
    carriers = data.counts[:, codes].tocsc()
    sizes = np.minimum(np.diff(carriers.indptr), design.documents)
    check_size(sizes.sum())
    columns = np.split(carriers.indices, carriers.indptr[1:-1])
    drawn = [np.sort(random.choice(column, size, replace=False)) for column, size in zip(columns, sizes, strict=True)]
    tag, resource = np.repeat(codes, sizes), np.concatenate(drawn)
    return pd.DataFrame(
        {
            "tag": data.tags[tag],
            "resource": data.resources[resource],
            "title": data.titles[resource],
            "url": data.urls[resource],
            "other_tags": _other_tags(data, tag, resource),
        }
    )


def check_size(items: int) -> None:
    """Refuse a study that is larger than a browser should be sent."""
    if items > MOST_ITEMS:
        raise FolklensError(f"That makes {items:,} items, and a study holds up to {MOST_ITEMS:,}. Split it in parts.")


def _other_tags(data: Folksonomy, tags: np.ndarray, resources: np.ndarray) -> list[str]:
    rows = data.counts[resources]
    used, positions = np.unique(rows.indices, return_inverse=True)
    names = data.tags[used].to_numpy(dtype=object)
    lists = []
    for tag, start, stop in zip(tags, rows.indptr[:-1], rows.indptr[1:], strict=True):
        order = start + np.argsort(-rows.data[start:stop], kind="stable")
        others = order[rows.indices[order] != tag][:_OTHER_TAGS]
        lists.append(json.dumps(names[positions[others]].tolist(), ensure_ascii=False))
    return lists
