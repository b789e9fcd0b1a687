"""Communities: how well seed tags that were deleted, and planted topics, are found again."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.quality import peers
from benchmarks.quality.planted import Shape, plant
from benchmarks.quality.summary import mean_with_interval
from folkcore import Folksonomy, find_communities, seed_sample
from folkcore.communities import centroids, finding, grouping, spectral

Method = Callable[[Folksonomy, int], np.ndarray]

SHAPES = {
    "40 unequal topics, a third generic": Shape(20_000, 40, 1.0, 1 / 3),
    "the same, 4,000 resources": Shape(4_000, 40, 0.7, 1 / 3),
    "3 large topics": Shape(20_000, 3, 0, 1 / 3),
    "8 topics, 5 tags each, half generic": Shape(2_000, 8, 0.5, 0.5, length=5),
    "100 topics": Shape(30_000, 100, 0.5, 1 / 3),
    "held out: 40 very unequal topics": Shape(10_000, 40, 1.3, 1 / 3, length=16, vocabulary=60),
    "held out: 15 topics, a quarter stray": Shape(5_000, 15, 0.8, 0.2, stray=0.25, vocabulary=400),
    "held out: 6 topics, 500 resources": Shape(500, 6, 0.5, 1 / 3, length=8, vocabulary=40),
}


def _ours(data: Folksonomy, k: int | None) -> np.ndarray:
    return find_communities(data, k).labels


def _with(module: object, name: str, value: Any) -> Method:
    def method(data: Folksonomy, k: int) -> np.ndarray:
        with patch.object(module, name, value):
            return _ours(data, k)

    return method


TUNED = "The same, tuned: 0.001 added to every cosine"
METHODS: dict[str, Method] = {
    "Folklens, told k": _ours,
    "Folklens, choosing k": lambda data, k: _ours(data, None),
    "scikit-learn SpectralClustering on TF-IDF cosines, told k": peers.spectral_clustering,
    TUNED: lambda data, k: peers.spectral_clustering(data, k, floor=1e-3),
    "TF-IDF, TruncatedSVD, k-means, told k": peers.svd_kmeans,
    "`--method paper`, told k": lambda data, k: find_communities(data, k, method="paper").labels,
    "Folklens without the topicality weights": _with(
        finding, "tag_weights", lambda counts, _: centroids.rarity(counts)
    ),
    "Folklens without audiences": _with(spectral, "AUDIENCE", 0),
    "Folklens with the paper's γ = 0.1": _with(grouping, "GAMMA", 0.1),
    "Folklens without refinement": _with(grouping, "refine", lambda units, by_tag, labels, passes: labels),
}


def seed_tasks(folder: Path, sets: dict[str, Folksonomy], samples: int) -> pd.DataFrame:
    """Mean AMI of each method on each group of tasks. Unassigned resources count as one more group."""
    given = pd.read_csv(folder / "community_tasks.csv").assign(group="given")
    tasks = pd.concat([given, pd.read_csv(Path(__file__).with_name("tasks.csv"))])
    rows = []
    for group, name, seeds in tasks[["group", "dataset", "seed_tags"]].itertuples(index=False):
        for sample in range(samples):
            data, truth = seed_sample(sets[name], seeds.split("|"), seed=100 + sample, keep_seeds=False)
            k = len(set(truth))
            scores = {label: adjusted_mutual_info_score(truth, method(data, k)) for label, method in METHODS.items()}
            scores["Folklens told k, less the tuned peer"] = scores["Folklens, told k"] - scores[TUNED]
            rows.append({"group": group, "sample": sample, **scores})
    by_sample = pd.DataFrame(rows).groupby(["group", "sample"], sort=False).mean()
    return by_sample.groupby("group", sort=False).agg(mean_with_interval).T.rename_axis("AMI")


def planted_topics(samples: int) -> pd.DataFrame:
    """AMI on each shape, when Folklens chooses k and the peer is told."""
    rows = []
    for name, shape in SHAPES.items():
        for sample in range(samples):
            data, truth = plant(shape, 100 + sample)
            found = _ours(data, None)
            rows.append(
                {
                    "Planted (synthetic)": name,
                    "Folklens's k": found.max(),
                    "Folklens, choosing k": adjusted_mutual_info_score(truth, found),
                    "SVD and k-means, told k": adjusted_mutual_info_score(truth, peers.svd_kmeans(data, shape.topics)),
                }
            )
    grouped = pd.DataFrame(rows).groupby("Planted (synthetic)", sort=False)
    return grouped.agg(mean_with_interval).assign(**{"Folklens's k": grouped["Folklens's k"].median().astype(int)})
