"""What do the communities rest on? The figures of Cattuto et al. (2008), on this data set or on a sample of it."""

import streamlit as st

from dashboard.panels.experiment import experiment
from dashboard.panels.figures import figures
from dashboard.shell import analysis, blocks
from dashboard.shell.text import literal

blocks.heading(
    "The structure behind the communities",
    "Resources are linked by the overlap of their tag clouds. Communities are the blocks in that network.",
)
with st.container(horizontal=True, vertical_alignment="center", key="toolbar", gap="medium"):
    view = blocks.tabs("view", {"all": "This data set", "experiment": "The paper's experiment"})
    analysis.settings_menu()
if view == "experiment":
    experiment()
else:
    communities = analysis.communities()
    if communities.note:
        st.warning(literal(communities.note))
    figures(communities)
