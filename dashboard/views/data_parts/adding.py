"""Bringing data: an upload with a preview that can be corrected, or the download of goodbooks."""

from pathlib import Path

import streamlit as st

from dashboard.shell import blocks, jobs, uploads
from dashboard.shell.address import go, remember
from dashboard.shell.text import in_page_words, literal, plain_failures
from dashboard.shell.waiting import in_background
from dashboard.views.data_parts import corrections, overview
from folkcore import datasets
from folkcore.datasets.by_name import import_file
from folkcore.datasets.download import CREDIT
from folkcore.reading.preview import Preview, preview

_DOWNLOAD = "download goodbooks"


def show() -> None:
    token = st.query_params.get("upload", "")
    if path := uploads.held(token):
        return _upload(token, path)
    if token:
        st.info("That upload is no longer held. Choose the file again.")
    blocks.section(
        "Upload a tagging file",
        "CSV, Excel, Parquet, JSON or XML, or an export from Pinboard, Pocket, Raindrop, Zotero or a browser; zipped "
        "or not. For a set of several files, such as MovieLens, choose them together. You see a preview first.",
    )
    if files := st.file_uploader("Tagging file", accept_multiple_files=True, label_visibility="collapsed"):
        remember(upload=uploads.hold(files))
        st.rerun()
    _goodbooks()


def _upload(token: str, path: Path) -> None:
    options = corrections.chosen()
    title = path.name if path.is_file() else ", ".join(sorted(file.name for file in path.iterdir()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        blocks.section(title, "Nothing is stored yet. Check that this is what the file means.")
        if st.button("Choose another file", type="tertiary", icon=":material/close:"):
            uploads.discard(token)
            go("data", view="add")
    if name := st.query_params.get("storing"):
        _store(token, path, name, options)
    seen = in_background(("preview", token, *options.items()), "Reading the file", preview, path, **options)
    if seen.problem:
        st.error(literal(in_page_words(seen.problem.replace(token, "The upload"), corrections.LABELS)))
    else:
        _understood(seen, path.name.partition(".")[0] if path.is_file() else "my data")
    if seen.first_rows is not None:
        st.markdown("**The first rows of the file**")
        st.dataframe(seen.first_rows)
    with st.expander("Correct how the file is read", expanded=bool(seen.problem or options)):
        corrections.show(seen.account)


def _understood(seen: Preview, name: str) -> None:
    assert seen.counts is not None
    overview.counts(seen.counts)
    st.caption(literal(seen.account.summary()))
    for sentence in seen.account.notes:
        st.info(literal(in_page_words(sentence, corrections.LABELS)))
    if losses := seen.account.losses():
        with st.expander(literal(" ".join(losses)), icon=":material/playlist_remove:"):
            st.dataframe(seen.account.left_out(), hide_index=True)
    _name_form(name)
    st.markdown("**Some of the assignments, as understood**")
    st.dataframe(seen.assignments, hide_index=True)


def _name_form(suggestion: str) -> None:
    with st.form("store", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", suggestion, width=360)
        pressed = st.form_submit_button("Store and open", type="primary")
    with plain_failures():
        if pressed:
            remember(storing=datasets.check_name(name))
            st.rerun()


def _store(token: str, path: Path, name: str, options: dict) -> None:
    source = path.name if path.is_file() else "Uploaded files"
    name = in_background(("store", token, name), "Storing", import_file, path, name, source=source, **options)
    uploads.discard(token)
    go("communities", data=name)


def _goodbooks() -> None:
    blocks.section("Or try real data", f"The shelves of 10,000 books, 21 MB. {CREDIT}.")
    if "goodbooks" in datasets.names() and not jobs.find(_DOWNLOAD):
        if st.button("Open goodbooks"):
            go("communities", data="goodbooks")
    elif jobs.find(_DOWNLOAD) or st.button("Download goodbooks", icon=":material/download:"):
        name = in_background(_DOWNLOAD, "Downloading goodbooks", datasets.download_goodbooks)
        jobs.forget(_DOWNLOAD)
        if name not in datasets.names():  # It was renamed or deleted before anyone came back here.
            st.rerun()
        go("communities", data=name)
