"""What the parts of these pages have in common."""

import streamlit as st

from dashboard.shell.text import literal

SCALES = {"binary": "Topical or not", "likert": "Five-point scale"}


def tell(outcome: str, *notes: str) -> None:
    """Keep the outcome of an action for the next page that is drawn."""
    st.session_state["study news"] = outcome, notes


def news() -> None:
    """Show what `tell` kept, once."""
    place = st.container()  # Always there, so that the widgets below keep their places.
    if "study news" in st.session_state:
        outcome, notes = st.session_state.pop("study news")
        place.success(literal(outcome))
        for note in notes:
            place.warning(literal(note))
