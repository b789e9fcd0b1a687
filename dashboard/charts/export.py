"""Charts and drawings as specifications, SVG and PNG."""

import re
from typing import Any

import altair as alt
import vl_convert

# Altair checks each object against the schema as it is made, which takes longer than all else on a page.
# The tests validate every chart instead.
alt.utils.schemapi.disable_debug_mode()
alt.data_transformers.disable_max_rows()

Chart = alt.TopLevelMixin
Picture = Chart | str
"""An Altair chart, or a drawing as the text of an SVG file."""

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PRINT = {
    "font": FONT,
    "view": {"stroke": None, "continuousWidth": 640, "continuousHeight": 320},
    "axis": {"gridColor": "#e9ebef", "domain": False, "labelFontSize": 11, "titleFontSize": 12, "titleFontWeight": 400},
    "legend": {"labelFontSize": 11, "titleFontWeight": 400},
}


def specification(chart: Chart) -> dict[str, Any]:
    """The chart as Vega-Lite, with its data."""
    return chart.to_dict(validate=False)


def svg(picture: Picture) -> str:
    """The picture as the text of an SVG file, for a white page. Nothing is fetched."""
    if not isinstance(picture, str):
        picture = vl_convert.vegalite_to_svg(specification(picture), config=_PRINT, allowed_base_urls=[])
    return _NOT_XML.sub("\ufffd", picture)


def picture_bytes(picture: Picture, kind: str) -> bytes:
    """The contents of an `svg` or `png` file. The PNG has three pixels to a point, enough for print."""
    return svg(picture).encode() if kind == "svg" else vl_convert.svg_to_png(svg(picture), scale=3)
