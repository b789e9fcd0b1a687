"""Which tags name topics, and which do not?"""

import streamlit as st

from dashboard.panels.tag import tag_page
from dashboard.panels.vocabulary import vocabulary

if tag := st.query_params.get("tag"):
    tag_page(tag)
else:
    vocabulary()
