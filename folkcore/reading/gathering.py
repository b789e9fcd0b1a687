"""One pass over a table's batches, which leaves each column as codes."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.build import Coded
from folkcore.reading import limits, times
from folkcore.reading.coding import Coder
from folkcore.reading.table import Batch, Table, as_text


@dataclass
class Gathered:
    """A table's rows. Every array has an entry for each row, except `tags` and `owners`."""

    lines: np.ndarray
    columns: dict[str, Coded]
    tags: Coded
    """The cells that hold tags, or the items of those that came as lists."""
    owners: np.ndarray | None
    """The row of each of `tags`; None if each row has exactly one."""
    listed: bool
    """Whether the tags came as lists."""
    time: np.ndarray | None
    rejected: list[tuple[int, str]] = field(default_factory=list)
    undated: np.ndarray = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    """The rows whose time could not be read."""


def gather(table: Table, roles: dict[str, list[int]], date_order: str | None, tick: Callable[[], None]) -> Gathered:
    """Read the columns of `roles`. `tick` is called after each batch."""
    chosen = list(dict.fromkeys(at for positions in roles.values() for at in positions))
    coders = {roles[role][0]: Coder() for role in roles if role not in ("tag", "time")}
    tags, lines, owners, stamps, rejected = Coder(), [np.zeros(0, np.int32)], [], [], []
    rows, listed = 0, False
    for batch in _ahead(table.batches(chosen)):
        columns = dict(zip(chosen, batch.columns, strict=True))
        for at, coder in coders.items():
            coder.add(as_text(columns[at]))
        for at in roles["tag"]:
            cells, own = columns[at], range(rows, rows + len(batch.lines))
            if pa.types.is_list(cells.type):
                listed = True
                owners.append(rows + pc.list_parent_indices(cells).to_numpy())
                cells = cells.flatten()
            else:
                owners.append(own)
            tags.add(as_text(cells))
        if "time" in roles:
            stamps.append(times.quickly([columns[at] for at in roles["time"]]))
        lines.append(batch.lines.astype(np.int32))
        rejected += batch.rejected
        rows += len(batch.lines)
        tick()
    coded = {at: coder.finish() for at, coder in coders.items()}
    gathered = Gathered(
        np.concatenate(lines),
        {role: coded[roles[role][0]] for role in roles if role not in ("tag", "time")},
        tags.finish(),
        _joined(owners) if owners and (listed or len(roles["tag"]) > 1) else None,
        listed,
        None,
        rejected,
    )
    for column in gathered.columns.values():
        _check_length(table, column, gathered.lines)
    _check_length(table, gathered.tags, gathered.lines if gathered.owners is None else gathered.lines[gathered.owners])
    if stamps:
        _settle_times(table, gathered, stamps, date_order)
    return gathered


def _ahead(batches: Iterator[Batch]) -> Iterator[Batch]:
    """The same batches, each parsed on a second thread while the one before it is coded."""
    with ThreadPoolExecutor(1) as pool:
        coming = [pool.submit(next, batches, None) for _ in range(3)]
        while (batch := coming.pop(0).result()) is not None:
            coming.append(pool.submit(next, batches, None))
            yield batch


def _joined(owners: list[range | np.ndarray]) -> np.ndarray:
    return np.concatenate([np.arange(own.start, own.stop) if isinstance(own, range) else own for own in owners])


def _check_length(table: Table, column: Coded, lines: np.ndarray) -> None:
    for code in np.flatnonzero(pc.binary_length(column.names).to_numpy() > limits.FIELD):
        if len(column.names[code].as_py()) > limits.FIELD:
            raise limits.too_long(table.place(lines[np.argmax(column.codes == code)]))


def _settle_times(table: Table, gathered: Gathered, stamps: list, date_order: str | None) -> None:
    """Read the batches that `times.quickly` left as text. They are read together, as one may explain another."""
    unread = [isinstance(stamp, pa.Array) for stamp in stamps]
    gathered.time = np.concatenate(
        [np.empty(len(stamp), "datetime64[s]") if left else stamp for stamp, left in zip(stamps, unread, strict=True)]
    )
    if any(unread):
        rows = np.flatnonzero(np.repeat(unread, [len(stamp) for stamp in stamps]))
        text = Coded.of(pa.chunked_array([stamp for stamp in stamps if isinstance(stamp, pa.Array)]))
        gathered.time[rows] = times.carefully(text, date_order, lambda at: table.place(gathered.lines[rows[at]]))
        written = pc.match_substring_regex(text.names, r"[^\s0]").to_numpy(zero_copy_only=False)
        gathered.undated = rows[written[text.codes] & np.isnat(gathered.time[rows])]
