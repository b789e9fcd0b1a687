"""The answers that count, from a study or from a file."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from annotations import store
from annotations.scales import VOTES
from annotations.scores import stored_scores
from annotations.studies import named

COLUMNS = ["cataloguer", "tag", "resource", "title", "url", "judgment", "comment", "seconds", "time"]
ITEM = ["tag", "resource"]


@dataclass(frozen=True, eq=False)
class Judgments:
    """`rows` has the COLUMNS, and one row at most for each person and item. `resource` is empty where a tag is
    judged alone, and `judgment` where there is only a comment. `scores` is as in `annotations.scores`."""

    scale: str
    rows: pd.DataFrame
    scores: pd.DataFrame

    @cached_property
    def votes(self) -> pd.DataFrame:
        """The rows that are votes, which skips and dead pages are not, with `step` from 0 and `value` from 0 to 1."""
        choices = VOTES[self.scale]
        votes = self.rows.loc[self.rows["judgment"].isin(choices), ["cataloguer", *ITEM, "judgment"]]
        votes = votes.sort_values([*ITEM, "cataloguer"], ignore_index=True)
        step = pd.Index(choices).get_indexer(votes["judgment"])
        return votes.assign(item=votes.groupby(ITEM).ngroup(), step=step, value=step / (len(choices) - 1))


def study_judgments(name: str, *, history: bool = False, tag: str | None = None) -> Judgments:
    """The latest answers in a study, or those on one tag. With `history`, every act in order, and if it `counts`."""
    with store.reading() as db:
        study = named(db, name)
        rows = store.frame(
            db,
            f"""
            SELECT cataloguers.name AS cataloguer, {", ".join(COLUMNS[1:])} {", counts" if history else ""}
            FROM items CROSS JOIN {"history" if history else "answers"} AS answer ON item = items.id
            JOIN cataloguers ON cataloguers.id = answer.cataloguer
            WHERE items.study = ?1 AND {"?2 IS NULL" if tag is None else "tag = ?2"}
            {"ORDER BY answer.id" if history else "AND judgment || comment != '' ORDER BY 1, 2, 3"}
            """,
            [study.id, tag],
        )
        types = dict.fromkeys(COLUMNS, "str") | {"seconds": "float"} | ({"counts": "bool"} if history else {})
        return Judgments(study.scale, rows.astype(types), stored_scores(db, study.id))
