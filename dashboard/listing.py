"""Tables as HTML, with links in their cells, for the pages and the report."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from annotations.links import is_web_address
from dashboard.charts.palette import CLASSES, colour, ink_on
from dashboard.markup import render
from dashboard.words import decimal, three_places

Row = dict[str, Any]
_LONGEST = 200


class Column(NamedTuple):
    """`cell` gives a row's text or markup. `style` has any of `number`, `quiet` and `minor` (not on a phone)."""

    title: str
    cell: Callable[[Row], object]
    style: str = ""
    href: str | None = None


TAG = Column("Tag", lambda row: anchor(row["tag"], None))


def listing(frame: pd.DataFrame, columns: Sequence[Column]) -> Markup:
    """The frame as a table."""
    rows = [[column.cell(row) for column in columns] for row in frame.to_dict("records")]
    return render("listing.html", columns=columns, rows=rows)


def count(title: str, field: str, style: str = "") -> Column:
    """A column of whole numbers."""
    return Column(title, lambda row: "–" if pd.isna(row[field]) else f"{int(row[field]):,}", f"number {style}")


def score(title: str, field: str, style: str = "") -> Column:
    """A column of scores from 0 to 1, each with a small bar."""

    def cell(row: Row) -> object:
        if pd.isna(value := row[field]):
            return "–"
        return Markup('<span class="meter"><i style="width:{:.0%}"></i></span>{}').format(value, decimal(value))

    return Column(title, cell, f"number {style}")


def figure(title: str, field: str, style: str = "") -> Column:
    """A column of statistics, any of which may be undefined."""
    return Column(title, lambda row: three_places(row[field]), f"number {style}")


def statistics(frame: pd.DataFrame) -> Markup:
    """A study's statistics, with their intervals and notes."""

    def interval(row: Row) -> str:
        return "" if pd.isna(row["low"]) else f"{decimal(row['low'])} to {decimal(row['high'])}"

    columns = [
        Column("Statistic", lambda row: row["statistic"]),
        figure("Value", "value"),
        Column("95% interval", interval, "number"),
        Column("", lambda row: row["note"], "quiet"),
    ]
    return listing(frame, columns)


def anchor(text: str, href: str | None) -> Markup:
    """Users' text, as a link to another view if there is one."""
    text = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
    return Markup('<a href="{1}"><bdi>{0}</bdi></a>' if href else "<bdi>{0}</bdi>").format(text, href)


def outside(url: str, text: str = "↗") -> Markup:
    """A link to a resource's own page. Only web addresses become links."""
    if not is_web_address(url):
        return Markup()
    form = ' <a class="outside" href="{0}" title="{0}" target="_blank" rel="noopener noreferrer">{1}</a>'
    return Markup(form).format(url, text)


def community(number: int, label: str, href: str | None = None) -> Markup:
    """A community's number in its colour, and its name."""
    form = '<span class="named"><span class="badge" style="background:{};color:{}">{}</span>{}</span>'
    return Markup(form).format(colour(number), ink_on(colour(number)), number or "–", anchor(label, href))


def tag_class(name: str) -> Markup:
    """A tag's class with a dot in its colour."""
    return Markup('<span class="class" style="--c:{}">{}</span>').format(CLASSES[name], name)
