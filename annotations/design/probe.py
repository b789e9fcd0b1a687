"""Knowing a study's data set again. Its name may change, and cleaning changes its hash, but most of its rows stay."""

import json
from contextlib import suppress
from weakref import WeakKeyDictionary

import numpy as np

from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy

_PAIRS = 64
_ENOUGH = 0.25
_FOUND: WeakKeyDictionary[Folksonomy, dict[str, float]] = WeakKeyDictionary()


def probe(data: Folksonomy) -> str:
    """Some (resource, tag) pairs from all over the data, as JSON."""
    rows = np.unique(np.linspace(0, len(data.tag) - 1, _PAIRS).astype(int))
    return json.dumps(list(zip(data.resources[data.resource[rows]], data.tags[data.tag[rows]], strict=True)))


def recognises(probe: str, data: Folksonomy, *, same_name: bool) -> bool:
    """Whether the data holds a quarter of the pairs; or any of them, if it also has the same name."""
    known = _FOUND.setdefault(data, {})
    if probe not in known:
        pairs = json.loads(probe)
        known[probe] = sum(_holds(data, *pair) for pair in pairs) / max(len(pairs), 1)
    return known[probe] >= _ENOUGH or (same_name and known[probe] > 0)


def _holds(data: Folksonomy, resource: str, tag: str) -> bool:
    with suppress(FolklensError):
        code = data.resource_code(resource)
        start, stop = np.searchsorted(data.resource, np.array([code, code + 1], dtype=data.resource.dtype))
        return data.tag_code(tag) in data.tag[start:stop]
    return False
