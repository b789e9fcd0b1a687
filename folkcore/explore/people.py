"""Which users form a community's audience."""

import numpy as np
import pandas as pd

from folkcore.communities import Communities
from folkcore.errors import FolklensError
from folkcore.explore.memo import remembered
from folkcore.folksonomy import Folksonomy


def audience(communities: Communities, number: int) -> pd.DataFrame:
    """Everyone who tagged a member of a community, the most active first.

    Gives `user`, their `posts` in the community, the `share` of the community's posts that those are, and their
    `focus`: the share of all the user's posts that fall here. For a subcommunity, all means all in its parent.
    """
    communities.row_of(number)
    data = communities.data
    if data.user is None:
        raise FolklensError("This data set does not say who gave each tag, so it has no audiences.")
    post_users, resource_posts, user_posts = _posts(data)
    members = np.flatnonzero(communities.labels == number)
    starts, lengths = resource_posts[members], resource_posts[members + 1] - resource_posts[members]
    rows = np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
    users, posts = np.unique(post_users[rows], return_counts=True)
    order = np.argsort(-posts, kind="stable")
    users, posts = users[order], posts[order]
    return pd.DataFrame(
        {"user": data.users[users], "posts": posts, "share": posts / posts.sum(), "focus": posts / user_posts[users]}
    )


def core_audience(people: pd.DataFrame) -> int:
    """How few users of an `audience` made half of its posts."""
    return int(np.searchsorted(people["posts"].cumsum(), people["posts"].sum() / 2)) + 1


@remembered
def _posts(data: Folksonomy) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each post's user, where each resource's posts start, and each user's number of posts."""
    assert data.user is not None
    users = data.user[data.post_starts[:-1]]
    return users, np.searchsorted(data.post_starts, data.resource_starts), np.bincount(users)
