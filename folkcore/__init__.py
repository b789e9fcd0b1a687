"""Communities of resources and topical tags in a folksonomy.

Names load on first use, so that importing the package, as `folklens --help` does, costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from folkcore.errors import FolklensError as FolklensError
    from folkcore.folksonomy import Folksonomy as Folksonomy

_MODULES = {
    "FolklensError": "errors",
    "Folksonomy": "folksonomy",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'folkcore' has no attribute {name!r}")
    return getattr(import_module(f"folkcore.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
