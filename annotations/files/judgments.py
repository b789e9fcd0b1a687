"""Reading judgments: long, with a row for each, or wide, with a column for each person."""

import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from annotations.files import scores
from annotations.files.columns import MISSING, Sheet, Source
from annotations.judgments import COLUMNS, ITEM, Judgments
from annotations.scales import DEAD, SKIP, VOTES
from folkcore.errors import FolklensError
from folkcore.reading import key

_USUAL = scores.USUAL | {
    "cataloguer": "cataloguer cataloger annotator rater judge coder person user annotatorid raterid userid",
    "resource": "resource resourceid document documentid doc",
    "judgment": "judgment judgement answer rating vote response label value",
    "title": "title",
    "url": "url link",
    "comment": "comment comments note notes remarks",
    "seconds": "seconds",
    "time": "time timestamp datetime",
    "date": "date",
    "counts": "counts",
}
_NOT_PEOPLE = {"id", "index", "no", "unnamed0", "mean", "average", "median", "total", "sum", "nc", "frequency", "class"}
_LAYOUT = "Judgments need the columns cataloguer, tag and judgment; or tag, and then a column for each person."
_WORDS = {
    **dict.fromkeys(("topical", "yes", "y", "true", "t"), "topical"),
    **dict.fromkeys(("nontopical", "nottopical", "no", "n", "false", "f"), "non-topical"),
    **dict.fromkeys(("skip", "skipped"), SKIP),
    **dict.fromkeys(("dead", "pageisdead", "deadpage", "deadlink"), DEAD),
}
_ALLOWED = {"binary": "topical or non-topical (or yes and no, 1 and 0)", "likert": "a whole number from 1 to 5"}


def read_judgments(source: Source, *, scale: str | None = None, **options: Any) -> Judgments:
    """Read a file or frame of judgments, with the scores in it if it has any. `options` are those of `folkcore.read`.

    The scale follows from the answers unless it is given. Anything that is not understood refuses the whole file.
    """
    if scale not in (None, *VOTES):
        raise FolklensError(f"scale must be one of {', '.join(VOTES)}, not {scale!r}.")
    sheet = Sheet(source, _USUAL, **options)
    rows = _rows(sheet, options.get("date_order"))
    rows["judgment"] = rows["given"].map({text: _answer(text) for text in rows["given"].unique()}).astype("str")
    said = (rows["judgment"] != "") | (rows["comment"] != "")
    for column in ("tag", "cataloguer"):
        for line in rows.index[said & (rows[column] == "")]:
            raise sheet.error(line, f"the {column} is missing. Fill it in, or remove the row.")
    if (rows["judgment"] == "").all():
        raise FolklensError(f"{sheet.name} holds no judgments. {_LAYOUT}")
    scale = scale or _scale(sheet, rows)
    if scale == "binary":
        rows["judgment"] = rows["judgment"].replace({"0": "non-topical", "1": "topical"})
    for line, row in rows[~rows["judgment"].isin(("", SKIP, DEAD, *VOTES[scale]))].iterrows():
        raise sheet.error(
            line,
            f"{row['given'][:40]!r}, under {row['cataloguer'][:40]!r}, is not a judgment. "
            f"Use {_ALLOWED[scale]}, skip or dead, or leave the cell empty.",
        )
    if scale == "likert" and (rows["resource"] != "").any():
        raise FolklensError(f"{sheet.name} names resources, but 1 to 5 is for tags alone. Remove that column.")
    return Judgments(scale, _latest(sheet, rows), scores.scores_in(sheet))


def _rows(sheet: Sheet, date_order: str | None) -> pd.DataFrame:
    """A row for each cell that may hold a judgment, by its line."""
    sheet.need("tag", layout=_LAYOUT)
    rows = pd.DataFrame({name: sheet.text(name) for name in ("resource", "title", "url", "comment")})
    rows = rows.assign(tag=sheet.tags(), resource=sheet.text("resource" if "resource" in sheet.roles else "url"))
    if "cataloguer" in sheet.roles or "judgment" in sheet.roles:
        sheet.need("cataloguer", "judgment", layout=_LAYOUT)
        rows = rows.assign(cataloguer=sheet.text("cataloguer"), given=sheet.text("judgment"))
        rows = rows.assign(seconds=sheet.numbers("seconds"), time=sheet.times("date", "time", date_order=date_order))
        rows = rows[~sheet.text("counts").str.lower().isin(("false", "0"))]
    else:
        people = [column for at, (_, column) in enumerate(sheet.cells.items()) if _is_person(sheet, at)]
        if not people:
            raise FolklensError(f"{sheet.name} holds no judgments. {_LAYOUT}")
        rows = rows.assign(comment="", seconds=np.nan, time=pd.Series(index=rows.index, dtype="str"))
        rows = pd.concat(rows.assign(cataloguer=column.name, given=column) for column in people)
        rows = rows.sort_index(kind="stable")
    # Letter case does not tell two people apart; the commonest spelling stands.
    spellings = rows["cataloguer"].value_counts().sort_index().sort_values(kind="stable").index
    chosen = {name.casefold(): name for name in spellings}
    return rows.assign(cataloguer=rows["cataloguer"].map({name: chosen[name.casefold()] for name in spellings}))


def _is_person(sheet: Sheet, at: int) -> bool:
    name = sheet.cells.columns[at]
    row_numbers = name == "1" and at == 0 and sheet.cells.iloc[:, 0].is_unique
    return at not in sheet.roles.values() and key(name) not in _NOT_PEOPLE and not row_numbers


def _answer(text: str) -> str:
    """The usual spelling of an answer; or the text, if it is none."""
    text = unicodedata.normalize("NFKC", text).strip().lstrip("'")
    if text.lower() in MISSING:
        return ""
    digit = re.fullmatch(r"\+?0*([0-5])(?:[.,]0*)?(?:[eE]\+?0+)?", text)
    return digit[1] if digit else _WORDS.get(key(text), text)


def _scale(sheet: Sheet, rows: pd.DataFrame) -> str:
    """The scale that more of the answers fit, so that it is the stray one that gets refused."""
    binary = rows["judgment"].isin(("0", *VOTES["binary"])).sum()
    likert = rows["judgment"].isin(VOTES["likert"][1:]).sum()
    if binary != likert:
        return "binary" if binary > likert else "likert"
    if (rows["resource"] != "").any():
        return "binary"
    if rows["judgment"].isin(("", "1", SKIP, DEAD)).all() and (rows["judgment"] == "1").any():
        raise FolklensError(f"Each judgment in {sheet.name} is 1, which fits both scales. Say which with --scale.")
    return "likert"


def _latest(sheet: Sheet, rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each person and item. Two different answers need times to say which stands."""
    who = ["cataloguer", *ITEM]
    rows = rows[(rows["judgment"] != "") | (rows["comment"] != "") | rows["time"].notna()]
    repeated = rows[rows.duplicated(who, keep=False)]
    undated = repeated[repeated["time"].isna().groupby([repeated[name].to_numpy() for name in who]).transform("any")]
    distinct = undated.drop_duplicates([*who, "judgment"])
    for line, row in distinct[distinct.duplicated(who)].iterrows():
        raise sheet.error(
            line,
            f"{row['cataloguer']!r} has another answer for {row['tag']!r} further up. Keep one of them"
            + ("." if row["resource"] else ", or add a column `resource` if they are for different documents."),
        )
    rows = rows.sort_values("time", kind="stable").drop_duplicates(who, keep="last")
    return rows.loc[(rows["judgment"] != "") | (rows["comment"] != ""), COLUMNS].sort_values(who, ignore_index=True)
