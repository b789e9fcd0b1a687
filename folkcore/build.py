"""From columns of names to a Folksonomy in its canonical order."""

import numpy as np
import pandas as pd

from folkcore.folksonomy import Folksonomy, normalise_tag


def build(frame: pd.DataFrame) -> Folksonomy:
    """Build from valid columns `resource` and `tag`, and any of `user`, `count`, `time`, `title` and `url`.

    A repeated (user, resource, tag) counts once, at its earliest time. Without users, counts add up.
    """
    resource, resources = pd.factorize(frame["resource"].astype("str"), sort=True)
    spelling, spellings = pd.factorize(frame["tag"].astype("str"))
    folded, tags = pd.factorize(pd.Index([normalise_tag(tag) for tag in spellings], dtype="str"), sort=True)
    rows = pd.DataFrame({"resource": resource, "tag": folded[spelling]})
    users = pd.Index([], dtype="str")
    if "user" in frame:
        rows["user"], users = pd.factorize(frame["user"].astype("str"), sort=True)
    rows["count"] = frame["count"].to_numpy() if "count" in frame else 1
    rows["time"] = frame["time"].to_numpy("datetime64[s]") if "time" in frame else np.datetime64("NaT", "s")
    keys = [key for key in ("resource", "user", "tag") if key in rows]
    rows = rows.groupby(keys, as_index=False).agg({"count": "sum", "time": "min"})

    def per_resource(column: str) -> pd.Index:
        if column not in frame:
            return pd.Index([""] * len(resources), dtype="str")
        return pd.Index(frame[column].astype("str").fillna("").groupby(resource).max())

    return Folksonomy(
        resources=resources,
        tags=tags,
        users=users,
        titles=per_resource("title"),
        urls=per_resource("url"),
        resource=rows["resource"].to_numpy(np.int32),
        tag=rows["tag"].to_numpy(np.int32),
        user=rows["user"].to_numpy(np.int32) if "user" in frame else None,
        count=None if "user" in frame else rows["count"].to_numpy(np.int64),
        time=rows["time"].to_numpy("datetime64[s]") if "time" in frame else None,
    )
