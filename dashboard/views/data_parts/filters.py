"""Filters by least support, by date and by user."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import streamlit as st

from dashboard.shell.waiting import in_background
from dashboard.views.data_parts.saving import save, version
from folkcore import datasets
from folkcore.cleaning import Cleaning
from folkcore.cleaning.rules import SUPPORT
from folkcore.datasets.by_name import most_active_users


def least(name: str, rules: Cleaning) -> None:
    data = datasets.original(name)
    values: dict[str, Any] = {}
    with st.form(f"filters {version(rules)}"):
        with st.container(horizontal=True):
            for field, what in SUPPORT.items():
                if field != "min_tag_users" or len(data.users) > 1:
                    values[field] = st.number_input(f"Fewest {what}", 1, value=getattr(rules, field), width=230)
        if len(data.daily):
            first, last = data.daily[[0, -1], 0].astype("datetime64[D]")
            with st.container(horizontal=True):
                for field, label in (("since", "From"), ("until", "Until")):
                    day = getattr(rules, field)
                    values[field] = st.date_input(
                        label, day, date(1000, 1, 1), date.max, format="YYYY-MM-DD", width=230
                    )
            st.caption(f"The data runs from {first} to {last}. A date range also leaves out what has no date.")
        if st.form_submit_button("Apply the filters", type="primary"):
            save(name, partial(replace, **values))


def users(name: str, rules: Cleaning) -> None:
    data = datasets.original(name)
    if len(data.users) < 2:
        st.info("This data set does not tell users apart.")
        return
    table = in_background(("users", name, data.fingerprint), "Counting", most_active_users, name)
    st.caption(
        f"Before cleaning, the {len(table)} most active of {len(data.users):,} users made {table['share'].sum():.0%} "
        "of all assignments. Many tags that nobody else uses suggest a robot or a private filing system."
    )
    count: dict[str, Any] = {"format": "localized"}
    columns: dict[str, Any] = {
        "user": "User",
        "assignments": st.column_config.NumberColumn("Assignments", **count),
        "share": st.column_config.ProgressColumn("Share", max_value=float(table["share"].max()), format="percent"),
        "resources": st.column_config.NumberColumn("Resources", **count),
        "tags": st.column_config.NumberColumn("Tags", **count),
        "private_tags": st.column_config.NumberColumn("Tags of nobody else", **count),
        "most_used_tag": "Most used tag",
    }
    st.dataframe(table, hide_index=True, column_config=columns, height=300)
    known = list(dict.fromkeys([*table["user"], *rules.without_users, *rules.only_users]))
    with st.form(f"users {version(rules)}"):
        values: dict[str, Any] = {
            field: st.multiselect(
                label, known, getattr(rules, field), placeholder="Choose, or type any user", accept_new_options=True
            )
            for field, label in (("without_users", "Leave out these users"), ("only_users", "Keep only these users"))
        }
        if st.form_submit_button("Apply", type="primary"):
            save(name, partial(replace, **values))
