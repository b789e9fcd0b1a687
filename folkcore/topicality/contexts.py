"""The company that a tag keeps: correspondence analysis of the tags that share a resource."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from folkcore.linear import leading_eigenpairs, reciprocal, shuffled, times, unit_rows
from folkcore.parallel import in_blocks, kernel
from folkcore.selection import some_rows

MOST_AXES = 88
MOST_RESOURCES = 200_000
"""The axes are fitted on this many resources. Every resource still counts towards its tags' measures."""


@dataclass(frozen=True)
class Contexts:
    """A row for each tag. NaN marks a tag that stands beside others on fewer than two resources."""

    specificity: np.ndarray
    """The χ² distance of the tag's company from everyone's: 0 for a tag found anywhere, about n − 1 for one that
    keeps to an n-th of the collection."""
    prominence: np.ndarray
    """The tag's share of the clouds that it is in, weighted by that share."""
    direction: np.ndarray
    """Where its company lies, as a unit vector."""


def measure_contexts(shares: sparse.csr_array) -> Contexts:
    """From the `root_shares` of resources × tags."""
    by_tag, mass = shares.T.tocsr(), shares.sum(axis=1)
    axes = _telling_axes(some_rows(shares, MOST_RESOURCES))
    clouds = times(shares, axes)
    centres = np.zeros_like(axes)
    measures = np.full((len(axes), 2), np.nan, np.float32)
    arrays = (by_tag.indptr, by_tag.indices, by_tag.data, axes, clouds, mass, centres, measures)
    in_blocks(lambda start, stop: _leave_tag_out(start, stop, *arrays), len(axes), 512)
    return Contexts(np.maximum(measures[:, 0], 0), measures[:, 1], unit_rows(centres))


def _axes(shares: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues and standard coordinates of the co-occurrence table. Two sparse products stand in for the table."""
    by_tag = shares.T.tocsr()
    own = by_tag.power(2).sum(axis=1)
    degree = np.maximum(by_tag @ shares.sum(axis=1) - own, 0)
    # A tenth of the mean degree keeps the axes off the tiny cliques, which would otherwise take one each.
    scale = reciprocal(np.sqrt(degree + 0.1 * degree.mean()))[:, None]

    def multiply(vectors: np.ndarray) -> np.ndarray:
        scaled = scale * vectors
        return scale * (times(by_tag, times(shares, scaled)) - own[:, None] * scaled)

    values, vectors = leading_eigenpairs(multiply, len(degree), count, passes=3)
    axes = vectors * scale * np.sqrt(degree.sum())
    return values, axes - degree @ axes / max(degree.sum(), 1e-30)


def _telling_axes(shares: sparse.csr_array) -> np.ndarray:
    """The leading axes, less those that the same tags dealt out at random would have too."""
    values, axes = _axes(shares, min(MOST_AXES, 3 + int(np.sqrt(shares.shape[1]))))
    chance = _axes(shuffled(shares, seed=0), 4)[0][1]
    telling = (values > 1.1 * chance) | (np.arange(len(values)) < 4)
    return np.ascontiguousarray(axes[:, telling & (values > 0)], dtype=np.float32)


@kernel
def _leave_tag_out(
    start: int,
    stop: int,
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    axes: np.ndarray,
    clouds: np.ndarray,
    mass: np.ndarray,
    centres: np.ndarray,
    measures: np.ndarray,
) -> None:
    """Place each resource by its other tags, and take the mean product over pairs of different resources.

    Leaving out a resource's product with itself is what keeps a rare tag from looking specific by chance.
    """
    for tag in range(start, stop):
        centre, own = centres[tag], axes[tag]
        squares = weights = weight_squares = shares = share_squares = 0.0
        seen = 0
        for entry in range(indptr[tag], indptr[tag + 1]):
            root, cloud = data[entry], clouds[indices[entry]]
            weight = root * (mass[indices[entry]] - root)
            if weight < 1e-6:
                continue
            square = np.float32(0)
            for axis in range(len(centre)):
                context = root * (cloud[axis] - root * own[axis])
                centre[axis] += context
                square += context * context
            squares += float(square)
            weights += weight
            weight_squares += weight * weight
            shares += root**2
            share_squares += root**4
            seen += 1
        if seen >= 2:
            length = 0.0
            for axis in range(len(centre)):
                length += centre[axis] ** 2
            measures[tag, 0] = (length - squares) / (weights * weights - weight_squares)
            measures[tag, 1] = share_squares / shares
