"""What has changed over time?"""

import streamlit as st

from dashboard.charts import trends
from dashboard.panels import common
from dashboard.shell import analysis, blocks, current
from dashboard.shell.downloads import show_figure
from folkcore import explore

data = current.data()
when = explore.periods(data)
if when is None:
    blocks.heading(
        "This data set shows no change over time",
        "It has no dates, or all on one day. Bring a file with a time column on the Data page, or look at the demo.",
    )
    st.stop()

first, middle, last = (trends.date_text(data, when.starts[at]) for at in (0, when.middle, -1))
blocks.heading(
    f"Trends from {first} to {last}",
    f"Shares of the tagging in each {when.unit}, each on its own scale. “Later” is its second half, from {middle}.",
)
view = blocks.tabs("view", {"communities": "Communities", "rising": "Rising tags", "fading": "Fading tags"})
if view == "communities":
    communities = analysis.communities()
    common.need_communities(communities)
    figure = trends.community_shares(communities, analysis.community_link(()))
    show_figure(figure, "shares", reproduce=analysis.reproduce("view", "shares", o="shares.svg"))
else:
    figure = trends.trending_tags(data, view, analysis.tag_link)
    if figure.table.empty:
        st.info(f"No tag is {view} among enough users to call it a trend.")
        st.stop()
    again = analysis.reproduce("view", "trending", run=False, fading=view == "fading", o=f"{view}.svg")
    show_figure(figure, view, reproduce=again)
