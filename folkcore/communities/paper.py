"""Communities exactly as Cattuto et al. (2008) define them: directions in the lowest eigenvectors of Q = S − W."""

import warnings

import numpy as np
from scipy import sparse

from folkcore.communities.checks import RESAMPLES
from folkcore.communities.clouds import MOST_DENSE, CloudIndex, links, tag_shares
from folkcore.communities.kmeans import cluster_directions
from folkcore.communities.partition import SHOWN_EIGENVECTORS, Partition, Spectrum, best_matches
from folkcore.linear import fix_signs, indicator, reciprocal, times, unit_rows
from folkcore.progress import Progress
from folkcore.selection import draw

GAMMA = 0.1
LANDMARKS = 5_000
"""Above `MOST_DENSE` resources, Q is of this many, and its eigenvectors are extended to the rest."""
EIGENVALUES = 20


def matrix_side(resources: int) -> int:
    return resources if resources <= MOST_DENSE else LANDMARKS


def paper_partition(
    counts: sparse.csr_array, linked: np.ndarray, *, k: int | None, seed: int, progress: Progress
) -> Partition:
    """Partition the resources with the codes `linked`, each of which shares a tag with another."""
    random = np.random.default_rng(seed)
    clouds = tag_shares(counts).astype(np.float32)
    progress("Measuring the overlap of tag clouds", 0)
    landmarks = draw(linked, matrix_side(len(linked)), random)
    matrix = links(clouds[landmarks], GAMMA)
    labels = np.full(counts.shape[0], -1)
    if not (tied := matrix.any(axis=1)).all():
        landmarks, matrix = landmarks[tied], matrix[np.ix_(tied, tied)]
    if len(landmarks) < 2:
        return Partition(labels + 1, np.zeros(0), Spectrum.empty(), has_structure=False)

    progress("Finding the lowest eigenvectors", 0.2)
    values, vectors = lowest_eigenpairs(matrix, max(k or 0, EIGENVALUES))
    # "Communities correspond to well-separated eigenvalues": those before the widest gap.
    k = k or 2 + int(np.diff(values[1:], append=values[-1]).argmax())
    directions = _directions(vectors, k)
    labels[landmarks] = found = cluster_directions(directions, k, random, starts=10)

    progress("Placing all resources", 0.6)
    rest, index = np.setdiff1d(linked, landmarks), CloudIndex(clouds[landmarks])
    centres = unit_rows(indicator(found, found.max() + 1) @ unit_rows(directions))
    for block in np.split(rest, range(4096, len(rest), 4096)):
        weights = index.overlap(clouds[block], gamma=GAMMA)
        # Row i of Q·v = λ·v gives v_i = Σ w_ij·v_j / (S_ii − λ). Only the direction matters, and λ is small.
        nearest = (times(weights, directions) @ centres.T).argmax(axis=1)
        labels[block] = np.where(weights.any(axis=1), nearest, -1)

    progress("Testing each community on resamples", 0.85)
    matches = []
    for _ in range(RESAMPLES):
        part = draw(np.arange(len(found)), min(max(len(found) // 2, 2 * k), 1500), random)
        again = _directions(lowest_eigenpairs(matrix[np.ix_(part, part)], k)[1], k)
        matches.append(best_matches(found[part], cluster_directions(again, k, random, starts=3), found.max() + 1))
    shown = draw(np.arange(len(landmarks)), LANDMARKS, random)
    spectrum = Spectrum(values, vectors[shown, :SHOWN_EIGENVECTORS], landmarks[shown])
    return Partition(labels + 1, np.mean(matches, axis=0), spectrum, has_structure=True)


def _directions(vectors: np.ndarray, k: int) -> np.ndarray:
    return vectors[:, 1 : max(k, 2)]


def lowest_eigenpairs(matrix: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The lowest eigenpairs of Q for the links W. The constant one comes first, even in a disconnected network."""
    from scipy.linalg import eigh
    from scipy.sparse.linalg import lobpcg

    size, degree = len(matrix), matrix.sum(axis=1, dtype=np.float64)
    count, constant = min(count, size), np.full((size, 1), size**-0.5)
    if count < 2:
        return np.zeros(1), constant
    if size <= max(2000, 6 * count):
        # The added term lifts the constant vector above all others, and changes no other eigenpair.
        laplacian = np.diag(degree) - matrix + (2 * degree.max() + 1) / size
        values, vectors = eigh(laplacian, subset_by_index=(0, count - 2))
    else:
        # Q is nearly diagonal, so the degrees precondition it well; Lanczos needs hundreds of passes for its low end.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            values, vectors = lobpcg(
                lambda block: degree[:, None] * block - times(matrix, block),
                np.random.default_rng(0).standard_normal((size, count + 4)),
                M=lambda block: reciprocal(degree)[:, None] * block,
                Y=constant,
                largest=False,
                tol=1e-5 * degree.mean(),
                maxiter=200,
            )
        lowest = np.argsort(values)[: count - 1]
        values, vectors = values[lowest], vectors[:, lowest]
    return np.append(0, np.maximum(values, 0)), np.column_stack([constant, fix_signs(vectors)])
