"""Networks with a readable name on every node: the map of the communities, and the neighbours of a tag."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from dashboard.charts.drawing import Drawing, Figure, Link
from dashboard.charts.lettering import Sheet, ems, line_height, shorten
from dashboard.charts.palette import ACCENT, CONTRAST, NEUTRAL, colour
from dashboard.markup import render
from dashboard.words import counted
from folkcore import explore
from folkcore.communities import Communities
from folkcore.topicality import Topicality

_TYPE = 12.5
_PHONE = 340


class _Node(NamedTuple):
    """A disc with lines of text under it. `x` and `y` run from 0 to 1 until it is placed."""

    x: float
    y: float
    radius: float
    colour: str
    lines: Sequence[str]
    tooltip: str
    href: str | None
    mark: str = ""

    @property
    def leading(self) -> float:
        return line_height("".join(self.lines))

    @property
    def box(self) -> tuple[float, float]:
        width = max([2 * self.radius, *(ems(line) * _TYPE for line in self.lines)])
        return width + 8, 2 * self.radius + len(self.lines) * _TYPE * self.leading + 8


def community_map(communities: Communities, link: Link = None) -> Figure:
    """Communities as discs whose area follows their size, near to and linked with those that share their tags."""
    places, links = explore.community_map(communities)
    scale = min(200, 900 / np.sqrt(max(len(places), 1)), 62 / np.sqrt(places["share"].max()))
    weights = links["weight"] / links["weight"].max()
    edges = [(a - 1, b - 1, 1 + 6 * w, 0.2 + 0.3 * w) for a, b, w in zip(links["a"], links["b"], weights, strict=True)]

    def draw(width: int, height: int, scale: float) -> Drawing:
        nodes = [
            _Node(
                *((row.x, row.y) if width > height else (row.y, row.x)),
                radius=max(scale * np.sqrt(row.share), 10),
                colour=colour(row.community),
                lines=[shorten(part, 10.5) for part in row.label.split(", ", 2)[:2]],
                tooltip=f"{row.label}: {counted(row.size, 'resource')}",
                href=link(row.community) if link else None,
                mark=str(row.community),
            )
            for row in places.itertuples()
        ]
        return _draw(nodes, edges, width, height, NEUTRAL, "Map of the communities")

    wide = draw(1120, 400 if len(places) < 8 else 620, scale)
    return Figure(wide._replace(narrow=draw(_PHONE, 420, 0.6 * scale)), places)


def neighbour_graph(topicality: Topicality, tag: str, link: Link = None) -> Figure:
    """A tag in the middle of its nearest neighbours, with the links among them."""
    places, links = explore.neighbour_map(topicality, tag)
    nodes = [_Node(0.5, 0.5, 9, CONTRAST, [shorten(tag, 11)], tag, None)] + [
        _Node(
            *(row.x, row.y, 4.5, ACCENT, [shorten(row.tag, 11)]),
            tooltip=f"{row.tag}: similarity {row.similarity:.2f}",
            href=link(row.tag) if link else None,
        )
        for row in places.itertuples()
    ]
    ends = (pd.Index(places["tag"]).get_indexer(links[end]) + 1 for end in "ab")
    edges = [(a, b, 1.4, 0.2 + 0.4 * weight) for a, b, weight in zip(*ends, links["weight"], strict=True)]
    spokes = [(0, at, 0.7, 0.3) for at in range(1, len(nodes))]
    wide, narrow = (_draw(nodes, spokes + edges, width, 420, ACCENT, "Neighbouring tags") for width in (620, _PHONE))
    own = pd.DataFrame({"a": tag, "b": places["tag"], "weight": places["similarity"]})
    return Figure(wide._replace(narrow=narrow), pd.concat([own, links], ignore_index=True))


def _draw(
    nodes: list[_Node], edges: list[tuple[int, int, float, float]], width: int, height: int, hue: str, description: str
) -> Drawing:
    """`edges` holds the positions of two nodes, and a line's width and opacity."""
    height = max(height, int(sum(np.prod(node.box) for node in nodes) / (0.45 * width)))
    while (placed := _place(nodes, width, height)) is None:
        height += height // 8
    lines = [(placed[a].x, placed[a].y, placed[b].x, placed[b].y, *look) for a, b, *look in edges]
    body = render("network.svg", nodes=placed, lines=lines, hue=hue, size=_TYPE, ems=ems)
    return Drawing(width, height, body, description)


def _place(nodes: list[_Node], width: int, height: int) -> list[_Node] | None:
    sheet, placed = Sheet(width, height, cell=4), []
    for node in nodes:
        box_width, box_height = node.box
        wish = (width * (0.07 + 0.86 * node.x), height * (0.07 + 0.86 * node.y))
        if (centre := sheet.place(box_width, box_height, *wish)) is None:
            return None
        placed.append(node._replace(x=centre[0], y=centre[1] - box_height / 2 + 4 + node.radius))
    return placed
