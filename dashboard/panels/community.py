"""One community: its cloud, members, audience and history."""

from typing import Any

import streamlit as st

from dashboard import listing
from dashboard.charts import cloud, trends
from dashboard.panels import common, editing
from dashboard.panels.overview import report_menu
from dashboard.settings import path_text
from dashboard.shell import analysis, blocks
from dashboard.shell.address import go
from dashboard.shell.downloads import export_menu, show_figure
from dashboard.words import counted, decimal, percent
from folkcore import explore
from folkcore.communities import Communities


def community(path: tuple[int, ...]) -> None:
    """The page of the community at this path."""
    within, number = path[:-1], path[-1]
    steps = common.trail(within)
    communities = analysis.communities(within)
    row = communities.summary.iloc[communities.row_of(number)]
    facts: dict[str, object] = {
        "Resources": f"{row['size']:,}",
        "Share": percent(row["share"]),
        "Stability": decimal(row["stability"]),
    }
    if nearest := explore.nearest_community(communities, number):
        facts["Most like"] = common.community_cell(communities, nearest)
    blocks.heading(row["label"], trail=steps, number=number, facts=facts)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="actions"):
        if st.button("Split into subcommunities", icon=":material/account_tree:", type="primary"):
            go("communities", within=path_text(path))
        editing.rename(communities, number)
        editing.merge(communities, number)
        if nearest and st.button("Compare", icon=":material/compare_arrows:", type="tertiary"):
            go("compare", within=path_text(within), first=number, second=nearest)
        report_menu()
    left, right = st.columns([5, 6], gap="large")
    with left:
        kind = common.cloud_kind()
        options: dict[str, Any] = {"community": path_text(path), "frequent": kind == "frequent", "o": "cloud.svg"}
        figure = cloud.community_cloud(communities, number, kind, analysis.tag_link)
        show_figure(figure, f"cloud-{path_text(path)}", reproduce=analysis.reproduce("view", "cloud", **options))
    with right:
        titles = {"members": "Members"}
        if communities.data.user is not None:
            titles["audience"] = "Audience"
        if explore.periods(communities.data):
            titles["time"] = "Over time"
        view = blocks.tabs("view", titles)
        {"members": _members, "audience": _audience, "time": _time}[view](communities, number)
        if within and view != "members":
            st.caption("For a subcommunity, focus and shares over time are counted inside its parent.")


def _again(view: str, communities: Communities, number: int, output: str) -> str:
    return analysis.reproduce("view", view, community=path_text((*communities.within, number)), o=output)


def _members(communities: Communities, number: int) -> None:
    size = int(communities.summary["size"].iloc[number - 1])
    columns = [
        common.RESOURCE._replace(title="Most typical first"),
        listing.Column("Runner-up", lambda row: common.community_cell(communities, row["runner_up"]), "minor quiet"),
        listing.score("Strength", "strength"),
    ]
    blocks.paged(lambda top: (communities.members(number, top=top), size), columns)
    again = _again("members", communities, number, "members.csv")
    export_menu("members", table=lambda: communities.members(number), reproduce=again)


def _audience(communities: Communities, number: int) -> None:
    people = explore.audience(communities, number)
    core = explore.core_audience(people)
    st.caption(f"{counted(len(people), 'user')} tagged these resources; {core:,} of them made half of the posts.")
    columns = [
        listing.Column("User", lambda row: listing.anchor(row["user"], None)),
        listing.count("Posts", "posts"),
        listing.Column("Share of posts", lambda row: percent(row["share"]), "number"),
        listing.score("Focus", "focus"),
    ]
    blocks.paged(lambda top: (people.head(top), len(people)), columns)
    export_menu("audience", table=people, reproduce=_again("audience", communities, number, "audience.csv"))


def _time(communities: Communities, number: int) -> None:
    figure = trends.community_share(communities, number)
    show_figure(figure, "share", reproduce=_again("share", communities, number, "share.svg"))
