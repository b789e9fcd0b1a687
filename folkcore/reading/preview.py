"""A trial reading, which shows what was understood of a file before anything is stored."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from folkcore.errors import FolklensError
from folkcore.progress import Progress, silent
from folkcore.reading import Account, Options, read
from folkcore.reading.columns import header_test
from folkcore.reading.options import Undecided
from folkcore.reading.sources import Source, open_table
from folkcore.reading.table import as_text

_ROWS, _COLUMNS, _LETTERS = 8, 100, 200


@dataclass
class Preview:
    """With a `problem`, there are no `counts` or `assignments`, and `account` tells how far the reading got."""

    account: Account
    first_rows: pd.DataFrame | None = None
    """As they stand in the file."""
    problem: str | None = None
    counts: dict[str, int] | None = None
    assignments: pd.DataFrame | None = None
    """The first few, as they were understood."""


def preview(source: Source, *, progress: Progress = silent, **options: Any) -> Preview:
    """Read the whole source, and keep only what a person needs to check it."""
    seen = Preview(Account())
    with suppress(FolklensError):
        seen.first_rows = _first_rows(source, Options(**options))
    try:
        data = read(source, account=seen.account, progress=progress, **options)
    except FolklensError as error:
        seen.problem = str(error)
        if isinstance(error, Undecided):
            seen.account.choices[error.option] = error.choices
    else:
        first = np.zeros(len(data.tag), dtype=bool)
        first[:_ROWS] = True
        seen.counts, seen.assignments = data.info(), data.keep(first).to_frame()
    return seen


def _first_rows(source: Source, options: Options) -> pd.DataFrame | None:
    table, _ = open_table(source, options, header_test(options))
    names = table.columns[:_COLUMNS]
    for batch in table.batches(list(range(len(names)))):
        cells = {
            f"{number}. {name[:40]}": [cell[:_LETTERS] for cell in as_text(column[:_ROWS]).to_pylist()]
            for number, (name, column) in enumerate(zip(names, batch.columns, strict=True), 1)
        }
        return pd.DataFrame(cells, index=pd.Index(batch.lines[:_ROWS], name=table.unit))
    return None
