"""Storing, cleaning, renaming and deleting data sets.

A file is written whole before the catalogue names it, and is removed only after the catalogue has let go of it.
A process that is killed at any point therefore leaves either the old state or the new one.
"""

import secrets
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import pandas as pd

from folkcore.cleaning import Cleaning
from folkcore.datasets.catalogue import Entry, editing, entries, folder, writing
from folkcore.datasets.files import write_file
from folkcore.datasets.leftovers import doubts, remove
from folkcore.datasets.loading import DEMO, UNCLEANED, cleaned, cleaned_path, entry, names, tidy_name
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.home import home
from folkcore.progress import Progress, portion, silent

_LONGEST_NAME = 200


def check_name(name: str, *, replace: bool = False) -> str:
    """The name as it will be stored, if a new data set may have it. Any text will do: it never becomes a path."""
    return _free(name, entries(), replace)


def _free(name: str, rows: dict[str, Entry], replace: bool) -> str:
    name = tidy_name(name)
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise FolklensError(f"Give the data set a name of 1 to {_LONGEST_NAME} characters, on one line.")
    if name == DEMO:
        raise FolklensError("The name 'demo' belongs to the built-in data set. Choose another.")
    if name in rows and not replace:
        raise FolklensError(f"There is already a data set {name!r}. Choose another name, or delete that one.")
    return name


def store(data: Folksonomy, name: str, *, source: str = "", replace: bool = False, progress: Progress = silent) -> str:
    """Store the data and return its name. With `replace`, it takes over an older one's cleaning and edits."""
    name = check_name(name, replace=replace)
    source = source.encode(errors="replace").decode()
    row = Entry(name, f"{secrets.token_hex(8)}.arrow", UNCLEANED, source, f"{datetime.now(UTC):%FT%TZ}")
    progress("Storing", 0.0)
    with doubts() as doubt:
        marker = doubt(row.file)
        with writing():
            write_file(data, folder() / row.file)
        if older := entries().get(_free(name, entries(), replace)):
            # Rules that do not fit the new data refuse it.
            _carry_edits(older, cleaned(row._replace(cleaning=older.cleaning), progress), progress)
        with editing() as rows, writing():
            marker.stat()  # A process that cannot see this one, in another container, may have cleared it up.
            if older := rows.get(_free(name, rows, replace)):
                doubt(older.file)
            rows[name] = row._replace(cleaning=older.cleaning) if older else row
    return name


def cleaning(name: str) -> Cleaning:
    """The rules that are stored with a data set."""
    return Cleaning.from_json(entry(name).cleaning)


def set_cleaning(
    name: str, rules: Cleaning | Callable[[Cleaning], Cleaning], *, progress: Progress = silent
) -> Folksonomy:
    """Store new rules, or a function of the present ones, and return the cleaned data. `Cleaning()` undoes all."""
    while True:
        before = entry(name)
        after = before._replace(cleaning=(rules(cleaning(name)) if callable(rules) else rules).to_json())
        data = cleaned(after, progress)
        _carry_edits(before, data, progress)
        with editing() as rows:
            if entry(name, rows) != before:
                continue  # Someone else changed the rules meanwhile. Build on theirs.
            rows[after.name] = after
        remove(after.file, "*.cleaned", but=cleaned_path(after))
        return data


def _carry_edits(before: Entry, after: Folksonomy, progress: Progress) -> None:
    if any(home().glob("edits/*")):  # Most homes have none, and need not load the compiler.
        from folkcore.stored.carrying import carry_edits

        with suppress(FolklensError):  # Importing again is also the remedy for a damaged file.
            carry_edits(cleaned(before, silent), after, portion(progress, 0.7, 1))


def rename(name: str, new_name: str) -> str:
    """Give a data set another name, and return it. Results and studies do not depend on the name."""
    with editing() as rows:
        row = rows.pop(_own(name, rows).name)
        new_name = _free(new_name, rows, replace=False)
        rows[new_name] = row._replace(name=new_name)
    return new_name


def delete(name: str) -> None:
    """Remove a data set and its cleaning. Studies keep their own copy of what they show."""
    with doubts() as doubt, editing() as rows:
        doubt(rows.pop(_own(name, rows).name).file)


def listing() -> pd.DataFrame:
    """A row for each data set, with its size after cleaning. One that cannot be opened has no size."""
    rows = []
    for row in map(entry, names()):
        sizes: dict[str, int] = {}
        with suppress(FolklensError):
            sizes = cleaned(row, silent).info()
        rules = "; ".join(Cleaning.from_json(row.cleaning).describe())
        rows.append({"name": row.name, **sizes, "cleaning": rules, "stored": row.stored[:10], "source": row.source})
    counts = ["assignments", "resources", "tags", "users"]
    frame = pd.DataFrame(rows, columns=["name", *counts, "cleaning", "stored", "source"])
    return frame.astype(dict.fromkeys(counts, "Int64"))


def _own(name: str, rows: dict[str, Entry]) -> Entry:
    if (row := entry(name, rows)).name == DEMO:
        raise FolklensError("The demo is built in, so it cannot be renamed or deleted.")
    return row
