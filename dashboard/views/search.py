"""Where is this tag or title?"""

import streamlit as st

from dashboard import listing
from dashboard.panels import common
from dashboard.shell import analysis, blocks, current
from dashboard.shell.downloads import export_menu
from folkcore import explore

data, text = current.data(), st.query_params.get("q", "")[:200].strip()
if not text:
    blocks.heading("Search", "Type a part of a tag or a title in the box above.")
    st.stop()
found = explore.search(data, text)
if found.empty:
    blocks.heading(f"Nothing matches “{text}”", "Try fewer letters, or another spelling.")
    st.stop()

communities = analysis.communities()
classes = analysis.topicality().table["class"]
blocks.heading(f"Matches for “{text}”", "The most used come first. The export has them all.")
tags, resources = (found[found["kind"] == kind].rename(columns={"name": kind}) for kind in ("tag", "resource"))
left, right = st.columns([2, 3], gap="large")
with left:
    blocks.section("Tags", "" if len(tags) else "No tag has this in it.")
    if len(tags):
        of_class = listing.Column(
            "Class", lambda row: listing.tag_class(classes.iloc[data.tag_code(row["tag"])]), "quiet"
        )
        blocks.show(listing.listing(tags, [common.TAG, of_class, listing.count("Used", "frequency")]), key="tags")
with right:
    blocks.section("Resources", "" if len(resources) else "No title has this in it.")
    if len(resources):
        columns = [common.RESOURCE, common.resource_community(communities), listing.count("Tags given", "frequency")]
        blocks.show(listing.listing(resources, columns), key="resources")
again = analysis.reproduce("search", run=False, then=[text], o="matches.csv")
export_menu("matches", table=lambda: explore.search(data, text, top=None), reproduce=again)
