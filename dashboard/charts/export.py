"""Charts and drawings as specifications, SVG and PNG."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Any

import vl_convert
from markupsafe import Markup

from dashboard.charts.drawing import Card, Chart, Drawing, Picture
from dashboard.charts.lettering import shorten
from dashboard.markup import FONT, render

_LINK = re.compile("<a [^>]*>(?:<title>[^<]*</title>)?|</a>")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PRINT = {
    "font": FONT,
    "view": {"stroke": None},
    "axis": {"gridColor": "#e9ebef", "domain": False, "labelFontSize": 11, "titleFontSize": 12, "titleFontWeight": 400},
    "axisX": {"labelSeparation": 6},
    "legend": {"labelFontSize": 11, "titleFontWeight": 400},
}


def specification(chart: Chart) -> dict[str, Any]:
    """The chart as Vega-Lite, with its data."""
    return chart.to_dict(validate=False)


def svg(picture: Picture, chart_width: int = 720) -> str:
    """The picture as the text of an SVG file, for a white page. Nothing is fetched."""
    if isinstance(picture, Chart):
        sized = {"width": chart_width} | specification(picture)
        text = vl_convert.vegalite_to_svg(sized, config=_PRINT, allowed_base_urls=[])
    elif isinstance(picture, Drawing):
        text = render("file.svg", drawing=picture)
    else:
        columns = min(max(len(picture), 1), 3 if len(picture) in (5, 6, 9) else 4)
        text = render("file.svg", drawing=_sheet(picture, columns))
    return _NOT_XML.sub("\ufffd", _LINK.sub("", str(text)).replace("\n", ""))


def _sheet(cards: Sequence[Card], columns: int) -> Drawing:
    width = max((card.drawing.width for card in cards), default=0) + 24
    height = max((card.drawing.height for card in cards), default=0) + 66
    body = render("sheet.svg", cards=cards, columns=columns, width=width, height=height, shorten=shorten)
    return Drawing(width * columns, height * max(ceil(len(cards) / columns), 1), body, "")


def picture_html(picture: Picture) -> Markup:
    """The picture as a part of a page."""
    if isinstance(picture, Chart):
        form = Markup('<div class="chart small"><div class="wide">{}</div><div class="narrow">{}</div></div>')
        return form.format(Markup(svg(picture)), Markup(svg(picture, 280)))
    if isinstance(picture, Drawing):
        return render("picture.html", drawing=picture, cards=None)
    return render("picture.html", drawing=None, cards=picture)


def picture_bytes(picture: Picture, kind: str) -> bytes:
    """The contents of an `svg` or `png` file. The PNG has three pixels to a point, enough for print."""
    return svg(picture).encode() if kind == "svg" else vl_convert.svg_to_png(svg(picture), ppi=216)
