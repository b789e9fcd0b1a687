"""Dataclasses of arrays as .npz files. Nothing is pickled, and the zip checksums show any damage."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, get_type_hints
from zipfile import BadZipFile, ZipFile

import numpy as np
from scipy import sparse

from folkcore.home import replacing

_CSR_PARTS = ("data", "indices", "indptr", "shape")


def write_archive(path: Path, parts: Mapping[str, Any]) -> None:
    """Store arrays, numbers, text, sparse matrices and dataclasses of those, each under its name."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, **dict(_flatten(parts, "")))


def _flatten(parts: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in parts.items():
        if isinstance(value, sparse.csr_array):
            yield from _flatten({part: getattr(value, part) for part in _CSR_PARTS}, f"{prefix}{name}.")
        elif is_dataclass(value):
            yield from _flatten(vars(value), f"{prefix}{name}.")
        else:
            yield prefix + name, value


def read_archive(path: Path, kinds: Mapping[str, type]) -> dict[str, Any]:
    """The parts with these names and types."""
    with ZipFile(path) as archive:
        return _rebuild(archive, kinds, "")


def _array(archive: ZipFile, name: str) -> np.ndarray:
    """`np.load` stops where the array's header says, which may be damaged, and the checksum counts only at the end."""
    with archive.open(f"{name}.npy") as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):
            raise BadZipFile(f"{name} is longer than its header says")
    return array


def _rebuild(archive: ZipFile, kinds: Mapping[str, type], prefix: str) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    for name, kind in kinds.items():
        if kind is sparse.csr_array:
            *arrays, shape = (_array(archive, f"{prefix}{name}.{part}") for part in _CSR_PARTS)
            parts[name] = sparse.csr_array(tuple(arrays), shape=tuple(shape))
        elif is_dataclass(kind):
            parts[name] = kind(**_rebuild(archive, get_type_hints(kind), f"{prefix}{name}."))
        else:
            array = _array(archive, prefix + name)
            parts[name] = array if kind is np.ndarray else array.item()
    return parts
