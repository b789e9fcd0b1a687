"""The data set that the visitor is looking at."""

import os
from pathlib import Path

import streamlit as st

from folkcore import datasets
from folkcore.errors import FolklensError
from folkcore.folksonomy import Folksonomy


def served() -> str:
    """The DATA of `folklens serve`."""
    return os.environ.get("FOLKLENS_SERVED") or "demo"


def sources() -> list[str]:
    """Every data set that a visitor may open, the served one first."""
    return list(dict.fromkeys([served(), *datasets.names()]))


def source() -> str:
    """The current data set as the DATA of a command. The address can name a stored one, but never a path."""
    name = st.query_params.get("data")
    if not name:
        return served()
    if name not in datasets.names():
        raise FolklensError(f"There is no data set named {name!r}. Choose another at the top of the page.")
    return name


def display_name(source: str) -> str:
    """A data set's name, or the last part of its path."""
    return Path(source).name or source


def data() -> Folksonomy:
    """The current data set. All visitors share one copy."""
    with st.spinner("Reading the data set"):
        return datasets.load(source())
