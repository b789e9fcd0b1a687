"""What people made of a data set's tags, across its studies."""

import pandas as pd

from annotations.agreement import Agreement
from annotations.judgments import study_judgments
from annotations.studies import studies_of
from folkcore.folksonomy import Folksonomy, normalise_tag

_COLUMNS = ["study", "scale", "score", "match", "people", "judgments"]


def tag_judgments(data: Folksonomy, source: str, tag: str) -> pd.DataFrame:
    """A row for each study of the data set in which the tag has votes. `source` is the data set's DATA."""
    parts = []
    for study in studies_of(data, source):
        judgments = study_judgments(study.name, tag=normalise_tag(tag))
        if len(judgments.rows) and len(judgments.votes):
            parts.append(Agreement(judgments).tags.assign(study=study.name, scale=study.scale)[_COLUMNS])
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=_COLUMNS)


def human_scores(studies: list[str]) -> pd.DataFrame:
    """Each judged tag's `score`, as the mean over the people of all these studies, and its number of `judgments`."""
    if not studies:
        return pd.DataFrame({"tag": pd.Series(dtype="str"), "score": 0.0, "judgments": 0})
    people = pd.concat(Agreement(study_judgments(name)).people for name in studies)
    return people.groupby("tag", as_index=False).agg(score=("score", "mean"), judgments=("judgments", "sum"))
