"""Small pieces that several pages share."""

from typing import Any

import pandas as pd
import streamlit as st

from dashboard import listing
from dashboard.settings import path_text
from dashboard.shell import analysis, blocks
from dashboard.shell.address import link
from dashboard.shell.text import literal
from folkcore.communities import Communities

RESOURCE = listing.Column(
    "Resource",
    lambda row: (
        listing.anchor(row["title"] or row["resource"], analysis.resource_link(row["resource"]))
        + listing.outside(row.get("url") or row["resource"])
    ),
)
TAG = listing.Column("Tag", lambda row: listing.anchor(row["tag"], analysis.tag_link(row["tag"])))


def community_cell(communities: Communities, number: Any) -> object:
    """A link to a community, with its number and name; a dash for none."""
    if pd.isna(number) or not number:
        return "–"
    number = int(number)
    return listing.community(number, communities.names[number - 1], analysis.community_link(communities.within)(number))


def resource_community(communities: Communities) -> listing.Column:
    """A column with the community of each row's `resource`."""
    code = communities.data.resource_code
    return listing.Column(
        "Community", lambda row: community_cell(communities, communities.labels[code(row["resource"])]), "minor quiet"
    )


def trail(within: tuple[int, ...]) -> list[tuple[str, str]]:
    """The way down to the subcommunities `within` a community, as (name, address)."""
    steps = [("Communities", link("communities"))]
    for depth, number in enumerate(within):
        level = analysis.communities(within[:depth])
        label = level.names[level.row_of(number)]
        steps.append((label, link("communities", within=path_text(within[: depth + 1]))))
    return steps


def cloud_kind() -> str:
    """The switch between the two kinds of cloud."""
    return blocks.tabs("cloud", {"distinctive": "Distinctive tags", "frequent": "Most frequent"}, style="pills")


def need_communities(communities: Communities, least: int = 1) -> None:
    """Stop the page, saying why, if it has too few communities to show."""
    if len(communities.summary) < least:
        st.info(literal(communities.note or "This needs two communities or more. Ask for more under Settings."))
        st.stop()


def picked(event: Any, field: str) -> Any:
    """The field of the mark that was clicked in a chart, or None."""
    points = event["selection"].get("picked")
    return points[0].get(field) if points else None
