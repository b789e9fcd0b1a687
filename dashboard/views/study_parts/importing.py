"""The form that imports a file of judgments."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from annotations.files.judgments import read_judgments
from annotations.files.scores import read_scores
from annotations.files.transfer import import_judgments
from annotations.studies import LONGEST_NAME, all_studies
from dashboard.shell import analysis, current
from dashboard.shell.address import go
from dashboard.shell.text import literal, plain_failures
from dashboard.views.study_parts.shared import SCALES, tell
from dashboard.words import counted

Read = TypeVar("Read")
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
        with st.expander("If the file is misread"):
            scale = st.selectbox("Scale", list(SCALES), None, SCALES.__getitem__, placeholder="From the answers")
            encoding = st.text_input("Encoding", placeholder="Such as cp1252").strip() or None
        judgments = _read(file, read_judgments, scale=scale, encoding=encoding)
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
        return None if file is None else {"scores": _read(file, read_scores)}
    return {}


def _read(file: UploadedFile, reader: Callable[..., Read], **options: Any) -> Read:
    """Read an upload under its own name, which tells its format and appears in messages."""
    name = "".join(letter if letter.isalnum() or letter in " .-_" else "_" for letter in file.name)[-60:].strip(". ")
    with TemporaryDirectory() as folder:
        path = Path(folder, name or "upload")
        path.write_bytes(file.getbuffer())
        return reader(path, **options)
