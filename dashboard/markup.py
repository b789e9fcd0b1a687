"""HTML and SVG from templates, for the pages and the report alike. The templates escape all that they are given."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from dashboard.charts.palette import colour, ink_on, shade
from dashboard.words import HINTS, counted, percent

FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"

_templates = Environment(
    loader=PackageLoader("dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(colour=colour, shade=shade, ink_on=ink_on, hints=HINTS, FONT=FONT)
_templates.filters.update(percent=percent, counted=counted)


def render(template: str, /, **values: Any) -> Markup:
    """Fill a file of dashboard/templates."""
    return Markup(_templates.get_template(template).render(values))


@cache
def asset(name: str) -> Markup:
    """The text of a file of dashboard/assets."""
    return Markup((Path(__file__).with_name("assets") / name).read_text(encoding="utf-8"))
