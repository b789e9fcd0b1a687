"""Charts and tables on the page, and the menu that takes them away. A file is made only when it is asked for."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

import pandas as pd
import streamlit as st

from dashboard.charts.drawing import Chart, Figure, Picture
from dashboard.charts.export import picture_bytes, specification
from dashboard.shell import blocks
from folkcore.tables import table_bytes

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]
"""A frame, or a function that makes a large one on demand."""


def download(label: str, file_name: str, contents: Callable[[], bytes], *, key: str) -> None:
    """A button that makes a file when it is pressed."""
    safe_name = re.sub(r"[^\w.]+", "-", file_name).strip("-.")[-120:]
    st.download_button(label, contents, safe_name, key=f"download {key} {label}", on_click="ignore")


def export_menu(
    name: str,
    *,
    table: Table | None = None,
    picture: Picture | None = None,
    files: Mapping[str, tuple[str, Callable[[], bytes]]] | None = None,
    reproduce: str | None = None,
    label: str = "Export",
    note: str = "",
) -> None:
    """A menu of a picture as SVG and PNG, a table as CSV and Parquet, other `files` by label, and a command.

    `name` is the stem of the files' names, and must be unique on the page.
    """

    def table_file(kind: str) -> bytes:
        return table_bytes(table() if callable(table) else table, kind)

    with st.popover(label, icon=":material/download:", type="tertiary", key=f"export {name}"):
        if note:
            st.caption(note)
        with st.container(horizontal=True):
            if picture is not None:
                for kind in ("svg", "png"):
                    download(kind.upper(), f"{name}.{kind}", partial(picture_bytes, picture, kind), key=name)
            if table is not None:
                download("CSV", f"{name}.csv", partial(table_file, "csv"), key=name)
                download("Parquet", f"{name}.parquet", partial(table_file, "parquet"), key=name)
            for text, (file_name, contents) in (files or {}).items():
                download(text, file_name, contents, key=name)
        if reproduce:
            st.caption("The same by command")
            blocks.copyable(reproduce)


def show_chart(
    chart: Chart, name: str, *, table: Table | None = None, reproduce: str | None = None, **more: Any
) -> Any:
    """Draw a chart across the page, with its export menu. `more` goes to `st.vega_lite_chart`."""
    event = st.vega_lite_chart(spec=specification(chart), width="stretch", **more)
    export_menu(name, table=table, picture=chart, reproduce=reproduce)
    return event


def show_figure(figure: Figure, name: str, *, reproduce: str, **more: Any) -> Any:
    """Draw a figure of any kind, with its export menu. `more` goes to `st.vega_lite_chart`."""
    if isinstance(figure.picture, Chart):
        return show_chart(figure.picture, name, table=figure.table, reproduce=reproduce, **more)
    blocks.picture(figure.picture, key=name)
    export_menu(name, table=figure.table, picture=figure.picture, reproduce=reproduce)
    return None
