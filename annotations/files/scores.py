"""Reading scores, and lists of tags."""

from pathlib import Path

import pandas as pd

from annotations.files.columns import Sheet, Source
from annotations.scores import COLUMNS, percentiles
from folkcore.errors import FolklensError
from folkcore.reading import key, read_table

USUAL = {
    "tag": "tag tags tagname term keyword",
    "wnc": "wnc wncscore",
    "wnc_percentile": "wncpercentile",
    "topicality": "topicality",
}


def read_scores(source: Source) -> pd.DataFrame:
    """Read a table with `tag` and `wnc`, and perhaps `topicality`, such as `folklens topicality -o` writes."""
    sheet = Sheet(source, USUAL)
    sheet.need("tag", "wnc", layout="A scores file has the columns tag and wnc.")
    scores = scores_in(sheet)
    if scores.empty:
        raise FolklensError(f"{sheet.name} holds no scores. It needs a row for each tag, with its wnc.")
    return scores


def scores_in(sheet: Sheet) -> pd.DataFrame:
    """The scores in a table that may name a tag many times. Percentiles that it lacks are among its own tags."""
    scores = pd.DataFrame({"tag": sheet.tags(), **{name: sheet.numbers(name) for name in COLUMNS}})
    scores = scores[scores["tag"] != ""].dropna(subset=COLUMNS, how="all")
    scores = scores[~scores.round(9).duplicated()]
    for line, tag in scores.loc[scores["tag"].duplicated(), "tag"].items():
        raise sheet.error(line, f"the tag {tag!r} has other scores further up. Keep one of them.")
    ranked = percentiles(scores["wnc"], scores["wnc"])
    return scores.fillna({"wnc_percentile": ranked}).reset_index(drop=True)


def read_tags(path: str | Path) -> list[str]:
    """Read a table's column `tag`, or a plain list with one tag on each line."""
    names = USUAL["tag"].split()
    try:
        table = read_table(path, expect=names)
        for name in names:
            for at in (at for at, column in enumerate(table.columns) if key(column) == name):
                return table.iloc[:, at].tolist()
    except FolklensError:
        pass  # A list whose tags hold commas is no table. If it is no list either, the next reading says why.
    table = read_table(path, separator="tab", header_line=0)
    if table.shape[1] != 1:
        raise FolklensError(f"{Path(path).name} is no list of tags. Give one tag on each line, or a column `tag`.")
    return table.iloc[:, 0].tolist()
