"""Rendered HTML on the page. Sixty clouds are one block, where sixty charts would take seconds to draw."""

from collections.abc import Mapping

import streamlit as st
from markupsafe import Markup, escape

from dashboard.markup import asset, render
from dashboard.shell.address import chosen, link_here


def show(html: Markup, *, key: str) -> None:
    """Draw markup. Its links to other views open without a page load. `key` must be unique on the page."""
    # Registering the same definition again is free, and a component belongs to the runtime that is running.
    block = st.components.v2.component("folklens_block", css=str(asset("blocks.css")), js=str(asset("block.js")))
    block(data={"html": str(escape(html))}, key=f"block {key}")


def tabs(name: str, titles: Mapping[str, str]) -> str:
    """A row of tabs that is kept in the address. Gives the open one, so that only that is computed."""
    current = chosen(name, list(titles))
    items = [(title, link_here(**{name: value}), value == current) for value, title in titles.items()]
    show(render("tabs.html", items=items), key=f"tabs {name}")
    return current
