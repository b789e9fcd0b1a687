"""Topicality, 0 to 1, and the class of each tag.

A tag names a topic if it keeps to one kind of company (specificity), is a main thing said of its resources
(prominence), is repeated by other users of those resources (agreement), and is more than one person's word (sharing).
Each is taken against what is typical of the collection, and their logarithms add up to the log-odds.
"""

from dataclasses import dataclass

import numpy as np

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.linear import root_shares
from folkcore.topicality.breadth import measure_breadth
from folkcore.topicality.contexts import measure_contexts
from folkcore.topicality.support import Support, agreement_per_tag, measure_support, resources_per_tag

CLASSES = ("topical", "umbrella", "non-topical", "unscored")
TOPICAL, UMBRELLA, NON_TOPICAL, UNSCORED = range(4)
INGREDIENTS = ("specificity", "prominence", "agreement", "sharing")


@dataclass(frozen=True, eq=False)
class TagScores:
    """A row for each tag of the folksonomy. Unscored tags have NaN."""

    resources: np.ndarray
    users: np.ndarray
    private: np.ndarray
    """Whether too few users gave the tag for it to be more than their own word."""
    topicality: np.ndarray
    classes: np.ndarray
    """Positions in `CLASSES`."""
    evidence: np.ndarray
    """What each of the `INGREDIENTS` adds to the log-odds."""
    breadth: np.ndarray

    def of(self, tags: np.ndarray) -> "TagScores":
        """The rows with these codes."""
        return TagScores(**{name: values[tags] for name, values in vars(self).items()})


def checked_scores(data: Folksonomy, scores: TagScores | None) -> TagScores | None:
    """The scores that a caller has brought along, if they are of this data."""
    if scores and not np.array_equal(scores.resources, resources_per_tag(data)):
        raise FolklensError("These scores are of other data. Leave them out.")
    return scores


def judge_tags(data: Folksonomy, support: Support | None = None) -> TagScores:
    """Score and class every tag that has enough support."""
    resources, users, sharing, private, enough = support or measure_support(data)
    supported = np.flatnonzero(enough)
    evidence = np.full((len(data.tags), len(INGREDIENTS)), np.nan, np.float32)
    topicality, breadth = np.full((2, len(data.tags)), np.nan, np.float32)
    if len(supported) >= 2:
        shares = root_shares(data.counts[:, supported])
        contexts = measure_contexts(shares)
        known = ~np.isnan(contexts.specificity)
        scored = supported[known]
        if len(scored):
            evidence[scored] = _weigh(
                contexts.specificity[known],
                contexts.prominence[known],
                agreement_per_tag(data)[scored],
                sharing[scored],
                mass=shares.sum(axis=0)[known],
            )
            topicality[scored] = combine(evidence[scored], resources[scored])
            breadth[scored] = measure_breadth(shares, contexts.direction, topicality[supported] >= 0.5)[known]
    # Breadth itself costs specificity, so a tag over just a few topics is an umbrella from a lower score.
    umbrella = (breadth >= 2.5) & (topicality >= np.where(breadth <= 5, 0.4, 0.5))
    classes = np.select([np.isnan(topicality), umbrella, topicality >= 0.5], [UNSCORED, UMBRELLA, TOPICAL], NON_TOPICAL)
    return TagScores(resources, users, private, topicality, classes.astype(np.int8), evidence, breadth)


def combine(evidence: np.ndarray, uses: np.ndarray) -> np.ndarray:
    """Topicality from the evidence. A tag on few resources is drawn towards one half."""
    return 1 / (1 + np.exp(-0.75 * evidence.sum(axis=1) * uses / (uses + 3)))


def _weigh(
    specificity: np.ndarray, prominence: np.ndarray, agreement: np.ndarray, sharing: np.ndarray, *, mass: np.ndarray
) -> np.ndarray:
    def centred(values: np.ndarray) -> np.ndarray:
        return values - np.average(values, weights=mass)

    def capped(odds: np.ndarray) -> np.ndarray:
        """However prominent or agreed a tag is, that cannot make up for its being everywhere."""
        return np.where(odds > 0, 2 * np.tanh(odds / 2), odds)

    softened = np.log(specificity + 0.02)
    # The line is a third of the typical specificity. Where tags found everywhere drag that down, it is a fifth of
    # the upper quartile, up to 0.25; and it is never so low that chance alone would cross it.
    upper = np.quantile(specificity, 0.75, weights=mass, method="inverted_cdf")
    line = max(np.exp(np.average(softened, weights=mass)) / 3, np.clip(upper / 5, 0.08, 0.25))
    # Prominence varies little in short tag sets and a lot in counted ones. It gets the spread of specificity.
    stretch = min(3, softened.std() / max(np.log(prominence).std(), 1e-6))
    return np.column_stack(
        [
            np.log((specificity + 0.001) / line),
            capped(stretch * centred(np.log(prominence))),
            capped(np.nan_to_num(centred(np.log(agreement)))),
            2 * np.log(np.maximum(sharing, 0.01)),
        ]
    )
