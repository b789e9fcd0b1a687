"""How much evidence each tag has, and which tags have enough to be scored."""

from typing import NamedTuple

import numpy as np

from folkcore.folksonomy import Folksonomy
from folkcore.linear import along_rows, reciprocal


class Support(NamedTuple):
    """A row for each tag."""

    resources: np.ndarray
    users: np.ndarray
    sharing: np.ndarray
    private: np.ndarray
    enough: np.ndarray
    """Whether the tag has the resources and users that a score needs."""


def measure_support(data: Folksonomy) -> Support:
    resources, (users, sharing) = resources_per_tag(data), _users_per_tag(data)
    least_resources, least_users = _least_support(data)
    return Support(
        resources, users, sharing, users < least_users, (resources >= least_resources) & (users >= least_users)
    )


def resources_per_tag(data: Folksonomy) -> np.ndarray:
    """On how many resources each tag stands."""
    return np.bincount(data.counts.indices, minlength=len(data.tags)).astype(np.int32)


def _users_per_tag(data: Folksonomy) -> tuple[np.ndarray, np.ndarray]:
    """How many users gave each tag, and how widely it is shared, 0 to 1.

    Sharing is the chance that two uses of the tag come from different users, against that chance for any two
    assignments. One person's private word has 0. Without users, or with a single one, every tag has 1.
    """
    if data.user is None or len(data.users) < 2:
        return np.full(len(data.tags), len(data.users), np.int32), np.ones(len(data.tags), np.float32)
    users, squares = data.tag_users
    same_user, activity = squares / data.frequency**2.0, data.user_frequency / len(data.user)
    sharing = np.minimum((1 - same_user) * reciprocal(np.array(1 - activity @ activity)), 1)
    return users.astype(np.int32), sharing.astype(np.float32)


def _least_support(data: Folksonomy) -> tuple[int, int]:
    """The fewest resources and users that a tag needs for a score. Small collections are asked for less."""
    resources = 5 if len(data.resources) >= 2500 else 3 if len(data.resources) >= 1000 else 2
    users = 3 if len(data.users) >= 200 else 2 if len(data.users) >= 10 else 0
    return resources, users


def agreement_per_tag(data: Folksonomy) -> np.ndarray:
    """The chance that, where one user gave the tag, another user of the same resource gave it too.

    Tags with few chances to be repeated lean on the collection's rate. NaN if no tag is ever repeated.
    """
    counts = data.counts
    if data.user is None or counts.data.max() < 2:
        return np.full(len(data.tags), np.nan, np.float32)
    posts = np.bincount(data.resource[data.post_starts[:-1]], minlength=len(data.resources))
    # Each resource has one say, so that the few that everybody tagged do not decide.
    say = along_rows(counts, (posts > 1) * reciprocal(posts))
    others = along_rows(counts, reciprocal(posts - 1))
    chances = np.bincount(counts.indices, say * counts.data, len(data.tags))
    repeats = np.bincount(counts.indices, say * counts.data * (counts.data - 1) * others, len(data.tags))
    prior = 2
    return ((repeats + prior * repeats.sum() / chances.sum()) / (chances + prior)).astype(np.float32)
