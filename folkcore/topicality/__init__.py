"""Which tags name topics: NTDS's curvature (Basile et al. 2015), and Folklens's own score beside it."""

from concurrent.futures import ThreadPoolExecutor

import pandas as pd

from folkcore.folksonomy import Folksonomy
from folkcore.memory import require_memory
from folkcore.parallel import repeatable
from folkcore.progress import Progress, portion, silent
from folkcore.settings import check_method, check_whole
from folkcore.topicality.ntds import build_graph
from folkcore.topicality.result import Topicality, curvature_table
from folkcore.topicality.score import TagScores, checked_scores, judge_tags
from folkcore.topicality.support import Support, measure_support

__all__ = ["Topicality", "score_tags", "tag_curvature"]


def score_tags(
    data: Folksonomy,
    *,
    method: str = "default",
    dimensions: int | None = None,
    neighbours: int | None = None,
    scores: TagScores | None = None,
    progress: Progress = silent,
) -> Topicality:
    """Score every tag.

    `method`, `dimensions` and `neighbours` set the word space behind NC and WNC: "paper" has the published settings,
    and the default follows the size of the data. `topicality` and `class` do not depend on them, and the `scores`
    of any earlier result on the same data save working those out again.
    """
    support = _prepare(data, method, dimensions, neighbours, progress)
    # The two do not depend on each other, and each has stretches that use only one core.
    with repeatable(), ThreadPoolExecutor(1) as beside:
        judged = beside.submit(lambda: checked_scores(data, scores) or judge_tags(data, support))
        graph = build_graph(
            data,
            support.enough,
            method=method,
            dimensions=dimensions,
            neighbours=neighbours,
            progress=portion(progress, 0.1, 1),
        )
    return Topicality(data, method, judged.result(), graph)


def tag_curvature(
    data: Folksonomy,
    *,
    method: str = "default",
    dimensions: int | None = None,
    neighbours: int | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """NTDS alone: the `tag`, `frequency`, `nc` and `wnc` of `score_tags`, and sooner. For trying out its settings."""
    enough = _prepare(data, method, dimensions, neighbours, progress).enough
    with repeatable():
        step = portion(progress, 0.1, 1)
        graph = build_graph(data, enough, method=method, dimensions=dimensions, neighbours=neighbours, progress=step)
    return curvature_table(data, graph)


def _prepare(
    data: Folksonomy, method: str, dimensions: int | None, neighbours: int | None, progress: Progress
) -> Support:
    check_method(method)
    check_whole("dimensions", dimensions, 2, 1000)
    check_whole("neighbours", neighbours, 2, 1000)
    require_memory(data, "Scoring these tags", fixed=0)
    progress("Counting the uses of each tag", 0)
    return measure_support(data)
