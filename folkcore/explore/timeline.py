"""Change over time: each community's share of the tagging, a tag's use, and the tags that rise and fade."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from folkcore.communities import Communities
from folkcore.errors import FolklensError
from folkcore.explore.compare import divergence
from folkcore.explore.memo import remembered
from folkcore.explore.ranking import largest
from folkcore.explore.tags import assignments_of
from folkcore.folksonomy import Folksonomy
from folkcore.parallel import in_blocks

_UNITS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
_MOST_PERIODS = 40
_SAMPLE = 100_000
_STRAY = 0.001
"""The span leaves out this share of dates at either end, so that a few from 1970 do not stretch it."""
_THIN = 0.02
"""A period with less than this part of the average period's tagging has no shares: they would be noise."""
_FEW_USERS = 5
_BLOCK = 1 << 20


class Periods(NamedTuple):
    """The calendar periods of a data set. A last slot, past them all, takes what is undated or outside the span."""

    unit: str
    starts: pd.DatetimeIndex
    slot: np.ndarray
    """By assignment."""
    totals: np.ndarray

    @property
    def middle(self) -> int:
        """The first period of the later half of the tagging."""
        return int(np.abs(np.cumsum(self.totals)[:-1] - self.totals.sum() / 2).argmin()) + 1


@remembered
def periods(data: Folksonomy) -> Periods | None:
    """The finest calendar periods of which 40 or fewer cover the data; None unless its dates span two days."""
    if (time := data.time) is None:
        return None
    sample = time[:: max(len(time) // _SAMPLE, 1)]
    sample = np.sort(sample[~np.isnat(sample)])
    if not len(sample):
        return None
    first, last = sample[[int(len(sample) * _STRAY), -1 - int(len(sample) * _STRAY)]]
    for unit, frequency in _UNITS.items():  # noqa: B007
        start, end = pd.Period(first, frequency), pd.Period(last, frequency)
        if (end - start).n < _MOST_PERIODS:
            break
    if start == end:
        return None
    edges = pd.period_range(start, end + 1).asfreq("D", "start").asi8
    size = len(edges) - 1
    of_day = np.r_[size, np.repeat(np.arange(size), np.diff(edges)), size].astype(np.min_scalar_type(size))

    def slots(start: int, stop: int) -> np.ndarray:
        return of_day.take(time[start:stop].view(np.int64) // 86_400 - (edges[0] - 1), mode="clip")

    slot = np.concatenate(in_blocks(slots, len(time), _BLOCK))
    starts = pd.DatetimeIndex(edges[:-1].astype("datetime64[D]").astype("datetime64[s]"))
    return Periods(unit, starts, slot, _tally(data, np.zeros(len(data.tags), np.int32), data.tag, slot, 1, size)[0])


def community_shares(communities: Communities) -> pd.DataFrame:
    """For each `community` (and `label`) and `period`, its `assignments` and their `share` of the period's.

    `earlier` and `later` are the community's shares of the two halves of the tagging.
    """
    when, counts = _dated(communities.data), _community_counts(communities)
    earlier, later = (np.add.reduceat(counts, [0, when.middle], 1) / np.add.reduceat(when.totals, [0, when.middle])).T
    return _series(when, counts, **communities.summary[["community", "label"]].assign(earlier=earlier, later=later))


def tag_use(data: Folksonomy, tag: str) -> pd.DataFrame:
    """For each `period`, a tag's `assignments` and their `share` of the period's."""
    when, rows = _dated(data), assignments_of(data, data.tag_code(tag))
    counts = np.bincount(when.slot[rows], None if data.count is None else data.count[rows], len(when.starts) + 1)
    return _series(when, counts[None, :-1])


def trending_tags(data: Folksonomy, *, top: int = 12) -> pd.DataFrame:
    """The `top` tags that gained most, and that lost most, from the earlier half of the tagging to the later.

    Gives `tag`, its `trend` (rising or fading) and its share of assignments `earlier` and `later`. A trend needs
    five users, where there are fifty or more: one person's burst is not one.
    """
    return _trending(data, top).copy()


def trending_use(data: Folksonomy, *, top: int = 12) -> pd.DataFrame:
    """`trending_tags`, with a row for each `period` as in `tag_use`."""
    return _trending_use(data, top).copy()


@remembered
def _trending(data: Folksonomy, top: int) -> pd.DataFrame:
    when = _dated(data)
    half = np.searchsorted([when.middle, len(when.starts)], np.arange(len(when.starts) + 1), "right")
    half = half.astype(np.uint8)[when.slot]
    earlier, later = _tally(data, np.arange(len(data.tags)), data.tag, half, len(data.tags), 2, parts=2).T
    score = divergence(later, earlier)
    rising, fading = largest(score, 10 * top), largest(-score, 10 * top)
    rising, fading = rising[score[rising] > 0], fading[score[fading] < 0]
    if len(data.users) >= 10 * _FEW_USERS:
        rising, fading = _of_several(data, rising, half == 1), _of_several(data, fading, half == 0)
    best = np.concatenate([rising[:top], fading[:top]])
    return pd.DataFrame(
        {
            "tag": data.tags[best],
            "trend": np.where(score[best] > 0, "rising", "fading"),
            "earlier": earlier[best] / earlier.sum(),
            "later": later[best] / later.sum(),
        }
    )


@remembered
def _trending_use(data: Folksonomy, top: int) -> pd.DataFrame:
    when, trending = _dated(data), _trending(data, top)
    row = np.zeros(len(data.tags), dtype=np.int32)
    row[[data.tag_code(tag) for tag in trending["tag"]]] = np.arange(1, len(trending) + 1)
    counts = _tally(data, row, data.tag, when.slot, len(trending) + 1, len(when.starts))[1:]
    return _series(when, counts, **trending)


def _of_several(data: Folksonomy, tags: np.ndarray, during: np.ndarray) -> np.ndarray:
    assert data.user is not None
    place = np.zeros(len(data.tags), dtype=np.min_scalar_type(len(tags)))
    place[tags] = np.arange(1, len(tags) + 1)
    given = place[data.tag] * during
    rows = np.flatnonzero(given)
    pairs = pd.unique(given[rows].astype(np.int64) * len(data.users) + data.user[rows])
    return tags[np.bincount(pairs // len(data.users), minlength=len(tags) + 1)[1:] >= _FEW_USERS]


@remembered
def _community_counts(communities: Communities) -> np.ndarray:
    data, when = communities.data, _dated(communities.data)
    return _tally(data, communities.labels, data.resource, when.slot, len(communities.summary) + 1, len(when.starts))[
        1:
    ]


def _tally(
    data: Folksonomy, row_of: np.ndarray, codes: np.ndarray, slot: np.ndarray, rows: int, slots: int, parts: int = 32
) -> np.ndarray:
    """Assignments by `row_of[codes]` and by slot, without the last slot. Each of the `parts` holds a whole table."""

    def tally(start: int, stop: int) -> np.ndarray:
        cell = row_of[codes[start:stop]].astype(np.intp) * (slots + 1) + slot[start:stop]
        return np.bincount(cell, None if data.count is None else data.count[start:stop], rows * (slots + 1))

    tables = in_blocks(tally, len(codes), max(len(codes) // parts + 1, _BLOCK))
    return np.sum(tables, axis=0).reshape(rows, -1)[:, :-1]


def _dated(data: Folksonomy) -> Periods:
    if (when := periods(data)) is None:
        raise FolklensError("This data set has no dates, or all on one day, so it shows no change over time.")
    return when


def _series(when: Periods, counts: np.ndarray, **keys: pd.Series) -> pd.DataFrame:
    totals = np.where(when.totals > _THIN * when.totals.mean(), when.totals, np.nan)
    return pd.DataFrame(
        {name: values.repeat(len(totals)).array for name, values in keys.items()}
        | {
            "period": np.tile(when.starts, len(counts)),
            "assignments": counts.ravel().astype(np.int64),
            "share": (counts / totals).ravel(),
        }
    )
