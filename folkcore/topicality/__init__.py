"""Which tags name topics: NTDS's curvature (Basile et al. 2015), and Folklens's own score beside it."""

from concurrent.futures import ThreadPoolExecutor

from folkcore.folksonomy import Folksonomy
from folkcore.memory import require_memory
from folkcore.parallel import repeatable
from folkcore.progress import Progress, portion, silent
from folkcore.settings import check_method, check_whole
from folkcore.topicality.ntds import build_graph
from folkcore.topicality.result import Topicality
from folkcore.topicality.score import judge_tags
from folkcore.topicality.support import measure_support

__all__ = ["Topicality", "score_tags"]


def score_tags(
    data: Folksonomy,
    *,
    method: str = "default",
    dimensions: int | None = None,
    neighbours: int | None = None,
    progress: Progress = silent,
) -> Topicality:
    """Score every tag.

    `method`, `dimensions` and `neighbours` set the word space behind NC and WNC: "paper" has the published settings,
    and the default follows the size of the data. `topicality` and `class` do not depend on them.
    """
    check_method(method)
    check_whole("dimensions", dimensions, 2, 1000)
    check_whole("neighbours", neighbours, 2, 1000)
    require_memory(data, "Scoring these tags", fixed=0)
    progress("Counting the uses of each tag", 0)
    support = measure_support(data)
    # The two do not depend on each other, and each has stretches that use only one core.
    with repeatable(), ThreadPoolExecutor(1) as beside:
        scores = beside.submit(judge_tags, data, support)
        graph = build_graph(
            data,
            support.enough,
            method=method,
            dimensions=dimensions,
            neighbours=neighbours,
            progress=portion(progress, 0.1, 1),
        )
    return Topicality(data, method, scores.result(), graph)
