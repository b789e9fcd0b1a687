"""What is this resource about, where does it belong, and what is like it?"""

import numpy as np
import streamlit as st

from dashboard import listing
from dashboard.charts import cloud
from dashboard.panels import common
from dashboard.shell import analysis, blocks, current
from dashboard.shell.address import go, link, link_here
from dashboard.shell.downloads import export_menu, show_figure
from dashboard.words import decimal
from folkcore.communities import similar

data = current.data()
resource = st.query_params.get("resource") or go("search")
code = data.resource_code(resource)
communities = analysis.communities()
row = communities.rows(np.array([code])).iloc[0]
number, url = int(communities.labels[code]), data.urls[code] or resource

facts: dict[str, object] = {"Community": common.community_cell(communities, number)}
if number:
    facts |= {"Strength": decimal(row["strength"]), "Runner-up": common.community_cell(communities, row["runner_up"])}
else:
    facts["Community"] = f"None: {row['reason']}"
lead = listing.outside(url, url[:120]) or (f"Resource {resource}" if row["title"] else "")
blocks.heading(row["title"] or resource, lead, trail=[("Communities", link("communities"))], facts=facts)

if other := st.query_params.get("beside"):
    blocks.section("Side by side", "The tags that the two share are in colour.")
    again = analysis.reproduce("view", "pair", run=False, resource=resource, beside=other, o="pair.svg")
    show_figure(cloud.resource_pair(data, resource, other, analysis.tag_link), "pair", reproduce=again)

left, right = st.columns([2, 3], gap="large")
with left:
    blocks.section("Its tags")
    again = analysis.reproduce("view", "resource", run=False, resource=resource, o="resource.svg")
    show_figure(cloud.resource_cloud(data, resource, analysis.tag_link), "resource", reproduce=again)
with right:
    alike = similar(data, resource)
    blocks.section("Most similar", "" if len(alike) else "No other resource shares a tag with this one.")
    if len(alike):
        shared = listing.Column(
            "Tags that explain the match",
            lambda row: listing.anchor(row["shared_tags"], link_here(beside=row["resource"])),
            "quiet half",
        )
        columns = [common.RESOURCE, shared, listing.score("Similarity", "similarity")]
        blocks.show(listing.listing(alike, columns), key="similar")
        export_menu("similar", table=alike, reproduce=analysis.reproduce("similar", run=False, then=[resource]))
