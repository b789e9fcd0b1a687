"""Applying a Cleaning: users and dates first, then the thesaurus, then least support."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from folkcore.arrays import as_arrow
from folkcore.build import Coded, build
from folkcore.cleaning.rules import SUPPORT, Cleaning
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy


def clean(data: Folksonomy, cleaning: Cleaning) -> Folksonomy:
    """The data under these rules. A user who gave a resource two spellings of a merged tag counts once."""
    if data.user is None and (cleaning.without_users or cleaning.only_users or cleaning.min_tag_users > 1):
        raise FolklensError("This data set has no users, so it cannot be filtered by them. Remove that filter.")
    if data.time is None and (cleaning.since or cleaning.until):
        raise FolklensError("This data set has no dates, so it cannot be filtered by them. Remove that filter.")
    data = _keep(data, _by_user_and_date(data, cleaning))
    data = _replace_tags(data, cleaning.replacements())
    if any(getattr(cleaning, name) > 1 for name in SUPPORT):
        # Dropping a resource can leave a tag short of support, and the other way round.
        while (supported := _keep(data, _supported(data, cleaning))) is not data:
            data = supported
    return data


def _keep(data: Folksonomy, kept: np.ndarray) -> Folksonomy:
    if not kept.any():
        raise FolklensError("These cleaning rules would leave no tags at all. Loosen them.")
    return data if kept.all() else data.keep(kept)


def _by_user_and_date(data: Folksonomy, cleaning: Cleaning) -> np.ndarray:
    kept = np.ones(len(data.tag), dtype=bool)
    if cleaning.without_users:
        kept &= ~data.users.isin(cleaning.without_users)[data.user]
    if cleaning.only_users:
        kept &= data.users.isin(cleaning.only_users)[data.user]
    if cleaning.since and data.time is not None:
        kept &= data.time >= np.datetime64(cleaning.since)
    if cleaning.until and data.time is not None:
        kept &= data.time < np.datetime64(cleaning.until) + np.timedelta64(1, "D")
    return kept


def _replace_tags(data: Folksonomy, replacements: dict[str, str]) -> Folksonomy:
    if not replacements:
        return data
    data = _keep(data, ~data.tags.isin([tag for tag, other in replacements.items() if not other])[data.tag])
    tags = as_arrow(data.tags)
    rule = pc.index_in(tags, pa.array(list(replacements), tags.type))
    if rule.null_count == len(rule):
        return data
    return build(
        Coded(data.resource, as_arrow(data.resources)),
        Coded(data.tag, pc.coalesce(pa.array(list(replacements.values()), tags.type).take(rule), tags)),
        user=None if data.user is None else Coded(data.user, as_arrow(data.users)),
        count=data.count,
        time=data.time,
        title=Coded(data.resource, as_arrow(data.titles)),
        url=Coded(data.resource, as_arrow(data.urls)),
        skipped_rows=data.skipped_rows,
    )


def _supported(data: Folksonomy, cleaning: Cleaning) -> np.ndarray:
    tags = data.frequency >= cleaning.min_tag_uses
    if cleaning.min_tag_resources > 1:
        tags &= np.bincount(data.counts.indices, minlength=len(tags)) >= cleaning.min_tag_resources
    if data.user is not None and cleaning.min_tag_users > 1:
        tags &= data.tag_users[0] >= cleaning.min_tag_users
    kept = tags[data.tag]
    if cleaning.min_resource_tags > 1:
        kept &= (np.diff(data.counts.indptr) >= cleaning.min_resource_tags)[data.resource]
    return kept
