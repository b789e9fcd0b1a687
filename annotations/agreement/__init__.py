"""Agreement among cataloguers, and between them and WNC."""

import json
from dataclasses import asdict, replace
from functools import cached_property
from math import isnan
from typing import Any

import pandas as pd

from annotations.agreement import disputes, tables, wording
from annotations.agreement.figures import Figure, against_scores, among_people
from annotations.files.columns import Source
from annotations.files.judgments import read_judgments
from annotations.files.scores import read_scores
from annotations.judgments import Judgments, study_judgments
from annotations.rulings import rulings


class Agreement:
    """The evaluation of some judgments. Each part is computed when it is first asked for.

    The scores that it compares them with are never fitted to judgments.
    """

    def __init__(self, judgments: Judgments, rulings: pd.DataFrame | None = None) -> None:
        self.judgments, self.scale, self._rulings = judgments, judgments.scale, rulings

    def __repr__(self) -> str:
        return f"Agreement({self.sentence!r})"

    @cached_property
    def tags(self) -> pd.DataFrame:
        """`tag`, `score`, `match`, `closeness`, `people`, `judgments`, `wnc`, `wnc_percentile` and `topicality`."""
        return tables.by_tag(self.judgments, self.people, self.matches)

    @cached_property
    def people(self) -> pd.DataFrame:
        """The `score` for each `tag` and `cataloguer`."""
        return tables.by_person(self.judgments)

    @cached_property
    def matches(self) -> pd.DataFrame:
        """The `match` for each `tag` and pair of people, `first` and `second`."""
        return tables.by_pair(self._pairs)

    @cached_property
    def kappas(self) -> pd.DataFrame:
        """Cohen's `kappa` for each pair of people."""
        return tables.kappas(self._pairs, self.scale)

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The statistics by their names in JSON, such as `alpha` and `spearman`."""
        return against_scores(self.tags, self.people) | among_people(self.judgments, self.kappas)

    @property
    def statistics(self) -> pd.DataFrame:
        """`statistic`, `value`, the `low` and `high` end of its 95% interval, and a `note`."""
        return pd.DataFrame(map(asdict, self.figures.values()))

    @property
    def sentence(self) -> str:
        """What the statistics mean."""
        return wording.sentence(self.figures, len(self.tags))

    @property
    def umbrellas(self) -> pd.DataFrame:
        """The tags that people call topical and WNC does not."""
        return disputes.umbrella_candidates(self.tags)

    def disputed(self, top: int | None = None) -> pd.DataFrame:
        """The items that people differ on or commented on, the most disputed first, with any ruling."""
        return disputes.disputed(self.judgments, self._rulings, top)

    def to_dict(self) -> dict[str, Any]:
        """What `folklens agreement --json` prints. Undefined values are None, and `undefined` gives the reasons."""
        figures = self.figures.items()
        return {
            "scale": self.scale,
            "summary": self.sentence,
            **{name: None if isnan(figure.value) else figure.value for name, figure in figures},
            "intervals": {name: [figure.low, figure.high] for name, figure in figures if not isnan(figure.low)},
            "undefined": {name: figure.note for name, figure in figures if isnan(figure.value)},
            "umbrella_candidates": self.umbrellas["tag"].tolist(),
            "tags": json.loads(self.tags.to_json(orient="records", double_precision=15)),
        }

    @cached_property
    def _pairs(self) -> pd.DataFrame:
        return tables.pairs_of_votes(self.judgments)


def study_agreement(name: str, *, scores: Source | None = None) -> Agreement:
    """The agreement in a study, against the scores that it holds or those in a table with `tag` and `wnc`."""
    return Agreement(_scored(study_judgments(name), scores), rulings(name))


def file_agreement(source: Source, *, scores: Source | None = None, **options: Any) -> Agreement:
    """The agreement in a file or frame of judgments. Nothing is stored. `options` are those of `read_judgments`."""
    return Agreement(_scored(read_judgments(source, **options), scores))


def _scored(judgments: Judgments, scores: Source | None) -> Judgments:
    return judgments if scores is None else replace(judgments, scores=read_scores(scores))
