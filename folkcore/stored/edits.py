"""Communities that a user has renamed or merged.

An edit means something only for the communities that it was made on, so the file holds those too. It is named by
the data and the settings but not by the version: a release with a better method leaves edited communities alone.
"""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from folkcore.communities import Communities
from folkcore.communities.finding import checked_settings
from folkcore.communities.partition import Partition, Spectrum
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy
from folkcore.home import home
from folkcore.settings import METHODS
from folkcore.stored.archive import read_archive, write_archive

FORMAT = 1
_ARRAYS = ("labels", "stability", "eigenvalues", "eigenvectors", "resources")


def edits_path(data: Folksonomy, settings: dict[str, Any], within: tuple[int, ...]) -> Path:
    """Subcommunities go by their own data, so that their edits outlast a renumbering of their parent."""
    k = "split" if within else settings["k"] or "auto"
    return home() / "edits" / f"{data.fingerprint}-{settings['method']}-{k}-{settings['seed']}.npz"


def edited_settings(data: Folksonomy) -> list[dict[str, Any]]:
    """The settings of each run on this data that has edits at any level."""
    names = sorted(path.stem for path in (home() / "edits").glob(f"{data.fingerprint}-*.npz"))
    runs = (re.fullmatch(rf"\w+-({'|'.join(METHODS)})-(?:auto|(\d+))-(\d+)", name) for name in names)
    return [checked_settings(int(run[2]) if run[2] else None, run[1], int(run[3])) for run in runs if run]


def edits_stamp(path: Path) -> tuple[int, int, int] | None:
    """Something cheap that changes with every edit; None if there is none."""
    if not path.exists():
        return None
    status = path.stat()
    return status.st_mtime_ns, status.st_ino, status.st_size


def write_edits(communities: Communities) -> None:
    path = edits_path(communities.data, communities.settings, communities.within)
    parts = {
        "format": FORMAT,
        "names": json.dumps(communities.given_names),
        "has_structure": communities.has_structure,
        "labels": communities.labels,
        "stability": communities.partition.stability,
        **vars(communities.spectrum),
    }
    try:
        write_archive(path, parts)
    except OSError as error:
        raise FolklensError(
            f"The change was not saved in {path.parent}: {error.strerror}. "
            "Make room there, or set FOLKLENS_HOME to a folder that you can write to."
        ) from error


def read_edits(path: Path) -> tuple[Partition, tuple[str, ...]]:
    """The edited communities, and the names that were given to them."""
    try:
        if read_archive(path, {"format": int})["format"] > FORMAT:
            raise FolklensError("These communities were edited in a newer Folklens. Upgrade Folklens to open them.")
        parts = read_archive(path, {"names": str, "has_structure": bool, **dict.fromkeys(_ARRAYS, np.ndarray)})
    except (FolklensError, PermissionError):
        raise
    except Exception as error:  # zipfile and NumPy have half a dozen exceptions for damage.
        raise FolklensError(
            f"The names and merges in {path} are damaged. Restore that file from a backup, or delete it to start anew."
        ) from error
    spectrum = Spectrum(parts["eigenvalues"], parts["eigenvectors"], parts["resources"])
    partition = Partition(parts["labels"], parts["stability"], spectrum, parts["has_structure"])
    return partition, tuple(json.loads(parts["names"]))
