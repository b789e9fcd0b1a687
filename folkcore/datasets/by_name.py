"""Long work on a data set by its name, for a caller in another process."""

from pathlib import Path
from typing import Any

import pandas as pd

from folkcore.cleaning.suggestions import suggest_merges
from folkcore.cleaning.users import dominant_users
from folkcore.datasets.changes import check_name, store
from folkcore.datasets.loading import load, original
from folkcore.progress import Progress, portion, silent


def import_file(path: Path, name: str, *, source: str, progress: Progress = silent, **options: Any) -> str:
    """Read a file or folder with `options`, and store it."""
    from folkcore.reading import read

    check_name(name)
    data = read(path, progress=portion(progress, 0, 0.8), **options)
    return store(data, name, source=source, progress=portion(progress, 0.8, 1))


def suggested_merges(name: str, *, progress: Progress = silent) -> pd.DataFrame:
    """`suggest_merges` on the cleaned data, so that merges which are in force are not suggested again."""
    return suggest_merges(load(name), progress=progress)


def most_active_users(name: str, *, progress: Progress = silent) -> pd.DataFrame:
    """`dominant_users` on the imported data, so that users who are left out still show."""
    progress("Counting each user's tags", 0.2)
    return dominant_users(original(name))
