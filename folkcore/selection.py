"""Choosing some of many: at random, or the largest in each row."""

import numpy as np
from scipy import sparse

from folkcore.parallel import kernel


def draw(choices: np.ndarray, size: int, random: np.random.Generator) -> np.ndarray:
    """At most `size` of the choices, in their order."""
    return choices if len(choices) <= size else np.sort(random.choice(choices, size, replace=False))


def some_rows(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    """The matrix, or a fixed random sample of its rows if it has more than `most`."""
    if matrix.shape[0] <= most:
        return matrix
    return matrix[draw(np.arange(matrix.shape[0]), most, np.random.default_rng(0))]


def largest_in_rows(values: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of each row's `count` largest values, ascending, and the values. Of equals, the first are taken.

    `argpartition` is several times slower than finding the cut-off alone, and breaks ties by processor model.
    """
    place = values.shape[1] - count
    tops = np.partition(values, place, axis=1)[:, place:]
    cutoffs = np.ascontiguousarray(tops[:, 0])
    columns = np.zeros((len(values), count), np.int32)
    _collect(values, cutoffs, (tops == cutoffs[:, None]).sum(axis=1), columns)
    return columns, np.take_along_axis(values, columns, axis=1)


@kernel
def _collect(values: np.ndarray, cutoffs: np.ndarray, ties: np.ndarray, columns: np.ndarray) -> None:
    for row in range(len(values)):
        line, cutoff, equals_left, found = values[row], cutoffs[row], ties[row], 0
        for column in range(len(line)):
            if line[column] >= cutoff:
                if line[column] == cutoff:
                    if equals_left == 0:
                        continue
                    equals_left -= 1
                columns[row, found] = column
                found += 1
