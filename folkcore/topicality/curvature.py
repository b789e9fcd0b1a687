"""NTDS, steps 3 and 4: node curvature and weighted node curvature (Basile et al. 2015).

    NC(t)  = linked pairs of t's neighbours / (nn (nn − 1) / 2)
    WNC(t) = Σ over those pairs (a, b) of min(w_ta, w_tb, w_ab) / (nn (nn − 1) / 2)

Two tags are linked if either chose the other. With neighbours a 0.9, b 0.8 and c 0.5, and links a–b 0.7 and
b–c 0.6, NC is 2/3 and WNC is 0.4.
"""

import numpy as np

from folkcore.parallel import in_blocks, kernel


def curvature(neighbours: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """NC and WNC of each tag, from the rows of its neighbours (ascending) and of their weights."""
    size, count = neighbours.shape
    core = int(neighbours.max()) + 1
    ends, links, link_weights = np.zeros(core, np.int64), neighbours[:core].astype(np.uint32), weights[:core].copy()
    in_blocks(lambda start, stop: _list_once(start, stop, neighbours, ends, links, link_weights), core, 1024)
    sums = np.zeros((size, 2))
    arrays = (neighbours, weights, ends, links, link_weights, sums)
    in_blocks(lambda start, stop: _triangles(start, stop, *arrays), size, 256)
    nc, wnc = sums.T / (count * (count - 1) / 2)
    return nc, wnc


@kernel
def _list_once(
    start: int, stop: int, neighbours: np.ndarray, ends: np.ndarray, links: np.ndarray, weights: np.ndarray
) -> None:
    """Leave each link in one list only: of two tags that chose each other, the earlier keeps it."""
    for tag in range(start, stop):
        for place in range(neighbours.shape[1]):
            other = neighbours[tag, place]
            if other < tag:
                low, high = 0, neighbours.shape[1] - 1
                while low < high:
                    middle = (low + high) // 2
                    low, high = (middle + 1, high) if neighbours[other, middle] < tag else (low, middle)
                if neighbours[other, low] == tag:
                    continue
            links[tag, ends[tag]], weights[tag, ends[tag]] = other, weights[tag, place]
            ends[tag] += 1


@kernel
def _triangles(
    start: int,
    stop: int,
    neighbours: np.ndarray,
    weights: np.ndarray,
    ends: np.ndarray,
    links: np.ndarray,
    link_weights: np.ndarray,
    sums: np.ndarray,
) -> None:
    zero = np.float32(0)
    weight_to = np.full(len(ends), -1, np.float32)
    for tag in range(start, stop):
        for place in range(neighbours.shape[1]):
            weight_to[neighbours[tag, place]] = weights[tag, place]
        for place in range(neighbours.shape[1]):
            a, to_a = neighbours[tag, place], weights[tag, place]
            others, strengths = links[a], link_weights[a]
            pairs, total = 0, zero
            for link in range(ends[a]):
                to_b = weight_to[others[link]]
                pairs += to_b >= zero
                total += max(zero, min(to_a, to_b, strengths[link]))
            sums[tag, 0] += pairs
            sums[tag, 1] += total
        for place in range(neighbours.shape[1]):
            weight_to[neighbours[tag, place]] = -1
