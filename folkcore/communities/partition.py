"""What a method finds, before it is named and tabled."""

from dataclasses import dataclass

import numpy as np

from folkcore.linear import cross_counts

SHOWN_EIGENVECTORS = 12


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The lowest eigenvalues of the Laplacian, ascending, and their eigenvectors over a sample of resources."""

    eigenvalues: np.ndarray
    eigenvectors: np.ndarray
    """A column for each of the first eigenvalues, of which the very first is trivial; a row for each of `resources`."""
    resources: np.ndarray

    @classmethod
    def empty(cls) -> "Spectrum":
        return cls(np.zeros(0), np.zeros((0, 0)), np.zeros(0, np.int64))


@dataclass(frozen=True, eq=False)
class Partition:
    labels: np.ndarray
    """The community of each resource, from 1; 0 is unassigned."""
    stability: np.ndarray
    """Of each community."""
    spectrum: Spectrum
    has_structure: bool

    def largest_first(self) -> "Partition":
        """Renumbered by size, with ties going to the community of the earliest resource, and no empty numbers."""
        numbers, firsts, sizes = np.unique(self.labels, return_index=True, return_counts=True)
        order = numbers[np.lexsort((firsts, -sizes))]
        order = order[order > 0]
        renumbered = np.zeros(len(self.stability) + 1, np.int32)
        renumbered[order] = np.arange(1, len(order) + 1)
        return Partition(renumbered[self.labels], self.stability[order - 1], self.spectrum, self.has_structure)


def best_matches(labels: np.ndarray, again: np.ndarray, k: int) -> np.ndarray:
    """For each of k groups, its Jaccard index with its best match in another labelling (Hennig 2007)."""
    both = cross_counts(labels, again, (k, max(again.max() + 1, 1)))
    either = both.sum(axis=1, keepdims=True) + both.sum(axis=0) - both
    return (both / np.maximum(either, 1)).max(axis=1)
