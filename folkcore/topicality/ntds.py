"""NTDS from end to end, with the paper's settings or with ones that follow the size of the data."""

from dataclasses import dataclass

import numpy as np

from folkcore.folksonomy import Folksonomy
from folkcore.memory import require_memory
from folkcore.progress import Progress
from folkcore.topicality.curvature import curvature
from folkcore.topicality.wordspace import nearest_neighbours, word_vectors

PAPER_DIMENSIONS, PAPER_NEIGHBOURS, PAPER_LEAST_USES = 300, 200, 5
CORE_TAGS = {"default": 10_000, "paper": 40_000}
"""Axes and neighbours come from this many of the most used tags, which keeps the time linear in the rest."""


@dataclass(frozen=True, eq=False)
class TagGraph:
    """Row i of each array belongs to the tag with code `tags[i]`, and `neighbours` holds such row numbers."""

    tags: np.ndarray
    neighbours: np.ndarray
    weights: np.ndarray
    nc: np.ndarray
    wnc: np.ndarray
    dimensions: int


def build_graph(
    data: Folksonomy,
    supported: np.ndarray,
    *,
    method: str,
    dimensions: int | None,
    neighbours: int | None,
    progress: Progress,
) -> TagGraph:
    """The neighbour graph of the tags that the mask `supported` marks; for the paper's method, of all in common use."""
    paper = method == "paper"
    tags = np.flatnonzero(data.frequency >= PAPER_LEAST_USES if paper else supported)
    tags = tags[np.argsort(-data.frequency[tags], kind="stable")]
    core = min(len(tags), CORE_TAGS[method])
    dimensions = min(core, dimensions or (PAPER_DIMENSIONS if paper else int(np.clip(2 * core**0.5, 4, 150))))
    neighbours = neighbours or (PAPER_NEIGHBOURS if paper else int(np.clip(1.5 * core ** (1 / 3), 3, 100)))
    if core >= 3:
        require_memory(data, "The word space", fixed=len(tags) * (12 * dimensions + 24 * neighbours) + 30_000 * core)
        progress("Building the word space", 0)
        vectors = word_vectors(data, tags, core, dimensions, raw=paper)
        placed = np.flatnonzero(vectors.any(axis=1))  # A tag that shares no post with another has no place.
        tags, vectors, core = tags[placed], vectors[placed], int((placed < core).sum())
    if core < 3:
        return TagGraph(tags[:0], np.zeros((0, 0), np.int32), np.zeros((0, 0)), np.zeros(0), np.zeros(0), 0)
    progress("Finding each tag's neighbours", 0.55)
    nearest, weights = nearest_neighbours(vectors, core, min(neighbours, core - 1))
    progress("Measuring curvature", 0.9)
    return TagGraph(tags, nearest, weights, *curvature(nearest, weights), dimensions)
