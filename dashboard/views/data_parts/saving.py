"""Saving a change to the cleaning."""

from collections.abc import Callable

import streamlit as st

from dashboard.shell.text import plain_failures
from folkcore import datasets
from folkcore.cleaning import Cleaning


def save(name: str, change: Callable[[Cleaning], Cleaning]) -> None:
    """Apply a change to the rules as they are now, which a colleague may have edited, and draw the page again."""
    with plain_failures():
        with st.spinner("Cleaning", show_time=True):
            datasets.set_cleaning(name, change)
        st.rerun()


def version(rules: Cleaning) -> int:
    """A part of a widget's key, so that the widget starts afresh when the rules change."""
    return hash(rules.to_json())
