"""Rendered HTML on the page. Sixty clouds are one block, where sixty charts would take seconds to draw."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

import pandas as pd
import streamlit as st
from markupsafe import Markup, escape

from dashboard.charts.drawing import Card, Drawing
from dashboard.charts.export import picture_html
from dashboard.listing import Column, listing
from dashboard.markup import asset, render
from dashboard.shell.address import chosen, link_here, whole_number


def show(html: Markup, *, key: str) -> None:
    """Draw markup. Its links to other views open without a page load. `key` must be unique on the page."""
    # Registering the same definition again is free, and a component belongs to the runtime that is running.
    block = st.components.v2.component("folklens_block", css=str(asset("blocks.css")), js=str(asset("block.js")))
    block(data={"html": str(escape(html))}, key=f"block {key.encode().hex()}")  # A key may not hold "__".


def picture(drawn: Drawing | Sequence[Card], *, key: str) -> None:
    """Draw a drawing, or a grid of cards."""
    show(picture_html(drawn), key=key)


def heading(
    title: str,
    lead: str = "",
    *,
    trail: Sequence[tuple[str, str]] = (),
    number: int = 0,
    facts: Mapping[str, object] | None = None,
) -> None:
    """The top of a page: the way back as (text, address), the title, the answer in a sentence, and a few figures."""
    show(render("heading.html", title=title, lead=lead, trail=trail, number=number, facts=facts), key="heading")


def section(title: str, note: str = "") -> None:
    """The heading of a part of a page, and how to read that part."""
    st.html(render("section.html", title=title, note=note))


def paged(rows: Callable[[int], tuple[pd.DataFrame, int]], columns: Sequence[Column], *, size: int = 15) -> int:
    """One page of a long table. `rows(top)` gives the first `top` rows and the number of all, which is returned."""
    wanted = whole_number("page", least=1, most=100_000) or 1
    frame, total = rows(wanted * size)
    page = min(wanted, max(ceil(total / size), 1))
    first, last = (page - 1) * size, min(page * size, total)
    html = listing(frame.iloc[first:last], columns)
    if total > size:
        previous, following = page > 1 and link_here(page=page - 1), last < total and link_here(page=page + 1)
        html += render("pager.html", first=first + 1, last=last, total=total, previous=previous, next=following)
    if total:
        show(html, key="paged")
    return total


def tabs(name: str, titles: Mapping[str, str], *, style: str = "tabs") -> str:
    """A row of `tabs` or `pills` that is kept in the address. Gives the open one, so that only that is computed."""
    current = chosen(name, list(titles))
    items = [(title, link_here(**{name: value, "page": None}), value == current) for value, title in titles.items()]
    show(render("tabs.html", items=items, style=style), key=f"tabs {name}")
    return current


def copyable(text: str) -> None:
    """A command or a link that a click copies. block.js does that, as Streamlit's button goes with its exports."""
    st.code(text, language=None, wrap_lines=True)
