"""Columns by their usual names, and numbers as people write them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from folkcore.errors import FolklensError
from folkcore.folksonomy import normalise_tag
from folkcore.reading import key, read_table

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

    def error(self, line: int, problem: str) -> FolklensError:
        """An error that begins with the file and the place."""
        return FolklensError(f"{self.name}, {self.cells.index.name} {line:,}: {problem}")
