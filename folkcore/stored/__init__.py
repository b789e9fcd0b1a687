"""The analyses as the dashboard and the commands see them: kept under FOLKLENS_HOME, with the user's edits.

A call whose result is stored costs next to nothing, and gives the same object until that result is edited.
"""

from collections.abc import Iterable

from folkcore.communities import Communities
from folkcore.communities.finding import checked_settings
from folkcore.folksonomy import Folksonomy
from folkcore.progress import Progress, silent
from folkcore.stored.edits import edits_path
from folkcore.stored.results import fetch_communities, fetch_topicality, keep_edited
from folkcore.topicality import Topicality

__all__ = ["communities", "has_communities", "has_topicality", "is_edited", "merge", "rename", "reset", "topicality"]


def topicality(
    data: Folksonomy,
    *,
    method: str = "default",
    dimensions: int | None = None,
    neighbours: int | None = None,
    progress: Progress = silent,
) -> Topicality:
    """`score_tags`, computed once."""
    result = fetch_topicality(data, {"method": method, "dimensions": dimensions, "neighbours": neighbours}, progress)
    assert result is not None
    return result


def has_topicality(
    data: Folksonomy, *, method: str = "default", dimensions: int | None = None, neighbours: int | None = None
) -> bool:
    """Would `topicality` return without computing?"""
    options = {"method": method, "dimensions": dimensions, "neighbours": neighbours}
    return fetch_topicality(data, options, None) is not None


def communities(
    data: Folksonomy,
    *,
    k: int | None = None,
    method: str = "default",
    seed: int = 0,
    within: Iterable[int] = (),
    progress: Progress = silent,
) -> Communities:
    """`find_communities`, computed once. `within=(3, 1)` opens community 3, then its subcommunity 1."""
    result = fetch_communities(data, checked_settings(k, method, seed), tuple(within), progress)
    assert result is not None
    return result


def has_communities(
    data: Folksonomy, *, k: int | None = None, method: str = "default", seed: int = 0, within: Iterable[int] = ()
) -> bool:
    """Would `communities` return without computing?"""
    return fetch_communities(data, checked_settings(k, method, seed), tuple(within), None) is not None


def rename(found: Communities, number: int, name: str) -> None:
    """Name a community for good. Empty text brings back the name made from its tags."""
    keep_edited(found, found.renamed(number, name))


def merge(found: Communities, numbers: Iterable[int]) -> None:
    """Make these communities one. All are then numbered by size again."""
    keep_edited(found, found.merged(numbers))


def is_edited(found: Communities) -> bool:
    """Is there anything for `reset` to undo?"""
    return edits_path(found.data, found.settings, found.within).exists()


def reset(found: Communities) -> None:
    """Forget the names and merges of this level."""
    edits_path(found.data, found.settings, found.within).unlink(missing_ok=True)
