"""Columns by their usual names, and numbers as people write them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa

from folkcore.errors import FolklensError
from folkcore.folksonomy import normalise_tag
from folkcore.reading import key, read_table
from folkcore.reading.times import Times

Source: TypeAlias = str | Path | pd.DataFrame

MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", ".")


class Sheet:
    """A table of text. `usual` lists the names that each role's column may have, the likeliest first."""

    def __init__(self, source: Source, usual: Mapping[str, str], **options: Any) -> None:
        self.name = "The table" if isinstance(source, pd.DataFrame) else Path(source).name
        self.cells = read_table(source, expect=" ".join(usual.values()).split(), **options)
        keys = [key(name) for name in self.cells.columns]
        self.roles: dict[str, int] = {}
        for role, names in usual.items():
            for name in [name for name in names.split() if name in keys][:1]:
                if keys.count(name) > 1:
                    raise FolklensError(f"{self.name} has two columns called {name!r}. Remove or rename one.")
                self.roles[role] = keys.index(name)

    def need(self, *roles: str, layout: str) -> None:
        """Refuse a table that lacks one of these columns, and say what `layout` it should have."""
        for role in roles:
            if role not in self.roles:
                found = ", ".join(repr(name[:40]) for name in self.cells.columns[:12]) or "none"
                raise FolklensError(f"{self.name} has no column `{role}`; its columns are {found}. {layout}")

    def text(self, role: str) -> pd.Series:
        """A column, or empty text if the table lacks it."""
        if role not in self.roles:
            return pd.Series("", self.cells.index, dtype="str")
        return self.cells.iloc[:, self.roles[role]]

    def tags(self) -> pd.Series:
        """The column of tags, in the form in which they are compared."""
        text = self.text("tag")
        return text.map({tag: normalise_tag(tag) for tag in text.unique()}).astype("str")

    def numbers(self, role: str) -> pd.Series:
        """A column of numbers, with a point or a comma, or as percentages. NaN where a cell is empty."""
        text = self.text(role).str.normalize("NFKC").str.lstrip("'").str.replace("−", "-")
        numbers = pd.to_numeric(text.str.rstrip(" %").str.replace(",", "."), errors="coerce").astype(float)
        wrong = ~np.isfinite(numbers) & ~text.str.lower().isin(MISSING)
        if wrong.any():
            value = text[wrong].iloc[0]
            raise self.error(text.index[wrong][0], f"the {role} {value[:40]!r} is not a number. Correct or clear it.")
        return numbers.where(~text.str.endswith("%"), numbers / 100)

    def times(self, *roles: str, date_order: str | None) -> pd.Series:
        """The times in a column, or in one of dates and one of times of day, as the database writes them."""
        columns = [self.text(role) for role in roles if role in self.roles] or [self.text(roles[0])]
        columns = [text.mask(text.str.lower().isin(MISSING), "") for text in columns]
        reader = Times()
        reader.add([pa.array(text.tolist(), pa.large_string()) for text in columns])
        times, unread = reader.finish(date_order, lambda at: self.place(self.cells.index[at]))
        # A small number, such as a duration, would pass for a UNIX time.
        for at in np.union1d(unread, np.flatnonzero(times < np.datetime64("1971"))):
            value = " ".join(text.iloc[at] for text in columns).strip()
            problem = f"{value[:40]!r} is not a date. Correct or clear it, or give its column another name."
            raise self.error(self.cells.index[at], problem)
        # The reader keeps whole seconds, but one person's answers can be closer than that.
        fraction = columns[-1].str.extract(r":\d\d:\d\d[.,]([0-9]{1,3})", expand=False).fillna("").str.ljust(3, "0")
        written = pd.Series(np.datetime_as_string(times), self.cells.index, dtype="str") + "." + fraction + "+00:00"
        return written.where(~np.isnat(times))

    def place(self, line: int) -> str:
        """The file and a line of it."""
        return f"{self.name}, {self.cells.index.name} {line:,}"

    def error(self, line: int, problem: str) -> FolklensError:
        """An error that begins with the file and the place."""
        return FolklensError(f"{self.place(line)}: {problem}")
