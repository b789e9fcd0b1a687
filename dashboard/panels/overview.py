"""All the communities of one level: as clouds, on a map, and as places for a new resource."""

from functools import partial
from typing import Any

import streamlit as st

from dashboard import listing
from dashboard.charts import cloud, graph
from dashboard.panels import common
from dashboard.report import report_html
from dashboard.settings import path_text
from dashboard.shell import analysis, blocks, current
from dashboard.shell.address import bound, link, remember
from dashboard.shell.downloads import export_menu, show_figure
from dashboard.shell.text import literal
from dashboard.words import counted, percent
from folkcore.communities import Communities
from folkcore.networks import network_bytes


def overview(within: tuple[int, ...]) -> None:
    """The top level, or the subcommunities `within` a community."""
    steps = common.trail(within)
    communities = analysis.communities(within)
    found, placed = len(communities.summary), int(communities.summary["size"].sum())
    if within:
        parent = listing.anchor(steps[-1][0], link("communities", community=path_text(within)))
        split = f"{counted(found, 'subcommunity')} of " + parent + f", with {counted(placed, 'resource')}."
        split = split if found else parent + " does not split further."
        blocks.heading(steps[-1][0], split, trail=steps[:-1], number=within[-1])
    else:
        total = len(communities.data.resources)
        lead = f"They hold {percent(placed / total)} of its {counted(total, 'resource')}. Open one to see its members."
        name = current.display_name(current.source())
        blocks.heading(f"{counted(found, 'community') if found else 'No communities'} in {name}", lead if found else "")
    if communities.note:
        st.warning(literal(communities.note))
    if not found:
        return _no_communities(communities)
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar", gap="medium"):
        view = blocks.tabs("view", {"clouds": "Clouds", "map": "Map", "place": "Place a new resource"})
        if not within:
            analysis.settings_menu()
        _export(communities)
    {"clouds": _clouds, "map": _map, "place": _place}[view](communities)


def _no_communities(communities: Communities) -> None:
    if communities.within:
        return
    if communities.profiles.tag_weights.any():
        with st.form("cut anyway", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            k = st.number_input("Number of communities (k)", 2, analysis.MOST_COMMUNITIES, 5, width=220)
            if st.form_submit_button("Cut them anyway", type="primary"):
                remember(k=k)
                st.rerun()
    else:
        st.info("Bring a file with more tagging on the Data page, or choose the demo at the top.")
    with st.container(horizontal=True, vertical_alignment="center", key="actions", gap="medium"):
        analysis.settings_menu()
        _export(communities)


def _clouds(communities: Communities) -> None:
    kind, within = common.cloud_kind(), communities.within
    figure = cloud.community_clouds(communities, kind, analysis.community_link(within))
    options: dict[str, Any] = {"within": path_text(within), "frequent": kind == "frequent", "o": "clouds.svg"}
    show_figure(figure, "clouds", reproduce=analysis.reproduce("view", "clouds", **options))


def _map(communities: Communities) -> None:
    st.caption("A disc's area shows the community's size. Lines join the communities that share most tags.")
    figure = graph.community_map(communities, analysis.community_link(communities.within))
    again = analysis.reproduce("view", "map", within=path_text(communities.within), o="map.svg")
    show_figure(figure, "map", reproduce=again)


def _place(communities: Communities) -> None:
    typed = st.query_params.get("tags", "")
    example = ", ".join(communities.cloud(1, top=3)["tag"])
    label = "The tags of a resource that is not in the data, with commas between them"
    bound(st.text_input, label, "tags", typed, placeholder=example, max_chars=4000, width=640)
    if not (tags := [tag.strip() for tag in typed.split(",") if tag.strip()]):
        st.caption("You will see which communities it fits best. The communities do not change.")
        return
    fits = communities.place(tags)
    name = listing.Column("Best fit first", lambda row: common.community_cell(communities, row["community"]))
    with st.container(width=640):
        blocks.show(listing.listing(fits.head(5), [name, listing.score("Fit", "similarity")]), key="fits")
        again = analysis.reproduce("place", within=path_text(communities.within), then=tags)
        export_menu("placement", table=fits, reproduce=again)


def _export(communities: Communities) -> None:
    networks = {
        f"{of[:-1].title()} network ({name})": (f"{of}.{kind}", partial(network_bytes, communities, of=of, kind=kind))
        for of in ("resources", "tags")
        for kind, name in (("graphml", "GraphML"), ("gexf", "GEXF"))
    }
    within = path_text(communities.within)
    again = "\n".join(
        [analysis.reproduce("communities", within=within, o="communities.csv")]
        + [analysis.reproduce("network", within=within, of=of, o=f"{of}.gexf") for of in ("resources", "tags")]
    )
    note = "The table has a row for each resource. The networks open in Gephi."
    export_menu(
        "communities", table=lambda: communities.table, files=networks, reproduce=again, label="Export data", note=note
    )
    report_menu()


def report_menu() -> None:
    """The report of the current data set and settings."""
    data, source, run = current.data(), current.source(), analysis.settings()

    def page() -> bytes:
        return report_html(data, source, run).encode()

    note = "One page with the clouds, your splits, topicality, agreement and methods. It needs no network."
    files = {"Download the report": (f"{current.display_name(source)}-report.html", page)}
    export_menu(
        "report", files=files, reproduce=analysis.reproduce("report", o="report.html"), label="Report", note=note
    )
