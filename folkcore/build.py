"""From columns of names to a Folksonomy in its canonical order."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import as_index, as_words, on_threads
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
    given = {"resource": resource, "tag": tag} | ({"user": user} if user else {})
    orders = dict(zip(given, on_threads(_Order.of, given.values()), strict=True))
    titles, urls = on_threads(lambda text: _one_each(resource, orders["resource"], text), (title, url))
    values = {name: column.codes for name, column in given.items()}
    if not user:
        values["count"] = np.ones(len(tag.codes), np.int64) if count is None else count
    if time is not None:
        values["time"] = time
    joined = _sorted(values, orders)
    return Folksonomy(
        resources=as_index(orders["resource"].names),
        tags=as_index(orders["tag"].names),
        users=as_index(orders["user"].names if user else pa.array([], pa.large_string())),
        titles=as_index(titles),
        urls=as_index(urls),
        resource=joined["resource"],
        tag=joined["tag"],
        user=joined.get("user"),
        count=joined.get("count"),
        time=None if time is None or np.isnat(joined["time"]).all() else joined["time"],
        skipped_rows=skipped_rows,
    )


class _Order(NamedTuple):
    """A column's names, sorted, distinct and all in use; and for each of its old codes, the new one and its rows."""

    names: pa.Array
    rank: np.ndarray
    rows: np.ndarray

    @classmethod
    def of(cls, column: Coded) -> "_Order":
        rows = np.zeros(len(column.names), dtype=np.int64)
        np.add.at(rows, column.codes, 1)  # bincount would first copy the codes to 64 bits.
        order = _sort_order(column.names)
        order = order[rows[order] > 0]
        names = column.names.take(order)
        first = np.ones(len(names), dtype=bool)
        first[1:] = pc.not_equal(names[1:], names[:-1]).to_numpy(zero_copy_only=False)
        rank = np.zeros(len(column.names), dtype=np.int32)
        rank[order] = np.cumsum(first) - 1
        return cls(names if first.all() else names.filter(first), rank, rows)


def _sort_order(names: pa.Array) -> np.ndarray:
    """Sorting by the first eight bytes is quick, and leaves the names that Arrow must compare close in memory."""
    if pc.all(pc.less_equal(names[:-1], names[1:]), min_count=0).as_py():
        return np.arange(len(names))
    offsets, words = as_words(names)
    rough = np.argsort(words[offsets[:-1]].byteswap().view(np.uint64))
    return rough[pc.sort_indices(names.take(rough)).to_numpy()]


def _one_each(resource: Coded, order: _Order, text: Coded | None) -> pa.Array:
    """A text for each resource. Where rows disagree, the last in sort order wins, whatever the order of the rows."""
    if text is None:
        return pa.repeat(pa.scalar("", pa.large_string()), len(order.names))
    codes, chosen = order.rank[resource.codes], np.zeros(len(order.names), dtype=np.int32)
    chosen[codes] = text.codes
    rivals = np.flatnonzero(chosen[codes] != text.codes)
    if len(rivals) == 0:
        return text.names.take(chosen)
    ranked = _Order.of(text)
    best = ranked.rank[chosen]
    np.maximum.at(best, codes[rivals], ranked.rank[text.codes[rivals]])
    return ranked.names.take(best)


def _sorted(values: dict[str, np.ndarray], orders: dict[str, _Order]) -> dict[str, np.ndarray]:
    """The distinct assignments in their new codes, sorted in blocks of consecutive resources."""
    resources = orders["resource"]
    sizes = np.bincount(resources.rank, weights=resources.rows).astype(np.int64)
    starts = np.cumsum(sizes) - sizes
    block = (starts // _BLOCK).astype(np.uint16)[resources.rank][values["resource"]]
    # A stable sort of 16 bits is a radix sort.
    dealt = None if (block[1:] >= block[:-1]).all() else np.argsort(block, kind="stable")
    cuts = [0, *starts[np.flatnonzero(np.diff(starts // _BLOCK)) + 1], len(block)]
    kinds = {"count": "int64", "time": "datetime64[s]"}
    result = {name: np.empty(len(block), kinds.get(name, "int32")) for name in values}

    def sort(start: int, stop: int) -> int:
        rows = slice(start, stop) if dealt is None else dealt[start:stop]
        part = {name: column[rows] for name, column in values.items()}
        part |= {name: order.rank.take(part[name]) for name, order in orders.items()}
        for name, column in _distinct(part).items():
            result[name][start : start + len(column)] = column
        return len(column)

    end = 0
    for start, size in zip(cuts, on_threads(sort, cuts[:-1], cuts[1:]), strict=False):
        for column in result.values() if start > end else ():  # Close the gaps that repeats left.
            column[end : end + size] = column[start : start + size]
        end += size
    return {name: column[:end] for name, column in result.items()}


def _distinct(block: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The distinct assignments of a block, sorted by resource, user and tag."""
    if len(block["tag"]) == 0:
        return block
    key = (block["resource"] - block["resource"].min()).astype(np.int64)
    for codes in (block[name] for name in ("user", "tag") if name in block):
        if key.max() >= np.iinfo(np.int64).max // (int(codes.max()) + 1):
            key = np.unique(key, return_inverse=True)[1]
        key = key * (int(codes.max()) + 1) + codes
    if (key[1:] > key[:-1]).all():
        return block
    order = np.argsort(key)
    starts = np.flatnonzero(np.diff(key[order], prepend=-1))
    firsts = order[starts]
    distinct = {name: column[firsts] for name, column in block.items()}
    if "count" in block and len(starts) < len(key):
        distinct["count"] = np.add.reduceat(block["count"][order], starts, dtype=np.int64)
    if "time" in block and len(starts) < len(key):
        # Taking one off wraps NaT round to the largest integer, so that any known time comes before it.
        earliest = np.minimum.reduceat(block["time"][order].view(np.int64) - 1, starts) + 1
        distinct["time"] = earliest.view("datetime64[s]")
    return distinct
