"""VOSviewer's thesaurus format: `label` and `replace by`, where an empty replacement means "leave it out"."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from folkcore.errors import FolklensError
from folkcore.folksonomy import normalise_tag
from folkcore.home import replacing
from folkcore.reading import key, read_table
from folkcore.tables import guard_formulas, write_table

COLUMNS = ("label", "replace by")


def read_thesaurus(path: str | Path, *, encoding: str | None = None) -> dict[str, str]:
    """What replaces each tag, from any kind of table file. A file with only a `label` column is a stop list."""
    name = Path(path).name
    frame = read_table(path, expect=COLUMNS, ragged=True, encoding=encoding)
    keys = [key(column) for column in frame.columns]
    if "label" not in keys or (len(keys) > 1 and "replaceby" not in keys):
        raise FolklensError(
            f"{name} is not a thesaurus: its columns are {', '.join(map(repr, frame.columns[:8]))}. "
            "Give it a first line with the names `label` and `replace by`."
        )
    others = frame.iloc[:, keys.index("replaceby")] if len(keys) > 1 else [""] * len(frame)
    rules: dict[str, str] = {}
    for line, label, other in zip(frame.index, frame.iloc[:, keys.index("label")], others, strict=True):
        place, tag, other = f"{name}, {frame.index.name} {line:,}", normalise_tag(label), normalise_tag(other)
        if not tag and other:
            raise FolklensError(f"{place}: {other!r} replaces nothing. Fill in the label, or delete the row.")
        if rules.setdefault(tag, other) != other:
            raise FolklensError(f"{place}: an earlier row has another rule for {tag!r}. Delete one of the two.")
    rules.pop("", None)
    return rules


def thesaurus_frame(thesaurus: Mapping[str, str]) -> pd.DataFrame:
    """The rules as a table with VOSviewer's two columns."""
    return pd.DataFrame(list(thesaurus.items()), columns=list(COLUMNS), dtype="str")


def thesaurus_bytes(thesaurus: Mapping[str, str]) -> bytes:
    """The rules as VOSviewer's own files have them: tab-separated, and without quotation marks where possible."""
    return (
        thesaurus_frame(thesaurus).apply(guard_formulas).to_csv(sep="\t", index=False, lineterminator="\r\n").encode()
    )


def write_thesaurus(thesaurus: Mapping[str, str], path: str | Path) -> None:
    """Write the rules in the format that the extension names. VOSviewer's .txt is tab-separated."""
    if Path(path).suffix.lower() != ".txt":
        return write_table(thesaurus_frame(thesaurus), path)
    with replacing(Path(path)) as scratch:
        scratch.write_bytes(thesaurus_bytes(thesaurus))
