"""The form that imports a file of judgments."""

from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from annotations.files.judgments import read_judgments
from annotations.files.scores import read_scores
from annotations.files.transfer import import_judgments
from annotations.judgments import Judgments
from annotations.studies import LONGEST_NAME, all_studies
from dashboard.shell import analysis, current, uploads
from dashboard.shell.address import go
from dashboard.shell.text import in_page_words, literal, plain_failures
from dashboard.views.data_parts.corrections import DATES, LABELS
from dashboard.views.study_parts.shared import SCALES, tell
from dashboard.words import counted
from folkcore.errors import FolklensError

_LABELS = {name: LABELS[name] for name in ("date_order", "encoding", "separator", "sheet")} | {"scale": "Scale"}
_LARGEST_MB = 200


def import_form() -> None:
    """Show what was understood of a file, and store it when asked."""
    with st.container(width=720), plain_failures():
        file = st.file_uploader("Judgments", max_upload_size=_LARGEST_MB)
        st.caption(
            "A row for each judgment (`cataloguer`, `tag`, `judgment`, and `resource` if topical or not), "
            "or a row for each `tag` and a column for each person. CSV, Excel, JSON Lines or Parquet."
        )
        if file is None:
            return
        judgments = _judgments(file)
        rows = judgments.rows
        st.markdown(
            f"**{SCALES[judgments.scale]}:** {counted(len(rows), 'answer')} by "
            f"{counted(rows['cataloguer'].nunique(), 'cataloguer')} on {counted(rows['tag'].nunique(), 'tag')}."
        )
        name = st.text_input("Study", Path(file.name).stem[:LONGEST_NAME], LONGEST_NAME)
        existing = next((study for study in all_studies() if study.name == name.strip()), None)
        scores = {} if existing and existing.design else _scores(has_own=bool(existing) or len(judgments.scores) > 0)
        if st.button("Add to the existing study" if existing else "Import", type="primary", disabled=scores is None):
            imported = import_judgments(name, judgments, **scores or {})
            tell(imported.sentence)
            go("agreement", study=imported.study.name)


def _scores(*, has_own: bool) -> dict[str, Any] | None:
    """The options of `import_judgments` that say where scores come from; None while a file is missing."""
    source = current.source()
    choices = {
        "own": "The scores that it has" if has_own else "Nothing for now",
        "file": "A file with `tag` and `wnc`",
        "data": literal(f"The data set {current.display_name(source)}, which these tags are from"),
    }
    choice = st.radio("Compare with", list(choices), format_func=choices.__getitem__)
    if choice == "data":
        return {"data": current.data(), "source": source, "topicality": analysis.topicality()}
    if choice == "file":
        file = st.file_uploader("Scores", max_upload_size=_LARGEST_MB)
        if file is None:
            return None
        with uploads.as_file(file) as path:
            return {"scores": read_scores(path)}
    return {}


def _judgments(file: UploadedFile) -> Judgments:
    """Read the upload, with the controls that a message about it may point to."""
    with st.expander("If the file is misread"), st.container(horizontal=True):
        options: dict[str, Any] = {
            name: st.selectbox(_LABELS[name], list(titles), None, titles.__getitem__, placeholder="Automatic")
            for name, titles in (("scale", SCALES), ("date_order", DATES))
        }
        for name in ("encoding", "separator", "sheet"):
            options[name] = st.text_input(_LABELS[name], placeholder="Automatic", width=200).strip() or None
    try:
        with uploads.as_file(file) as path:
            return read_judgments(path, **options)
    except FolklensError as error:
        raise FolklensError(in_page_words(str(error), _LABELS)) from error
