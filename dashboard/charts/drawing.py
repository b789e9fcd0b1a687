"""The kinds of picture: Altair charts, and SVG drawings of our own, alone or as a set of cards."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import altair as alt
import pandas as pd
from markupsafe import Markup

# Altair checks each object against the schema as it is made, which takes longer than all else on a page.
# The tests validate every chart instead.
alt.utils.schemapi.disable_debug_mode()
alt.data_transformers.disable_max_rows()

Link = Callable[[Any], str] | None
"""Gives the address that a tag, resource or community in a drawing leads to. Exports have none."""


class Drawing(NamedTuple):
    """SVG elements on a canvas of a given size. A page shows the `narrow` one where this would be too small to read."""

    width: float
    height: float
    body: Markup
    description: str
    narrow: "Drawing | None" = None


class Card(NamedTuple):
    """A drawing under a heading. `number` is the community that it shows, if any."""

    title: str
    caption: str
    drawing: Drawing
    number: int = 0
    href: str | None = None


Chart = alt.TopLevelMixin
Picture = Chart | Drawing | Sequence[Card]


class Figure(NamedTuple):
    """A picture with the numbers that it shows, so that the screen and the export cannot differ."""

    picture: Picture
    table: pd.DataFrame
