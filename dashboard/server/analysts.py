"""The analysts' dashboard as an ASGI app, with Streamlit's settings in our hands alone."""

import os
from pathlib import Path

import streamlit as st
from streamlit import config

_DASHBOARD = Path(__file__).parent.parent
_SETTINGS = [str(_DASHBOARD / "server" / "streamlit.toml"), str(_DASHBOARD / "theme.toml")]


def analysts_app() -> st.App:
    """The pages. Call it once in a process."""
    # Settings meant for other apps could open the agent API, move the base path or fetch a theme from elsewhere.
    # Overriding them one by one would miss those that later releases add, so none is read.
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    config.get_config_files = lambda file_name: _SETTINGS if file_name == "config.toml" else []
    config.get_config_options(force_reparse=True)
    return st.App(_DASHBOARD / "app.py", on_script_error=_apologise)


def _apologise(error: Exception) -> bool:
    """Streamlit has logged the error. Its own words would send the visitor to Streamlit Cloud."""
    st.exception(RuntimeError("Folklens could not draw this page. The server's window has the details for a report."))
    return True
