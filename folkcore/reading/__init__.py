"""Reading: the one path from a file, folder, archive or frame to a Folksonomy.

sources → a format's Table → columns → gathering → assignments → folkcore.build
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from folkcore.arrays import as_index
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.progress import Progress, silent
from folkcore.reading.account import Account
from folkcore.reading.assignments import assemble
from folkcore.reading.columns import find_roles, header_test
from folkcore.reading.gathering import gather
from folkcore.reading.options import Options
from folkcore.reading.sources import Source, open_table
from folkcore.reading.table import as_text, key
from folkcore.reading.values import tidy_names, unguarded

__all__ = ["Account", "Options", "key", "read", "read_table"]


def read(source: Source, *, account: Account | None = None, progress: Progress = silent, **options: Any) -> Folksonomy:
    """Read a file, a folder, an archive or a pandas frame.

    `options` are the fields of `Options`, such as `tag_column="keywords"` or `tag_separator="|"`. Pass an empty
    `Account` to learn what was understood, and which rows were left out.

    >>> read(pd.DataFrame({"resource": ["a", "b"], "tags": [["css", "Design"], ["design"]]})).info()["tags"]
    2
    """
    chosen, account = Options(**options), account or Account()
    progress("Opening the file", 0.0)
    table, files = open_table(source, chosen, header_test(chosen))
    account.details, account.columns, account.unit, account.notes = (
        table.details,
        table.columns,
        table.unit,
        table.notes,
    )
    account.choices = table.choices
    roles = find_roles(table, chosen)
    account.roles = {role: [table.columns[at] for at in positions] for role, positions in roles.items()}

    def tick() -> None:
        progress("Reading rows", 0.8 * sum(file.done for file in files) / max(len(files), 1))

    rows = gather(table, roles, chosen.date_order, tick)
    if options.get("encoding") is None and not (encoding := table.details.get("encoding", "utf")).startswith("utf"):
        account.notes.append(f"Read as {encoding} text. If letters look wrong, name the encoding with --encoding.")
    progress("Sorting the assignments", 0.8)
    return assemble(table, rows, chosen, account)


def read_table(source: Source, *, expect: Collection[str] = (), ragged: bool = False, **options: Any) -> pd.DataFrame:
    """Read any table as trimmed text, with empty text for an empty cell, and without its empty rows and columns.

    `expect` holds names that columns may have; they help to find the separator, the sheet, and the header below
    a title. The index holds each row's line, and is named for what that is: "line", "row" or "record".
    `ragged` says that a short last row is to be expected, and is no sign of a file that was cut short.
    """
    names = {key(name) for name in expect}
    table, _ = open_table(source, Options(**options), names.__contains__)
    table.ragged = ragged
    batches = list(table.batches(list(range(len(table.columns)))))
    for line, reason in (fault for batch in batches for fault in batch.rejected):
        raise FolklensError(f"{table.place(line)}: {reason}. Correct it, and put any value with a comma in quotes.")
    columns = []
    for at in range(len(table.columns)):
        text = pa.chunked_array([as_text(batch.columns[at]) for batch in batches], pa.large_string()).combine_chunks()
        columns.append(as_index(tidy_names(unguarded(text) if table.guarded else text)))
    lines = np.concatenate([np.zeros(0, np.int64), *(batch.lines for batch in batches)])
    frame = pd.DataFrame(dict(enumerate(columns)), index=pd.Index(lines, name=table.unit))
    filled = frame != ""
    used = [at for at, name in enumerate(table.columns) if name != str(at + 1) or filled[at].any()]
    titles = pa.array([table.columns[at] for at in used], pa.large_string())
    return frame.loc[filled.any(axis=1), used].set_axis(
        as_index(unguarded(titles) if table.guarded else titles), axis=1
    )
