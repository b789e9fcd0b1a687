"""Synthetic folksonomies of several shapes with planted topics, made apart from the product's own generator."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from folkcore.folksonomy import Folksonomy
from folkcore.reading import read


@dataclass(frozen=True)
class Shape:
    resources: int
    topics: int
    skew: float
    """Topic i has a size in proportion to i ** -skew."""
    generic: float
    """The share of assignments that are generic tags."""
    stray: float = 0.1
    """The share that are tags of some other topic."""
    length: float = 12
    """The median number of assignments to a resource."""
    vocabulary: int = 150


def zipf(random: np.random.Generator, choices: int, size: int, exponent: float = 1.0) -> np.ndarray:
    weights = np.arange(1.0, choices + 1) ** -exponent
    return random.choice(choices, size, p=weights / weights.sum())


def plant(shape: Shape, seed: int) -> tuple[Folksonomy, np.ndarray]:
    """The folksonomy, and the topic of each of its resources."""
    random = np.random.default_rng(seed)
    topics = zipf(random, shape.topics, shape.resources, shape.skew)
    lengths = np.ceil(random.lognormal(np.log(shape.length), 0.7, shape.resources)).astype(int)
    resource = np.repeat(np.arange(shape.resources), lengths)
    size, kind = len(resource), random.random(len(resource))
    topic = np.where(kind > 1 - shape.stray, zipf(random, shape.topics, size, shape.skew), topics[resource])
    tag = np.where(
        kind < shape.generic,
        -1 - zipf(random, 60, size),
        topic * shape.vocabulary + zipf(random, shape.vocabulary, size),
    )
    data = read(pd.DataFrame({"resource": resource, "tag": "t" + pd.Series(tag).astype("str")}))
    return data, topics[data.resources.astype(int)]
