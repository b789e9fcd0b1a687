"""Tables whose columns have types: Parquet files and pandas frames."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.reading import limits
from folkcore.reading.files import File, damaged
from folkcore.reading.options import Options
from folkcore.reading.table import Batch, IsHeader, Table, flat, to_column

TITLE = "Parquet"
_ROWS = 1 << 16


def recognises(file: File, head: str) -> bool:
    return file.head.startswith(b"PAR1\x15")


def read(file: File, options: Options, is_header: IsHeader) -> Table:
    from pyarrow import parquet

    on_disk = isinstance(file.path, Path) and file.path.name.lower() == file.plain_name
    try:
        contents = file.path if on_disk else pa.BufferReader(file.whole())
        schema = parquet.ParquetFile(contents).schema_arrow
        names, flat_names = schema.names, [field.name for field in schema if not pa.types.is_nested(field.type)]
        # As dictionaries, values can be measured before each is copied to all its rows.
        source = parquet.ParquetFile(contents, read_dictionary=flat_names)
    except (pa.ArrowException, OSError, UnicodeError, KeyError) as error:
        raise damaged(file.name, ValueError("its Parquet footer cannot be read")) from error
    groups = [source.metadata.row_group(at) for at in range(source.num_row_groups)]
    limits.check_unpacked(file.name, file.packed, sum(max(group.total_byte_size, group.num_rows) for group in groups))

    def batches(chosen: list[int]) -> Iterator[Batch]:
        row = 1
        try:
            for part in source.iter_batches(_ROWS, columns=list(dict.fromkeys(names[at] for at in chosen))):
                part.validate(full=True)
                if any(_text_bytes(column) > limits.WHOLE for column in part.columns):
                    raise limits.too_long(f"{file.name}, from row {row:,}")
                yield Batch([_plain(part[names[at]]) for at in chosen], np.arange(row, row + len(part)))
                row += len(part)
                file.done = row / (source.metadata.num_rows + 1)
        except (pa.ArrowException, OSError, KeyError) as error:
            raise damaged(f"{file.name}, from row {row:,},", error) from error

    return Table(file.name, names, batches, unit="row")


def from_frame(frame: pd.DataFrame) -> Table:
    """The table of a frame. An index that has names counts as columns."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(level=named) if named else frame

    def convert(column: pd.Series) -> pa.Array:
        if column.dtype == object:
            return to_column(column.where(column.notna(), None).tolist())
        return _plain(pa.table({"values": column})["values"].combine_chunks())

    def batches(chosen: list[int]) -> Iterator[Batch]:
        yield Batch([convert(frame.iloc[:, at]) for at in chosen], np.arange(1, len(frame) + 1))

    return Table("The frame", [str(name) for name in frame.columns], batches, unit="row")


def _text_bytes(column: pa.Array) -> int:
    if not pa.types.is_dictionary(column.type):
        return column.nbytes
    lengths = pc.binary_length(column.dictionary.cast(pa.large_string()))
    return pc.sum(lengths.take(column.indices), min_count=0).as_py()


def _plain(column: pa.Array) -> pa.Array:
    """A column of any type as text, lists of text or timestamps."""
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _plain(column.dictionary_decode())
    if pa.types.is_timestamp(kind):
        return column
    if pa.types.is_floating(kind) or pa.types.is_nested(kind):
        return to_column([flat(value) for value in column.to_pylist()])
    return column.cast(pa.large_string())
