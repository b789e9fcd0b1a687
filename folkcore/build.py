"""From columns of names to a Folksonomy in its canonical order."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import as_index, on_threads
from folkcore.folksonomy import Folksonomy

_BLOCK = 1 << 16
"""Assignments are sorted in blocks of about this many, which stay in the processor's cache."""


class Coded(NamedTuple):
    """A column of text, as a code into `names` for each row. Names may repeat, go unused and stand in any order."""

    codes: np.ndarray
    names: pa.Array

    @classmethod
    def of(cls, text: pd.Series | pd.Index | pa.Array | pa.ChunkedArray) -> "Coded":
        """Code a column that has no missing values."""
        column = pa.table({"text": text})["text"].cast(pa.large_string())
        coded = pc.dictionary_encode(column.combine_chunks())
        return cls(coded.indices.to_numpy(), coded.dictionary)

    def rows(self, chosen: np.ndarray) -> "Coded":
        """The rows that a mask or an array of positions picks."""
        return Coded(self.codes[chosen], self.names)


def build(
    resource: Coded,
    tag: Coded,
    *,
    user: Coded | None = None,
    count: np.ndarray | None = None,
    time: np.ndarray | None = None,
    title: Coded | None = None,
    url: Coded | None = None,
    skipped_rows: int = 0,
) -> Folksonomy:
    """Build from valid columns of equal length. Tags are in normal form already, and `time` is datetime64[s].

    A repeated (user, resource, tag) counts once, at its earliest time. Without users, counts add up.
    """
    resource, tag, user = on_threads(lambda column: column and _in_order(column), (resource, tag, user))
    titles, urls = on_threads(lambda text: _one_each(resource, text), (title, url))
    values = {"resource": resource.codes, "tag": tag.codes}
    if user:
        values["user"] = user.codes
    else:
        values["count"] = np.ones(len(tag.codes), np.int64) if count is None else count.astype(np.int64)
    if time is not None:
        values["time"] = time
    sizes = len(user.names) if user else 1, len(tag.names)
    blocks = on_threads(lambda rows: _distinct(values, rows, *sizes), _blocks(resource))
    joined = dict(on_threads(lambda name: (name, np.concatenate([block[name] for block in blocks])), values))
    return Folksonomy(
        resources=as_index(resource.names),
        tags=as_index(tag.names),
        users=as_index(user.names if user else pa.array([], pa.large_string())),
        titles=as_index(titles),
        urls=as_index(urls),
        resource=joined["resource"],
        tag=joined["tag"],
        user=joined.get("user"),
        count=joined.get("count"),
        time=None if time is None or np.isnat(joined["time"]).all() else joined["time"],
        skipped_rows=skipped_rows,
    )


def _in_order(column: Coded) -> Coded:
    """The same column, with names that are sorted, distinct and all in use."""
    in_use = np.zeros(len(column.names), dtype=bool)
    in_use[column.codes] = True
    used = np.flatnonzero(in_use)
    order = used[pc.sort_indices(column.names.take(used)).to_numpy()]
    names = column.names.take(order)
    first = np.ones(len(names), dtype=bool)
    first[1:] = pc.not_equal(names[1:], names[:-1]).to_numpy(zero_copy_only=False)
    rank = np.zeros(len(column.names), dtype=np.int32)
    rank[order] = np.cumsum(first) - 1
    return Coded(rank[column.codes], names.filter(first))


def _one_each(resource: Coded, text: Coded | None) -> pa.Array:
    """A text for each resource. Where rows disagree, the last in sort order wins, whatever the order of the rows."""
    if text is None:
        return pa.repeat(pa.scalar("", pa.large_string()), len(resource.names))
    chosen = np.zeros(len(resource.names), dtype=np.int32)
    chosen[resource.codes] = text.codes
    rivals = np.flatnonzero(chosen[resource.codes] != text.codes)
    if len(rivals) == 0:
        return text.names.take(chosen)
    ranked = _in_order(Coded(np.concatenate([chosen, text.codes[rivals]]), text.names))
    best = ranked.codes[: len(chosen)]
    np.maximum.at(best, resource.codes[rivals], ranked.codes[len(chosen) :])
    return ranked.names.take(best)


def _blocks(resource: Coded) -> list[np.ndarray]:
    """The rows, dealt into blocks of consecutive resources."""
    sizes = np.bincount(resource.codes, minlength=len(resource.names))
    block_of = ((np.cumsum(sizes) - sizes) // _BLOCK).astype(np.uint16)
    order = np.argsort(block_of[resource.codes], kind="stable")  # On 16 bits this is a radix sort.
    return np.split(order, np.cumsum(np.bincount(block_of, weights=sizes)).astype(np.int64)[:-1])


def _distinct(values: dict[str, np.ndarray], rows: np.ndarray, users: int, tags: int) -> dict[str, np.ndarray]:
    """The distinct assignments among `rows`, sorted by resource, user and tag."""
    block = {name: column[rows] for name, column in values.items()}
    if len(rows) == 0:
        return block
    post = block["resource"].astype(np.int64) * users + block.get("user", 0)
    post -= post.min()
    if post.max() >= np.iinfo(np.int64).max // tags:
        post = np.unique(post, return_inverse=True)[1]
    key = post * tags + block["tag"]
    order = np.argsort(key)
    starts = np.flatnonzero(np.diff(key[order], prepend=-1))
    distinct = {name: column[order[starts]] for name, column in block.items()}
    if "count" in block:
        distinct["count"] = np.add.reduceat(block["count"][order], starts)
    if "time" in block:
        # Taking one off wraps NaT round to the largest integer, so that any known time comes before it.
        earliest = np.minimum.reduceat(block["time"][order].view(np.int64) - 1, starts) + 1
        distinct["time"] = earliest.view("datetime64[s]")
    return distinct
