"""Renaming and merging communities. The edits are stored, and reach every page, command and export."""

import streamlit as st

from dashboard.settings import path_text
from dashboard.shell import analysis
from dashboard.shell.address import go
from dashboard.shell.text import plain_failures
from folkcore import stored
from folkcore.communities import Communities
from folkcore.communities.result import LONGEST_NAME


def rename(communities: Communities, number: int) -> None:
    """A menu that renames a community."""
    label = communities.names[number - 1]
    # A new name gives the menu a new key, which closes it.
    key = f"rename {communities.within} {number} {label}"
    with (
        st.popover("Rename", icon=":material/edit:", type="tertiary", key=key),
        st.form(f"{key} form", border=False, width=300),
    ):
        name = st.text_input(
            "Name", label, max_chars=LONGEST_NAME, help="Empty brings back the name made from its tags."
        )
        if st.form_submit_button("Save", type="primary"):
            with plain_failures():
                stored.rename(communities, number, name)
                st.rerun()


def merge(communities: Communities, number: int) -> None:
    """A menu that merges a community with others, or takes back the edits of its level."""
    names = {row.community: f"{row.community}  {row.label}" for row in communities.summary.itertuples()}
    others = sorted(set(names) - {number}, key=lambda other: -communities.similarity[number - 1, other - 1])
    key = f"merge {communities.within} {number} {len(names)}"
    with st.popover("Merge", icon=":material/merge:", type="tertiary", key=key), plain_failures():
        with st.form(f"{key} form", border=False, width=300):
            other = st.selectbox("Merge with", others, format_func=names.__getitem__, help="The most alike come first.")
            if st.form_submit_button("Merge the two", type="primary", disabled=not others) and other:
                member = int((communities.labels == number).argmax())
                with st.spinner("Merging"):
                    stored.merge(communities, [number, other])
                merged = int(analysis.communities(communities.within).labels[member])
                go("communities", community=path_text((*communities.within, merged)))
        sure = stored.is_edited(communities) and st.checkbox("Undo all names and merges of this level")
        if sure and st.button("Undo them", icon=":material/undo:"):
            stored.reset(communities)
            go("communities", within=path_text(communities.within))
