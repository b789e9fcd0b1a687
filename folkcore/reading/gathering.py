"""One pass over a table's batches, which leaves each column as codes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import Growing, ahead, on_threads
from folkcore.build import Coded
from folkcore.reading import limits
from folkcore.reading.coding import Coder
from folkcore.reading.table import Batch, Table, as_text
from folkcore.reading.times import Times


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
    rejected: list[tuple[int, str]]
    undated: np.ndarray
    """The rows whose time could not be read."""


def gather(table: Table, roles: dict[str, list[int]], date_order: str | None, tick: Callable[[], None]) -> Gathered:
    """Read the columns of `roles`. `tick` is called after each batch."""
    chosen = list(dict.fromkeys(at for positions in roles.values() for at in positions))
    plain = {role: positions[0] for role, positions in roles.items() if role not in ("tag", "time")}
    coders = {at: Coder() for at in plain.values()}
    tags, lines, time, listed = Coder(), Growing("int32"), Times(), False
    owners: list[range | np.ndarray] = []
    rejected: list[tuple[int, str]] = []

    def parsed() -> Iterator[tuple[Batch, dict[int, pa.Array]]]:
        for batch in table.batches(chosen):
            columns = dict(zip(chosen, batch.columns, strict=True))
            if "time" in roles:
                time.add([columns[at] for at in roles["time"]])
            yield batch, columns

    for batch, columns in ahead(parsed(), 8):
        rows = range(len(lines.values), len(lines.values) + len(batch.lines))
        for at, coder in coders.items():
            coder.add(as_text(columns[at]))
        for cells in (columns[at] for at in roles["tag"]):
            if pa.types.is_list(cells.type):
                listed = True
                owners.append(rows.start + pc.list_parent_indices(cells).to_numpy())
                tags.add(as_text(cells.flatten()))
            else:
                owners.append(rows)
                tags.add(as_text(cells))
        lines.extend(len(rows))[:] = batch.lines
        rejected += batch.rejected
        tick()
    cells, *finished = on_threads(Coder.finish, [tags, *coders.values()])
    coded = dict(zip(coders, finished, strict=True))
    owner = _joined(owners) if owners and (listed or len(roles["tag"]) > 1) else None
    for column in finished:
        _check_length(table, column, lines.values, None)
    _check_length(table, cells, lines.values, owner)
    stamps, undated = time.finish(date_order, lambda row: table.place(lines.values[row]))
    named = {role: coded[at] for role, at in plain.items()}
    return Gathered(lines.values, named, cells, owner, listed, stamps if "time" in roles else None, rejected, undated)


def _joined(owners: list[range | np.ndarray]) -> np.ndarray:
    return np.concatenate([np.arange(own.start, own.stop) if isinstance(own, range) else own for own in owners])


def _check_length(table: Table, column: Coded, lines: np.ndarray, owners: np.ndarray | None) -> None:
    for code in np.flatnonzero(pc.binary_length(column.names).to_numpy() > limits.FIELD):
        if len(column.names[code].as_py()) > limits.FIELD:
            at = np.argmax(column.codes == code)
            raise limits.too_long(table.place(lines[at if owners is None else owners[at]]))
