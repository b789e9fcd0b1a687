"""Columns of text between pandas and Arrow, and array work spread over threads."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa


def as_index(names: pa.Array) -> pd.Index:
    """An index of text that shares the array's memory."""
    return pd.Index(pd.arrays.ArrowStringArray(names, dtype=pd.StringDtype("pyarrow", np.nan)), copy=False)


def as_arrow(names: pd.Index) -> pa.Array:
    """Undo `as_index`."""
    column = pa.table({"names": names})["names"].cast(pa.large_string())
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def as_value(contents: bytes) -> pa.Array:
    """An array whose one value shares the memory of these bytes."""
    offsets = pa.py_buffer(np.array([0, len(contents)], np.int64))
    return pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(contents)])


def as_words(text: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Where each of some large strings starts and the last one ends; and for each byte, the eight from it on."""
    offsets = np.frombuffer(text.buffers()[1], np.int64, len(text) + 1, text.offset * 8)
    letters = np.frombuffer(text.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]
    padded = np.concatenate([letters, np.zeros(16, np.uint8)])
    return offsets - offsets[0], np.ndarray(len(padded) - 7, "<i8", padded, strides=(1,))


class Growing:
    """An array that is filled part by part. Joining the parts at the end would need all its memory twice."""

    def __init__(self, kind: str) -> None:
        self._array: np.ndarray = np.empty(0, kind)
        self._size = 0

    def extend(self, size: int) -> np.ndarray:
        """Room for so many more values, to be filled before the next call."""
        if self._size + size > len(self._array):
            larger = np.empty(4 * self._size + size, self._array.dtype)  # Pages that stay untouched cost nothing.
            larger[: self._size] = self.values
            self._array = larger
        self._size += size
        return self.values[self._size - size :]

    @property
    def values(self) -> np.ndarray:
        """All that has been filled."""
        return self._array[: self._size]


def on_threads(function: Callable[..., Any], *arguments: Iterable[Any]) -> list[Any]:
    """`map` for NumPy and Arrow calls, which release the GIL. Unlike `folkcore.parallel`, it loads no compiler."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(function, *arguments))


def ahead(items: Iterator[Any], count: int) -> Iterator[Any]:
    """The same items, of which a second thread makes the next `count` while this one is in use. None may be None."""
    with ThreadPoolExecutor(1) as pool:
        coming = [pool.submit(next, items, None) for _ in range(count)]
        while (item := coming.pop(0).result()) is not None:
            coming.append(pool.submit(next, items, None))
            yield item
