"""What pages ask a worker to do. Each task loads its data set by name, and sends back little or nothing."""

from collections.abc import Callable
from typing import Any

from dashboard.settings import Settings
from folkcore import datasets, explore, stored
from folkcore.cleaning import Cleaning
from folkcore.progress import Progress


def store(source: str, analysis: Callable[..., object], *, progress: Progress, **options: Any) -> None:
    """Run one of `folkcore.stored`'s analyses. The page then finds the result there."""
    progress("Reading the data set", 0)
    analysis(datasets.load(source), progress=progress, **options)


def clean(name: str, change: Cleaning | Callable[[Cleaning], Cleaning], *, progress: Progress) -> None:
    """`datasets.set_cleaning`. The page then finds the cleaned copy on the disk."""
    datasets.set_cleaning(name, change, progress=progress)


def compare_runs(source: str, first: Settings, second: Settings, *, progress: Progress) -> explore.RunComparison:
    """`explore.compare_runs` of two stored runs."""
    progress("Following each resource", 0.5)
    data = datasets.load(source)
    return explore.compare_runs(*(stored.communities(data, **run._asdict()) for run in (first, second)))


def experiment(source: str, seed_tags: list[str], *, progress: Progress, **options: Any) -> explore.Experiment:
    """`explore.experiment`."""
    return explore.experiment(datasets.load(source), seed_tags, progress=progress, **options)
