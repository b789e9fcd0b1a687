"""Columns of text between pandas and Arrow, and array work spread over threads."""

from collections.abc import Callable, Iterable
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


def on_threads(function: Callable[..., Any], *arguments: Iterable[Any]) -> list[Any]:
    """`map` for NumPy and Arrow calls, which release the GIL. Unlike `folkcore.parallel`, it loads no compiler."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(function, *arguments))
