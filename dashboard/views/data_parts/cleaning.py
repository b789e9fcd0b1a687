"""The cleaning of the current data set: its effect, and a tab for each kind of rule."""

import streamlit as st

from dashboard.shell import blocks, current
from dashboard.shell.address import go
from dashboard.shell.text import plain_failures
from dashboard.views.data_parts import filters, merges, overview
from dashboard.views.data_parts.saving import finish, save
from folkcore import datasets
from folkcore.cleaning import Cleaning


def show() -> None:
    name = current.source()
    if name not in datasets.names():
        return _offer_to_store(name)
    finish()
    rules = datasets.cleaning(name)
    note = "No rules yet. Every page and export will obey them, and each can be taken back."
    blocks.section(f"Cleaning of {name}", f"In force: {', '.join(rules.describe())}." if rules.describe() else note)
    with plain_failures():
        overview.counts(current.data().info(), before=datasets.original(name).info())
    if rules != Cleaning():
        with st.popover("Undo all cleaning", type="tertiary", icon=":material/undo:"):
            st.write("This removes the stop list, the merges and the filters.")
            if st.button("Remove all rules"):
                save(name, Cleaning())
    titles = {"tags": "Stop list and merges", "suggested": "Suggested merges", "filters": "Filters", "users": "Users"}
    parts = {"tags": merges.thesaurus, "suggested": merges.suggested, "filters": filters.least, "users": filters.users}
    parts[blocks.tabs("part", titles, style="pills")](name, rules)


def _offer_to_store(source: str) -> None:
    file = current.display_name(source)
    blocks.section(f"{file} is read straight from its file", "Cleaning is kept with a stored data set. Store a copy.")
    with st.form("copy", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", file.partition(".")[0], width=360)
        pressed = st.form_submit_button("Store a copy", type="primary")
    if pressed:
        with st.spinner("Storing"):
            name = datasets.store(current.data(), name, source=file)
        go("data", data=name, view="clean")
