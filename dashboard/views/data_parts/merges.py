"""The stop list and the merges: by hand, from a thesaurus file, and from suggestions."""

from operator import methodcaller
from typing import Any

import streamlit as st

from dashboard.settings import command
from dashboard.shell import current, uploads
from dashboard.shell.downloads import download, export_menu
from dashboard.shell.text import plain_failures
from dashboard.shell.waiting import in_background
from dashboard.views.data_parts.saving import save, version
from folkcore.cleaning import Cleaning
from folkcore.cleaning.thesaurus import read_thesaurus, thesaurus_bytes, thesaurus_frame
from folkcore.datasets.by_name import suggested_merges
from folkcore.datasets.distributions import most_used_tags

_SHOWN = 500
_TYPE = "Choose, or type any tag"


def thesaurus(name: str, rules: Cleaning) -> None:
    tags = most_used_tags(current.data(), _SHOWN)["tag"].tolist()
    stopping, merging = st.columns(2, gap="medium")
    with stopping.form(f"stop {version(rules)}", height="stretch"):
        stopped = st.multiselect("Tags to leave out", tags, placeholder=_TYPE, accept_new_options=True)
        if st.form_submit_button("Add to the stop list") and stopped:
            save(name, methodcaller("stopping", stopped))
    with merging.form(f"merge {version(rules)}"):
        merged = st.multiselect("Tags to merge", tags, placeholder=_TYPE, accept_new_options=True)
        into = st.selectbox("Into", tags, index=None, placeholder=_TYPE, accept_new_options=True)
        if st.form_submit_button("Merge"):
            if merged and into and into.strip():
                save(name, methodcaller("merging", dict.fromkeys(merged, into)))
            else:
                st.info("Choose the tags to merge, and the tag that they become.")
    table = thesaurus_frame(rules.thesaurus)
    if len(table):
        st.markdown("**Rules in force**")
        shown = table.replace({"replace by": {"": "(left out)"}})
        picked = st.dataframe(shown, hide_index=True, on_select="rerun", key=f"rules {version(rules)}").selection.rows
        with st.container(horizontal=True):
            if st.button("Take back the selected rules", disabled=not picked):
                save(name, methodcaller("restoring", table["label"].iloc[picked].tolist()))
            download(
                "Download as a thesaurus", "thesaurus.txt", lambda: thesaurus_bytes(rules.thesaurus), key="thesaurus"
            )
    with st.expander("Add the rules of a thesaurus file"):
        st.caption("VOSviewer's format: the columns `label` and `replace by`. An empty replacement leaves the tag out.")
        file = st.file_uploader("Thesaurus file", key=f"thesaurus {version(rules)}", label_visibility="collapsed")
        if file and st.button("Add these rules"):
            with plain_failures(), uploads.as_file(file) as path:
                save(name, methodcaller("merging", read_thesaurus(path)))


def suggested(name: str, rules: Cleaning) -> None:
    key = ("merges", name, current.data().fingerprint)
    found = in_background(key, "Looking for tags to merge", suggested_merges, name)
    table = found.head(_SHOWN)
    if table.empty:
        st.info("No two tags are alike in both spelling and use.")
        return
    st.caption("These tags are spelled nearly alike, and keep the same company. Tick the merges that you agree with.")
    columns: dict[str, Any] = {
        "label": "Tag",
        "replace by": "Merge into",
        "uses": st.column_config.NumberColumn("Uses", format="localized"),
        "uses of replacement": st.column_config.NumberColumn("Uses of the other", format="localized"),
        "difference": "They differ by",
        "similarity": st.column_config.ProgressColumn("Used alike", min_value=0, max_value=1, format="%.2f"),
    }
    event = st.dataframe(table, hide_index=True, column_config=columns, on_select="rerun", key=str(key))
    accepted = table.iloc[event.selection.rows]
    if st.button(f"Merge the {len(accepted):,} selected", type="primary", disabled=accepted.empty):
        save(name, methodcaller("merging", dict(zip(accepted["label"], accepted["replace by"], strict=True))))
    if len(found) > _SHOWN:
        st.caption(f"These are the first {_SHOWN} of {len(found):,}. The export has all.")
    export_menu("merges", table=found, reproduce=command("merges", name, o="merges.csv"))
