"""A Folksonomy as one file that opens without being read: an Arrow table of one row, with a list for each array."""

import mmap
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from folkcore.arrays import as_arrow, as_index, on_threads
from folkcore.folksonomy import Folksonomy
from folkcore.home import replacing

_NAMES = ("resources", "tags", "users", "titles", "urls")
_CODES = ("resource", "tag", "user", "count", "time")
_DERIVED = ("resource_starts", "post_starts", "frequency", "user_frequency", "daily")
"""Cached properties that would take seconds to work out again. The matrix and the fingerprint are stored too."""
_MATRIX = ("data", "indices", "indptr")


def write_file(data: Folksonomy, path: Path) -> None:
    """Write the file whole or not at all."""
    names = (*_CODES, *_DERIVED)
    arrays = dict(zip(names, on_threads(lambda name: getattr(data, name), names), strict=True))
    arrays |= {f"counts.{part}": getattr(data.counts, part) for part in _MATRIX}
    columns = {name: as_arrow(getattr(data, name)) for name in _NAMES}
    for name, array in arrays.items():
        if array is not None:
            columns[name] = pa.array(array.view(np.int64) if name == "time" else array.ravel())
    row = pa.record_batch(
        {name: pa.LargeListArray.from_arrays([0, len(column)], column) for name, column in columns.items()},
        metadata={"skipped_rows": str(data.skipped_rows), "fingerprint": data.fingerprint},
    )
    with replacing(path) as scratch, scratch.open("wb") as stream, pa.ipc.new_file(stream, row.schema) as writer:
        writer.write_batch(row)


def open_file(path: Path) -> Folksonomy:
    """Map the file into memory. Only the parts that get used are read, and processes share them."""
    with path.open("rb") as stream:
        # Copy-on-write makes the arrays writable, as others are. Kernels would be compiled again for read-only ones.
        memory = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY)
    whole = pa.py_buffer(memory)
    row = pa.ipc.open_file(whole).get_batch(0)

    def numbers(name: str) -> Any:
        if name not in row.schema.names:
            return None
        values = row[name].values
        kind = "datetime64[s]" if name == "time" else values.type.to_pandas_dtype()
        if len(values) == 0:
            return np.zeros(0, kind)
        return np.frombuffer(memory, kind, len(values), values.buffers()[1].address - whole.address)

    data = Folksonomy(
        **{name: as_index(row[name].values) for name in _NAMES},
        **{name: numbers(name) for name in _CODES},
        skipped_rows=int(row.schema.metadata[b"skipped_rows"]),
    )
    counts = sparse.csr_array(
        tuple(numbers(f"counts.{part}") for part in _MATRIX), shape=(len(data.resources), len(data.tags))
    )
    counts.has_canonical_format = True
    vars(data).update({name: numbers(name) for name in _DERIVED}, counts=counts)
    vars(data).update(daily=data.daily.reshape(-1, 2), fingerprint=row.schema.metadata[b"fingerprint"].decode())
    return data
