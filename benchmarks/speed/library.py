"""Each feature as a notebook would call it. These functions run in a child process.

The clock starts after the imports, and after numba has started up, which is the counterpart of an import.
"""

import numpy as np

from annotations.design.creating import create_study
from benchmarks.speed.child import timed
from benchmarks.speed.features import NAME, SEARCH
from dashboard.report import report_html
from dashboard.settings import Settings
from folkcore import datasets, explore, stored
from folkcore.cleaning.suggestions import suggest_merges
from folkcore.communities import find_communities, similar
from folkcore.networks import network_bytes
from folkcore.reading import read
from folkcore.selection import largest_in_rows
from folkcore.topicality import score_tags, tag_curvature

largest_in_rows(np.ones((1, 2), np.float32), 1)


def import_file(path: str) -> None:
    with timed():
        datasets.store(read(path), NAME)


def merges() -> None:
    with timed():
        suggest_merges(datasets.load(NAME))


def topicality() -> None:
    with timed():
        len(stored.topicality(datasets.load(NAME)).table)


def study() -> None:
    with timed():
        data = datasets.load(NAME)
        create_study("first", data, topicality=stored.topicality(data), preset="rules")


def communities(*within: str) -> None:
    with timed():
        len(stored.communities(datasets.load(NAME), within=tuple(map(int, within))).summary)


def similar_resources(resource: str) -> None:
    with timed():
        similar(datasets.load(NAME), resource)


def search() -> None:
    with timed():
        explore.search(datasets.load(NAME), SEARCH)


def network() -> None:
    with timed():
        network_bytes(stored.communities(datasets.load(NAME)), kind="gexf")


def report() -> None:
    with timed():
        report_html(datasets.load(NAME), NAME, Settings())


def goodbooks(folder: str) -> None:
    data = read(folder)
    with timed():
        find_communities(data, k=20)


def delicious(path: str, wanted: str) -> None:
    data = read(path)
    with timed():
        (tag_curvature if wanted == "wnc" else score_tags)(data, method="paper")


def reading(path: str) -> None:
    with timed():
        _ = read(path).counts
