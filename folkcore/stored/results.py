"""The two analyses through the cache. Given no way to report progress, these look up and never compute."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from folkcore.communities import Communities, find_communities, split_community
from folkcore.communities.finding import data_inside, scores_inside
from folkcore.communities.partition import Partition
from folkcore.communities.profiles import Profiles, describe
from folkcore.folksonomy import Folksonomy
from folkcore.parallel import repeatable
from folkcore.progress import Progress
from folkcore.stored import cache
from folkcore.stored.edits import edits_path, edits_stamp, read_edits, write_edits
from folkcore.topicality import Topicality, score_tags
from folkcore.topicality.ntds import TagGraph
from folkcore.topicality.score import TagScores, judge_tags

Scored = TypeVar("Scored", Communities, Topicality)

_parents: WeakKeyDictionary[Communities, Communities] = WeakKeyDictionary()


def fetch_topicality(data: Folksonomy, options: dict[str, Any], progress: Progress | None) -> Topicality | None:
    key = cache.digest("topicality", cache.version(), data.fingerprint, sorted(options.items()))

    def make() -> Topicality | None:
        if parts := cache.load(key, {"scores": TagScores, "graph": TagGraph}):
            return Topicality(data, options["method"], **parts)
        if progress is None:
            return None
        found = _sharing_scores(score_tags, data, **options, progress=progress)
        cache.save(key, {"scores": found.scores, "graph": found.graph})
        return found

    return cache.shared(_held_key(key, data), make)


def fetch_communities(
    data: Folksonomy,
    settings: dict[str, Any],
    within: tuple[int, ...],
    progress: Progress | None,
    *,
    edited: bool = True,
) -> Communities | None:
    """Each level rests on the one above, as the user has edited it. `edited` says whether the last has its edits."""
    level = _level(data, None, settings, (), progress, edited or bool(within))
    for depth, number in enumerate(within, start=1):
        if level is None:
            return None
        # Cutting out a community takes a pass over the data, so a look-up first asks whether it was ever opened.
        members = hashlib.sha256((level.labels - 1 == level.row_of(number)).data).hexdigest()
        mark = cache.digest("opened", level.data.fingerprint, members)
        if cache.load(mark, {}) is None:
            if progress is None:
                return None
            cache.save(mark, {})
        parent, members_data = level, _members(level, number)
        level = _level(members_data, parent, settings, within[:depth], progress, edited or depth < len(within))
        if level:
            _parents[level] = parent
    return level


def keep_edited(found: Communities, edited: Communities) -> None:
    """Store an edit, and what follows from it, so that the next look-up has nothing to compute.

    The levels above are stored too. Otherwise a better method would redraw them, and leave no way to this one.
    """
    above = _parents.get(found)
    while above:
        if not edits_path(above.data, above.settings, above.within).exists():
            _keep(above)
        above = _parents.get(above)
    _keep(edited)


def _keep(edited: Communities) -> None:
    write_edits(edited)
    _save(_key(edited.data, edited.scores if edited.within else None, _edited_members(edited.partition)), edited)


def _level(
    data: Folksonomy,
    parent: Communities | None,
    settings: dict[str, Any],
    within: tuple[int, ...],
    progress: Progress | None,
    edited: bool,
) -> Communities | None:
    path = edits_path(data, settings, within)
    stamp = edits_stamp(path) if edited else None

    def make() -> Communities | None:
        inherited = scores_inside(parent, within[-1]) if parent else None
        partition, names = read_edits(path) if stamp else (None, ())
        key = _key(data, inherited, _edited_members(partition) if partition else path.name)
        if parts := cache.load(key, {"scores": TagScores, "partition": Partition, "profiles": Profiles}):
            names = names or ("",) * len(parts["profiles"].sizes)
            return Communities(
                data, settings, within, parts["scores"], partition or parts["partition"], parts["profiles"], names
            )
        if progress is None:
            return None
        if partition:
            progress("Describing the communities that you edited", 0)
            with repeatable():
                scores = inherited or _known_scores(data) or judge_tags(data)
                profiles = describe(data, scores, partition.labels)
            found = Communities(data, settings, within, scores, partition, profiles, names)
        elif parent:
            found = replace(split_community(parent, within[-1], progress=progress), data=data)
        else:
            method, seed = settings["method"], settings["seed"]
            found = _sharing_scores(
                find_communities, data, k=settings["k"], method=method, seed=seed, progress=progress
            )
        _save(key, found)
        return found

    return cache.shared(_held_key(cache.digest(path, stamp, within, settings), data), make)


def _known_scores(data: Folksonomy) -> TagScores | None:
    parts = cache.load(_key(data, None, "scores"), {"scores": TagScores})
    return parts["scores"] if parts else None


def _sharing_scores(analyse: Callable[..., Scored], data: Folksonomy, **options: Any) -> Scored:
    """Both analyses start from the same scores under any settings, and those take a third of their time."""
    known = _known_scores(data)
    found = analyse(data, scores=known, **options)
    if known is None:
        cache.save(_key(data, None, "scores"), {"scores": found.scores})
    return found


def _members(parent: Communities, number: int) -> Folksonomy:
    """The same object on every call, so that the results which are held for it are found again."""
    opened = cache.shared(f"members-{id(parent)}-{number}", lambda: (data_inside(parent, number), parent))
    assert opened is not None
    return opened[0]


def _key(data: Folksonomy, inherited: TagScores | None, origin: str) -> str:
    scores = inherited and hashlib.sha256(inherited.topicality.data).hexdigest()
    return cache.digest("communities", cache.version(), data.fingerprint, scores, origin)


def _edited_members(partition: Partition) -> str:
    return hashlib.sha256(partition.labels.data).hexdigest()


def _save(key: str, found: Communities) -> None:
    cache.save(key, {"scores": found.scores, "partition": found.partition, "profiles": found.profiles})


def _held_key(key: str, data: Folksonomy) -> str:
    """Data with the same assignments may have other titles. A held result keeps its data, and so its id, alive."""
    return f"{key}-{id(data)}"
