"""The controls that overrule how an upload is read. The choices are kept in the address."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from dashboard.shell.address import remember, whole_number
from folkcore.reading import Account
from folkcore.reading.formats import FORMATS
from folkcore.reading.options import NONE, ROLES

LABELS = {
    "input_format": "Format",
    "member": "File",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "separator": "Between columns",
    "header_line": "Header line",
    "tag_separator": "Between tags",
    "date_order": "Dates",
    **{f"{role}_column": f"{role.upper() if role == 'url' else role.title()} column" for role in ROLES},
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean (cp949)",
    "mac-roman": "Mac Roman",
}
DATES = {"day-first": "day-first: 31/12/2024", "month-first": "month-first: 12/31/2024"}
_MARKS = {name: name for name in ("comma", "semicolon", "bar", "space")}
_LAYOUT = ("input_format", "member", "sheet", "separator", "header_line")
"""Changing one of these gives other columns."""


def chosen() -> dict[str, Any]:
    """The reading options that the address holds."""
    options: dict[str, Any] = {name: st.query_params[name] for name in LABELS if st.query_params.get(name)}
    return options | ({"header_line": whole_number("header_line")} if "header_line" in options else {})


def show(account: Account) -> None:
    """Each control shows what was found, until the analyst chooses otherwise."""
    found = account.details
    with st.container(horizontal=True):
        _choice("input_format", {name: module.TITLE for name, module in FORMATS.items()}, found)
        for name in ("member", "sheet"):
            if len(account.choices.get(name, [])) > 1:
                _choice(name, {choice: choice for choice in account.choices[name]}, found)
        if found.get("input_format") not in ("workbook", "parquet"):
            _choice("encoding", _ENCODINGS, found, free=True)
        if "separator" in found or not found:
            _choice("separator", _MARKS | {"tab": "tab"}, found, free=True)
        if "header_line" in found or not found:
            _choice("header_line", {"0": "0: no header"} | {str(line): str(line) for line in range(1, 61)}, found)
    if not account.columns:
        return
    columns = {NONE: "none"}
    for number, name in enumerate(account.columns[:300], 1):
        columns[str(number) if name in columns else name] = f"{number}. {name}"
    with st.container(horizontal=True):
        for role in ROLES:
            names = account.roles.get(role, [])
            present = " + ".join(names) or NONE
            _choice(f"{role}_column", columns, {f"{role}_column": present} if account.roles else {})
    with st.container(horizontal=True):
        marks = {NONE: "none: one tag a cell", **_MARKS, "json": "json: a JSON array", "<>": "<a><b>"}
        _choice("tag_separator", marks, found, free=True)
        _choice("date_order", DATES, found)


def _choice(name: str, titles: Mapping[str, str], found: Mapping[str, str], *, free: bool = False) -> None:
    present = st.query_params.get(name) or found.get(name)
    values = list(dict.fromkeys([*titles, *([present] if present else [])]))
    key = f"{name} {present}"

    def change() -> None:
        columns = {f"{role}_column": None for role in ROLES if name in _LAYOUT}
        remember(**columns, **{name: st.session_state.pop(key)})

    st.selectbox(
        LABELS[name],
        values,
        index=values.index(present) if present else None,
        format_func=lambda value: titles.get(value, value),
        key=key,
        on_change=change,
        placeholder="Automatic",
        accept_new_options=free,
        width=230,
    )
