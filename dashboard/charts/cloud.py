"""Tag clouds: font size follows the logarithm of frequency, and no word touches another."""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from dashboard.charts.drawing import Card, Drawing, Figure, Link
from dashboard.charts.lettering import Sheet, ems, line_height, shorten
from dashboard.charts.palette import ACCENT, CONTRAST, colour
from dashboard.markup import render
from dashboard.words import counted, percent
from folkcore import explore
from folkcore.communities import Communities
from folkcore.explore.memo import remembered
from folkcore.folksonomy import Folksonomy

WORDS = 30
_WIDTH, _HEIGHT = 340, 220
_SMALLEST, _LARGEST, _EVEN = 11.5, 40.0, 20.0
_LONGEST = 17
"""In ems. A longer tag is cut short in the picture, and whole in its tooltip and table."""
_FILL = 0.66
"""The share of the canvas that words can usually be packed into."""


class Word(NamedTuple):
    """A tag in a cloud. `x` and `y` are its centre."""

    tag: str
    text: str
    frequency: int
    size: float
    width: float
    x: float
    y: float
    tone: str


@lru_cache(1024)
def lay_out(tags: tuple[str, ...], frequencies: tuple[int, ...]) -> tuple[list[Word], int]:
    """A place for every tag, the most frequent in the middle, and the height that they need."""
    if not tags:
        return [], _HEIGHT
    order = np.argsort(-np.array(frequencies), kind="stable")
    texts = [shorten(tags[at], _LONGEST) for at in order]
    widths, heights = np.array([ems(text) for text in texts]), np.array([line_height(text) for text in texts])
    logs = np.log(np.array(frequencies, dtype=float)[order])
    level = (logs - logs[-1]) / np.ptp(logs) if np.ptp(logs) else np.ones(len(logs))
    largest = min(_LARGEST if np.ptp(logs) else _EVEN, float((_WIDTH - 16) / (widths * level + 0.5).max()))
    height = _HEIGHT
    while True:
        sizes = np.minimum(_SMALLEST + (largest - _SMALLEST) * level, (_WIDTH - 16) / widths).round(1)
        boxes = np.column_stack([sizes * (widths + 0.2) + 4, sizes * heights])
        if boxes.prod(axis=1).sum() < _FILL * _WIDTH * height and (centres := _pack(boxes, height)):
            break
        # Shrink the large words first. Where even that is not enough, the cloud grows taller.
        largest, height = (largest - 1.5, height) if largest > _EVEN else (largest, height + 16)
    ranks = np.searchsorted(-logs, -logs) / max(len(logs), 12)
    tones = np.select([ranks < 0.2, ranks < 0.55], ["strong", "middle"], "faint")
    return [
        Word(tags[at], text, frequencies[at], float(size), round(float(size * width), 1), x, y, str(tone))
        for at, text, size, width, (x, y), tone in zip(order, texts, sizes, widths, centres, tones, strict=True)
    ], height


def _pack(boxes: np.ndarray, height: int) -> list[tuple[float, float]] | None:
    sheet, centres = Sheet(_WIDTH, height), []
    for box_width, box_height in boxes.tolist():
        if (centre := sheet.place(box_width, box_height, _WIDTH / 2, height / 2, stretch=1.45)) is None:
            return None
        centres.append(centre)
    return centres


def cloud(tags: pd.DataFrame, hue: str, link: Link = None) -> Drawing:
    """The cloud of a frame of `tag` and `frequency`. If it has a column `shared`, only those tags are coloured."""
    words, height = lay_out(tuple(tags["tag"].tolist()), tuple(tags["frequency"].astype(int).tolist()))
    if "shared" in tags:
        shared = set(tags["tag"][tags["shared"]])
        words = [word._replace(tone="strong" if word.tag in shared else "faint") for word in words]
    return Drawing(_WIDTH, height, render("cloud.svg", words=words, hue=hue, link=link), "Tag cloud")


def community_cloud(communities: Communities, number: int, kind: str, link: Link = None) -> Figure:
    """One community's `distinctive` or `frequent` tags."""
    tags = communities.cloud(number, kind=kind, top=WORDS)
    return Figure(cloud(tags, colour(number), link), tags)


def community_clouds(communities: Communities, kind: str, link: Link = None) -> Figure:
    """A card for each community, with its name, size and cloud."""
    cards, tables = [], []
    for row, (drawing, tags) in zip(communities.summary.to_dict("records"), _clouds(communities, kind), strict=True):
        number = row["community"]
        caption = f"{counted(row['size'], 'resource')} · {percent(row['share'])}"
        if pd.notna(row["stability"]):
            caption += f" · stability {row['stability']:.2f}"
        cards.append(Card(row["label"], caption, drawing, number, link(number) if link else None))
        tables += [(number, row["label"], tag, frequency) for tag, frequency in tags]
    return Figure(cards, pd.DataFrame(tables, columns=["community", "label", "tag", "frequency"]))


@remembered
def _clouds(communities: Communities, kind: str) -> list[tuple[Drawing, list[list]]]:
    figures = (community_cloud(communities, number, kind) for number in communities.summary["community"])
    return [(cast(Drawing, drawing), tags.to_numpy().tolist()) for drawing, tags in figures]


def resource_cloud(data: Folksonomy, resource: str, link: Link = None) -> Figure:
    """A resource's most frequent tags."""
    tags = explore.resource_tags(data, resource)
    return Figure(cloud(tags.head(WORDS), ACCENT, link), tags)


def resource_pair(data: Folksonomy, first: str, second: str, link: Link = None) -> Figure:
    """The clouds of two resources, with the tags that they share in colour."""
    both, cards = explore.shared_tags(data, first, second), []
    for resource in (first, second):
        tags = both[both["resource"] == resource].drop_duplicates("tag")
        shown = pd.concat([tags.head(WORDS - 5), tags[tags["shared"]], tags]).drop_duplicates("tag").head(WORDS)
        caption = f"{tags['shared'].sum():,} of its {counted(len(tags), 'tag')} shared"
        cards.append(Card(data.titles[data.resource_code(resource)] or resource, caption, cloud(shown, CONTRAST, link)))
    return Figure(cards, both)
