"""Agreement beyond chance. `counts` is items × categories: how many people put the item in each. NaN is undefined."""

import numpy as np


def coincidences(counts: np.ndarray) -> np.ndarray:
    """Items × categories × categories: each item's ordered pairs of votes, scaled to add up to its votes."""
    others = counts.sum(axis=1) - 1
    pairs = counts[:, :, None] * (counts[:, None, :] - np.eye(counts.shape[1]))
    return pairs / np.maximum(others, 1)[:, None, None]


def krippendorff_alpha(coincident: np.ndarray, level: str) -> np.ndarray:
    """α of a coincidence matrix, or of a stack of them, at the `nominal`, `ordinal` or `interval` level."""
    totals = coincident.sum(axis=-1)
    steps = np.arange(totals.shape[-1], dtype=float)
    places = totals.cumsum(axis=-1) - totals / 2 if level == "ordinal" else steps
    distance = (places[..., :, None] - places[..., None, :]) ** 2
    if level == "nominal":
        distance = np.sign(distance)
    observed = (coincident * distance).sum(axis=(-2, -1)) * (totals.sum(axis=-1) - 1)
    expected = (totals[..., :, None] * totals[..., None, :] * distance).sum(axis=(-2, -1))
    return 1 - _ratio(observed, expected)


def observed_agreement(counts: np.ndarray) -> float:
    """The share of pairs of votes on an item that are equal, as a mean over the items with two or more."""
    votes = counts.sum(axis=1)
    shares = (counts * (counts - 1)).sum(axis=1)[votes > 1] / (votes * (votes - 1))[votes > 1]
    return float(_ratio(shares.sum(), len(shares)))


def fleiss_kappa(counts: np.ndarray) -> float:
    """Fleiss' κ, in Gwet's form, which allows items to have different numbers of votes."""
    return _beyond_chance(counts, (_prevalence(counts) ** 2).sum())


def gwet_ac1(counts: np.ndarray) -> float:
    """Gwet's AC1, which stays meaningful when nearly all votes are in one category."""
    shares = _prevalence(counts)
    return _beyond_chance(counts, (shares * (1 - shares)).sum() / (len(shares) - 1))


def cohen_kappa(tables: np.ndarray) -> np.ndarray:
    """κ for a stack of two people's categories × categories tables, with quadratic weights.

    With two categories, that is the unweighted κ.
    """
    steps = np.arange(tables.shape[-1])
    distance = (steps[:, None] - steps) ** 2
    expected = tables.sum(axis=-1)[..., :, None] * tables.sum(axis=-2)[..., None, :]
    observed = tables * tables.sum(axis=(-2, -1), keepdims=True)
    return 1 - _ratio((observed * distance).sum(axis=(-2, -1)), (expected * distance).sum(axis=(-2, -1)))


def _prevalence(counts: np.ndarray) -> np.ndarray:
    return _ratio((counts / counts.sum(axis=1, keepdims=True)).sum(axis=0), len(counts))


def _beyond_chance(counts: np.ndarray, chance: float) -> float:
    return float(_ratio(observed_agreement(counts) - chance, 1 - chance))


def _ratio(top: np.ndarray | float, bottom: np.ndarray | float) -> np.ndarray:
    return top / np.where(np.abs(bottom) > 1e-12, bottom, np.nan)
