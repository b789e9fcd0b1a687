"""The users who dominate a data set."""

import numpy as np
import pandas as pd

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy


def dominant_users(data: Folksonomy, *, top: int = 20) -> pd.DataFrame:
    """The most active users: their share of all assignments, their reach, and how many tags only they use."""
    if data.user is None:
        raise FolklensError("This data set has no users.")
    users = np.argsort(-data.user_frequency, kind="stable")[:top]
    rank = np.full(len(data.users), -1, dtype=np.int32)
    rank[users] = np.arange(len(users))
    theirs = np.flatnonzero((rank >= 0)[data.user])
    rows = pd.DataFrame({"rank": rank[data.user[theirs]], "resource": data.resource[theirs], "tag": data.tag[theirs]})
    uses = rows.groupby(["rank", "tag"]).size().reset_index(name="uses")
    uses["private"] = uses["uses"] == data.frequency[uses["tag"]]
    favourite = uses.loc[uses.groupby("rank")["uses"].idxmax(), "tag"]
    return pd.DataFrame(
        {
            "user": data.users[users],
            "assignments": data.user_frequency[users],
            "share": data.user_frequency[users] / len(data.user),
            "resources": rows.groupby("rank")["resource"].nunique().to_numpy(),
            "tags": uses.groupby("rank").size().to_numpy(),
            "private_tags": uses.groupby("rank")["private"].sum().to_numpy(),
            "most_used_tag": data.tags[favourite.to_numpy()],
        }
    )
