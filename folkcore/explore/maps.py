"""Networks laid out in the plane: the communities by similarity, and the neighbours of one tag."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import minimum_spanning_tree, shortest_path

from folkcore.communities import Communities
from folkcore.topicality import Topicality

_LINKS_EACH = 2
_ROUNDS = 120


class Network(NamedTuple):
    """`nodes` has `x` and `y` from 0 to 1. `links` names its ends in `a` and `b`, and has a `weight`."""

    nodes: pd.DataFrame
    links: pd.DataFrame


def community_map(communities: Communities) -> Network:
    """The summary of the communities with a place for each, and links from each to those most like it."""
    summary = communities.summary
    similarity = np.array(communities.similarity, dtype=float).reshape(len(summary), len(summary))
    np.fill_diagonal(similarity, 0)
    relative = similarity / max(similarity.max(initial=0), 1e-12)
    length = 1.3 - np.sqrt(relative)
    linked = minimum_spanning_tree(np.where(similarity > 0, length, 0)).toarray() > 0
    np.put_along_axis(linked, np.argsort(-similarity, axis=1, kind="stable")[:, :_LINKS_EACH], True, axis=1)
    linked = (linked | linked.T) & (similarity > 0)
    a, b = np.nonzero(np.triu(linked))
    x, y = _positions(np.where(linked, length, 0)).T
    return Network(summary.assign(x=x, y=y), pd.DataFrame({"a": a + 1, "b": b + 1, "weight": similarity[a, b]}))


def neighbour_map(topicality: Topicality, tag: str, *, top: int = 30) -> Network:
    """A tag's `top` nearest neighbours (`tag`, `similarity`), placed by the links among them.

    The tag itself is left out, since it links to them all. A topic's neighbours then form one mesh, and a hub's
    fall into separate clumps.
    """
    nodes, links = topicality.neighbourhood(tag)
    nodes = nodes.nlargest(top, "similarity").reset_index(drop=True)
    names = pd.Index(nodes["tag"])
    a, b = names.get_indexer(links["a"]), names.get_indexer(links["b"])
    shown = (a >= 0) & (b >= 0)
    length = np.zeros((len(nodes), len(nodes)))
    length[a[shown], b[shown]] = 1.5 - links["weight"].to_numpy()[shown]
    x, y = _positions(length).T
    return Network(nodes.assign(x=x, y=y), links[shown].reset_index(drop=True))


def _positions(length: np.ndarray) -> np.ndarray:
    """Points whose distances follow the shortest paths of a graph, by stress majorisation (Gansner et al. 2004).

    It starts from classical scaling, so the same graph always gives the same picture.
    """
    size = len(length)
    if size < 3:
        return np.column_stack([(np.arange(size) + 0.5) / max(size, 1), np.full(size, 0.5)])
    distance = shortest_path(length, directed=False)
    apart = np.isinf(distance)
    distance[apart] = distance[~apart].max() + 1
    centring = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-0.5 * centring @ distance**2 @ centring)
    points = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    points *= np.where(points[0] > 0, -1, 1)
    points += np.random.default_rng(0).normal(0, 0.01, points.shape)
    weight = np.divide(1, distance**2, out=np.zeros_like(distance), where=distance > 0)
    inverse = np.linalg.pinv(np.diag(weight.sum(axis=1)) - weight, hermitian=True)
    for _ in range(_ROUNDS):
        pull = weight * distance / np.maximum(np.linalg.norm(points[:, None] - points, axis=2), 1e-9)
        points = inverse @ (pull.sum(axis=1)[:, None] * points - pull @ points)
    return (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
