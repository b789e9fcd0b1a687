"""The bar at the top of every page: the pages, the search box and the data set."""

import streamlit as st

from dashboard.markup import asset, render
from dashboard.shell import blocks, current
from dashboard.shell.address import PAGES, go, link
from folkcore import datasets

ICON = str(asset("icon.svg"))
_REACHED_BY_LINK = ("resource", "search")


def header(page: str) -> None:
    """Draw the bar, with `page` marked."""
    st.html(f"<style>{asset('page.css')}</style>")
    items = [(title, link(name), name == page) for name, title in PAGES if name not in _REACHED_BY_LINK]
    with st.container(horizontal=True, vertical_alignment="center", key="bar"):
        with st.container(key="pages"):
            blocks.show(
                render("navigation.html", items=items, home=link("communities"), icon=asset("icon.svg")), key="bar"
            )
        with st.container(horizontal=True, wrap=False, key="tools"):
            _search_box(page)
            _data_box(page)


def _search_box(page: str) -> None:
    present = st.query_params.get("q", "") if page == "search" else ""
    key = f"search {page} {present}"
    typed = st.text_input(
        "Search",
        present,
        max_chars=200,
        key=key,
        type="search",
        placeholder="Tag or title",
        label_visibility="collapsed",
    )
    if typed.strip() != present.strip():
        del st.session_state[key]
        go("search", q=typed.strip())


def _data_box(page: str) -> None:
    sources = current.sources()
    name = st.query_params.get("data")
    present = current.served() if not name else name if name in datasets.names() else None
    key = f"data set {present}"
    picked = st.selectbox(
        "Data set",
        sources,
        index=None if present is None else sources.index(present),
        format_func=lambda source: source if source in datasets.names() else f"{current.display_name(source)} (file)",
        key=key,
        label_visibility="collapsed",
    )
    if picked != present:
        del st.session_state[key]
        go("communities" if page in _REACHED_BY_LINK else page, data=None if picked == current.served() else picked)
