"""The figures of Cattuto et al. (2008) as frames, for any communities, and the paper's experiment on seed tags."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from folkcore.communities import Communities, find_communities, overlap, seed_sample
from folkcore.errors import FolklensError
from folkcore.explore.compare import UNASSIGNED, ami
from folkcore.explore.memo import remembered
from folkcore.folksonomy import Folksonomy
from folkcore.progress import Progress, silent

SAMPLE = 400
"""How many resources the figures of link strengths show: as many as the paper's."""
GAMMA = 0.1
"""The paper's exponent in Eq. 2."""
_BINS_A_DECADE = 5
_PAPER_SEEDS = ("design", "politics")


class Experiment(NamedTuple):
    """The communities of a sample, the seed tag of each of its resources, and the AMI between the two."""

    communities: Communities
    seeds: np.ndarray
    ami: float


def experiment(
    data: Folksonomy,
    seed_tags: Sequence[str],
    *,
    size: int = 200,
    keep_seeds: bool = True,
    k: int | None = None,
    method: str = "default",
    seed: int = 0,
    progress: Progress = silent,
) -> Experiment:
    """Draw `size` resources for each seed tag and find their communities, as the paper did for design and politics."""
    progress("Drawing the sample", 0)
    sample, seeds = seed_sample(data, list(seed_tags), size=size, seed=seed, keep_seeds=keep_seeds)
    communities = find_communities(sample, k=k, method=method, seed=seed, progress=progress)
    return Experiment(communities, np.asarray(seeds), ami(np.asarray(seeds), communities.labels))


def suggest_seeds(communities: Communities) -> list[str]:
    """Two seed tags to start from: the paper's if both are common here, or else those of two unlike communities."""
    data = communities.data
    with suppress(FolklensError):
        if all(data.frequency[data.tag_code(tag)] >= SAMPLE / 4 for tag in _PAPER_SEEDS):
            return list(_PAPER_SEEDS)
    if len(communities.summary) < 2:
        return []
    unlike = int(np.argmin(communities.similarity[0, 1:6])) + 2
    clouds = [communities.cloud(number, top=3).nlargest(1, "frequency") for number in (1, unlike)]
    return pd.concat(clouds)["tag"].unique().tolist()


def seed_recovery(result: Experiment) -> pd.DataFrame:
    """How many `resources` of each `seed_tag` fell in each `community` (with its `label`); 0 is unassigned."""
    rows = pd.DataFrame({"community": result.communities.labels, "seed_tag": result.seeds})
    counts = rows.value_counts().rename("resources").sort_index().reset_index()
    counts.insert(1, "label", _names(result.communities)[counts["community"]])
    return counts


def link_strengths(communities: Communities, seeds: np.ndarray | None = None) -> pd.DataFrame:
    """Fig. 3: the distribution of Eq. 1 over linked pairs of resources, in logarithmic bins.

    Gives the set of `pairs`, the bin's middle `strength`, its number of `links` and their probability `density`.
    The sets are all pairs and those within each seed tag or, without seeds, those within and between communities.
    """
    codes, strength = _sampled(communities)
    a, b = np.nonzero(np.triu(strength, 1))
    strengths = strength[a, b]
    if seeds is None:
        same = communities.labels[codes[a]] == communities.labels[codes[b]]
        sets = {"within a community": same, "between communities": ~same}
    else:
        sets = {f"both {tag}": (seeds[codes[a]] == tag) & (seeds[codes[b]] == tag) for tag in np.unique(seeds)}
    lowest = np.floor(np.log10(strengths.min(initial=0.1)))
    edges = np.logspace(lowest, 0, int(-lowest) * _BINS_A_DECADE + 1)
    frames = []
    for name, chosen in ({"all pairs": slice(None)} | sets).items():
        links = np.histogram(np.clip(strengths[chosen], edges[0], 1), edges)[0]
        density = links / max(links.sum(), 1) / np.diff(edges)
        middles = np.sqrt(edges[1:] * edges[:-1])
        frames.append(pd.DataFrame({"pairs": name, "strength": middles, "links": links, "density": density}))
    return pd.concat(frames).query("links > 0").reset_index(drop=True)


def strength_matrix(communities: Communities) -> tuple[pd.DataFrame, np.ndarray]:
    """Figs. 4 and 7: up to 400 resources in random order, and the matrix of Eq. 2 among them.

    The frame has `resource`, `title`, `community`, and the `position` that each takes in order of community.
    """
    codes, strength = _sampled(communities)
    labels, data = communities.labels[codes], communities.data
    position = np.argsort(np.lexsort((-strength.sum(axis=1), labels, labels == 0)))
    rows = {"resource": data.resources[codes], "title": data.titles[codes], "community": labels, "position": position}
    return pd.DataFrame(rows), strength**GAMMA


def eigenvalues(communities: Communities) -> pd.DataFrame:
    """Fig. 5: the lowest eigenvalues of the Laplacian, by `rank` from 1, which is the trivial one."""
    values = communities.spectrum.eigenvalues
    return pd.DataFrame({"rank": np.arange(1, len(values) + 1), "eigenvalue": values})


def eigenvectors(
    communities: Communities, x: int = 2, y: int = 3, *, seeds: np.ndarray | None = None, top: int = 2000
) -> pd.DataFrame:
    """Fig. 6: up to `top` resources by their components `x` and `y` in the eigenvectors of those ranks."""
    spectrum, data = communities.spectrum, communities.data
    count = spectrum.eigenvectors.shape[1]
    if not (1 <= x <= count and 1 <= y <= count):
        raise FolklensError(f"There are {count} eigenvectors here, so {x} and {y} cannot be drawn.")
    rows = np.random.default_rng(0).permutation(len(spectrum.resources))[:top]
    codes = spectrum.resources[rows]
    points = pd.DataFrame(
        {
            "resource": data.resources[codes],
            "title": data.titles[codes],
            "community": communities.labels[codes],
            "label": _names(communities)[communities.labels[codes]],
            "x": spectrum.eigenvectors[rows, x - 1],
            "y": spectrum.eigenvectors[rows, y - 1],
        }
    )
    return points if seeds is None else points.assign(seed_tag=seeds[codes])


@remembered
def _sampled(communities: Communities) -> tuple[np.ndarray, np.ndarray]:
    placed = np.flatnonzero(communities.labels)
    pool = placed if len(placed) else np.arange(len(communities.labels))
    codes = np.random.default_rng(0).choice(pool, min(SAMPLE, len(pool)), replace=False)
    return codes, overlap(communities.data, codes)


def _names(communities: Communities) -> np.ndarray:
    return np.array([UNASSIGNED, *communities.names], dtype=object)
