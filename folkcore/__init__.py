"""Communities of resources and topical tags in a folksonomy.

Names load on first use, so that importing the package, as `folklens --help` does, costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from folkcore.communities import Communities as Communities
    from folkcore.communities import find_communities as find_communities
    from folkcore.communities import overlap as overlap
    from folkcore.communities import seed_sample as seed_sample
    from folkcore.communities import similar as similar
    from folkcore.communities import split_community as split_community
    from folkcore.datasets import load as load
    from folkcore.errors import FolklensError as FolklensError
    from folkcore.folksonomy import Folksonomy as Folksonomy
    from folkcore.reading import read as read
    from folkcore.tables import write_table as write_table
    from folkcore.topicality import Topicality as Topicality
    from folkcore.topicality import score_tags as score_tags
    from folkcore.topicality import tag_curvature as tag_curvature

_MODULES = {
    "Communities": "communities",
    "FolklensError": "errors",
    "Folksonomy": "folksonomy",
    "Topicality": "topicality",
    "find_communities": "communities",
    "load": "datasets",
    "overlap": "communities",
    "read": "reading",
    "score_tags": "topicality",
    "seed_sample": "communities",
    "similar": "communities",
    "split_community": "communities",
    "tag_curvature": "topicality",
    "write_table": "tables",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'folkcore' has no attribute {name!r}")
    return getattr(import_module(f"folkcore.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
