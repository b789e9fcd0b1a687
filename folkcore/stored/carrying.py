"""Names and merges that follow their communities when a data set is cleaned or imported again.

The new data gets communities of its own. One of them is an *heir* of an earlier one if most of its members were there.
"""

from contextlib import suppress
from typing import Any

import numpy as np

from folkcore.communities import Communities
from folkcore.communities.finding import data_inside
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.linear import cross_counts
from folkcore.progress import Progress
from folkcore.stored.edits import edited_settings, edits_path
from folkcore.stored.results import fetch_communities, keep_edited


def carry_edits(before: Folksonomy, after: Folksonomy, progress: Progress) -> None:
    """Repeat on `after` the edits of every run on `before`, at every level. Those of `before` stay as they are."""
    for settings in edited_settings(before) if before.fingerprint != after.fingerprint else ():
        with suppress(FolklensError):  # Damaged edits, or a k that the new data is too small for, forbid no change.
            _carry(_fetch(before, settings, (), progress), before, after, (), progress)


def _carry(
    old: Communities, before: Folksonomy, after: Folksonomy, within: tuple[int, ...], progress: Progress
) -> None:
    new = found = _fetch(after, old.settings, within, progress)
    # Data that has been edited before keeps the merges that it had, so undoing a rule restores exactly what was there.
    if not edits_path(found.data, found.settings, within).exists():
        unedited = _fetch(before, old.settings, old.within, progress, edited=False)
        for number in (number for number, parts in _heirs(old, unedited).items() if len(parts) > 1):
            if len(heirs := _heirs(old, new)[number]) > 1:
                new = new.merged(heirs)
    first_heirs = {number: heirs[0] for number, heirs in _heirs(old, new).items() if heirs}
    for number, heir in first_heirs.items():
        if name := old.given_names[number - 1]:
            new = new.renamed(heir, name)
    if new is not found:
        keep_edited(found, new)
    for number, heir in first_heirs.items():
        if edits_path(data_inside(old, number), old.settings, inside := (*old.within, number)).exists():
            _carry(_fetch(before, old.settings, inside, progress), before, after, (*within, heir), progress)


def _heirs(old: Communities, new: Communities) -> dict[int, list[int]]:
    """For each old community its heirs, the one with most of its members first. Only common resources count."""
    rows = old.data.resources.get_indexer(new.data.resources)
    was, now = old.labels[rows[rows >= 0]], new.labels[rows >= 0]
    both = cross_counts(was, now, (len(old.names) + 1, len(new.names) + 1))
    inherits = 2 * both > both.sum(axis=0)
    return {
        number: [int(heir) for heir in np.argsort(-both[number], kind="stable") if heir and inherits[number, heir]]
        for number in range(1, len(both))
    }


def _fetch(
    data: Folksonomy, settings: dict[str, Any], within: tuple[int, ...], progress: Progress, *, edited: bool = True
) -> Communities:
    found = fetch_communities(data, settings, within, progress, edited=edited)
    assert found is not None
    return found
