"""The shape of a data set, as small frames: a few hundred rows whatever its size."""

import numpy as np
import pandas as pd

from folkcore.folksonomy import Folksonomy

_POINTS = 120


def by_rank(values: np.ndarray) -> pd.DataFrame:
    """`value` against `rank`, largest first, at ranks that are evenly spread on a logarithmic axis."""
    ranks = np.unique(np.geomspace(1, len(values), _POINTS).round().astype(np.int64))
    return pd.DataFrame({"rank": ranks, "value": np.sort(values)[len(values) - ranks]})


def tag_uses(data: Folksonomy) -> pd.DataFrame:
    """How often tags were given, by rank."""
    return by_rank(data.frequency)


def resource_tags(data: Folksonomy) -> pd.DataFrame:
    """How many different tags resources have, by rank."""
    return by_rank(np.diff(data.counts.indptr))


def user_assignments(data: Folksonomy) -> pd.DataFrame:
    """How many assignments users made, by rank. The data must have users."""
    return by_rank(data.user_frequency)


def over_time(data: Folksonomy) -> pd.DataFrame:
    """The assignments in each day, month or year with any, from `start` to `end`. The data must have times.

    The earliest and the latest ten-thousandth are left out, so that one wrong date does not squeeze the rest.
    """
    total = np.cumsum(data.daily[:, 1])
    daily = data.daily[np.searchsorted(total, total[-1] * 0.0001) : np.searchsorted(total, total[-1] * 0.9999) + 1]
    days = daily[:, 0].astype("datetime64[D]")
    span = daily[-1, 0] - daily[0, 0]
    periods = days.astype(f"datetime64[{'D' if span < 120 else 'M' if span < 365 * 20 else 'Y'}]")
    starts, period = np.unique(periods, return_inverse=True)
    return pd.DataFrame(
        {
            "start": starts.astype("datetime64[s]"),
            "end": (starts.astype(np.int64) + 1).astype(starts.dtype).astype("datetime64[s]"),
            "assignments": np.bincount(period, weights=daily[:, 1]).astype(np.int64),
        }
    )


def most_used_tags(data: Folksonomy, top: int) -> pd.DataFrame:
    """The `top` most used tags with their `uses`, most used first."""
    least = np.partition(data.frequency, -min(top, len(data.tags)))[-min(top, len(data.tags))]
    codes = np.flatnonzero(data.frequency >= least)
    codes = codes[np.argsort(-data.frequency[codes], kind="stable")[:top]]
    return pd.DataFrame({"tag": data.tags[codes], "uses": data.frequency[codes]})
