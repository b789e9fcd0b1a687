"""The script that Streamlit runs: the bar at the top, then the page that the address names."""

import streamlit as st

from dashboard.shell.address import PAGES
from dashboard.shell.header import ICON, header
from dashboard.shell.text import plain_failures

page = st.navigation(
    [st.Page(f"views/{name}.py", title=title, url_path=name, default=name == "communities") for name, title in PAGES],
    position="hidden",
)
st.set_page_config(page_title=f"{page.title} · Folklens", page_icon=ICON, layout="wide")
with plain_failures():
    header(page.url_path or "communities")
    page.run()
