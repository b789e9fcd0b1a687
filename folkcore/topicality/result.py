"""The scores of all tags, as frames."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.topicality.ntds import TagGraph
from folkcore.topicality.score import CLASSES, INGREDIENTS, TagScores


def curvature_table(data: Folksonomy, graph: TagGraph) -> pd.DataFrame:
    """A row for each tag, in the order of `data.tags`. Those outside the graph have no NC or WNC."""
    nc, wnc = np.full((2, len(data.tags)), np.nan)
    nc[graph.tags], wnc[graph.tags] = graph.nc, graph.wnc
    return pd.DataFrame({"tag": data.tags, "frequency": data.frequency, "nc": nc.round(6), "wnc": wnc.round(6)})


@dataclass(frozen=True, eq=False, repr=False)
class Topicality:
    """Which tags name topics. `score_tags` makes one."""

    data: Folksonomy
    method: str
    scores: TagScores
    graph: TagGraph

    def __repr__(self) -> str:
        counts = np.bincount(self.scores.classes, minlength=len(CLASSES))
        return f"Topicality({', '.join(f'{count:,} {name}' for name, count in zip(CLASSES, counts, strict=True))})"

    @property
    def settings(self) -> dict[str, Any]:
        """The settings of the word space, as they were used."""
        return {"method": self.method, "dimensions": self.graph.dimensions, "neighbours": self.graph.weights.shape[1]}

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each tag, in the order of `data.tags`. A tag with too little evidence has no scores."""
        topicality = self.scores.topicality.astype(np.float64).round(6)
        return curvature_table(self.data, self.graph).assign(
            **{
                "topicality": topicality,
                "class": pd.Index(CLASSES, dtype="str")[self.scores.classes],
                "resources": self.scores.resources,
                "users": self.scores.users,
                "uncertainty": (1 - np.abs(2 * topicality - 1)).round(6),
            }
        )

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """For each tag, what each ingredient adds to the log-odds of its score, with its WNC and breadth beside."""
        ingredients = pd.DataFrame(self.scores.evidence.astype(np.float64), columns=list(INGREDIENTS))
        return ingredients.assign(wnc=self.table["wnc"], breadth=np.log1p(self.scores.breadth))

    def neighbourhood(self, tag: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The tag's neighbours (`tag`, `similarity`), nearest first, and the links among them (`a`, `b`, `weight`)."""
        graph = self.graph
        rows = np.flatnonzero(graph.tags == self.data.tag_code(tag))
        if not len(rows):
            raise FolklensError(f"The tag {tag!r} is used too little beside other tags to have neighbours.")
        order = np.argsort(-graph.weights[rows[0]], kind="stable")
        near = graph.neighbours[rows[0], order]
        chooser, place = np.nonzero(np.isin(graph.neighbours[near], near))
        ends = np.sort([near[chooser], graph.neighbours[near[chooser], place]], axis=0)
        names = self.data.tags
        nodes = pd.DataFrame({"tag": names[graph.tags[near]], "similarity": graph.weights[rows[0], order]})
        edges = pd.DataFrame(
            {
                "a": names[graph.tags[ends[0]]],
                "b": names[graph.tags[ends[1]]],
                "weight": graph.weights[near[chooser], place],
            }
        )
        return nodes, edges.drop_duplicates(["a", "b"], ignore_index=True)
