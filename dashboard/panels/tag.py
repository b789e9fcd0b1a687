"""One tag: its class and the reason for it, its neighbours, its resources, its history and what people say."""

import streamlit as st

from annotations.calibration import calibrated
from annotations.verdicts import tag_judgments
from dashboard import listing
from dashboard.charts import graph, trends
from dashboard.charts.tags import tag_spread
from dashboard.panels import common
from dashboard.shell import analysis, blocks, current
from dashboard.shell.address import go, link
from dashboard.shell.downloads import export_menu, show_figure
from dashboard.words import decimal
from folkcore import explore
from folkcore.communities import Communities


def tag_page(tag: str) -> None:
    """The page of a tag."""
    data = current.data()
    code = data.tag_code(tag)
    communities = analysis.communities()
    topicality, tag = analysis.topicality(), data.tags[code]
    row = topicality.table.iloc[code]
    facts: dict[str, object] = {"Class": listing.tag_class(row["class"])}
    if scored := row["class"] != "unscored":
        facts |= {"Topicality": decimal(row["topicality"]), "WNC": decimal(row["wnc"]), "NC": decimal(row["nc"])}
        if calibration := calibrated(data, current.source(), topicality):
            facts["Calibrated"] = decimal(calibration.scores[code])
    facts |= {"Used": f"{row['frequency']:,}", "Resources": f"{row['resources']:,}"}
    if data.user is not None:
        facts["Users"] = f"{row['users']:,}"
    blocks.heading(tag, communities.explain(tag).sentence, trail=[("Tags", link("tags"))], facts=facts)
    left, right = st.columns(2, gap="large")
    with left:
        if len(communities.summary):
            _spread(communities, tag)
        _resources(communities, tag, int(row["resources"]))
    with right:
        if scored:
            blocks.section("Its nearest tags", "A topic's neighbours form one mesh. A hub's fall into separate clumps.")
            figure = graph.neighbour_graph(topicality, tag, analysis.tag_link)
            again = analysis.reproduce(
                "view", "neighbours", run=False, method=analysis.method(), tag=tag, o="neighbours.svg"
            )
            show_figure(figure, "neighbours", reproduce=again)
        if explore.periods(data):
            blocks.section("Use over time")
            again = analysis.reproduce("view", "use", run=False, tag=tag, o="use.svg")
            show_figure(trends.tag_use(data, tag), "use", reproduce=again)
        _judgments(tag)


def _spread(communities: Communities, tag: str) -> None:
    blocks.section("Where it is used", "The grey tick marks the share that an even spread would give.")
    again = analysis.reproduce("view", "spread", tag=tag, o="spread.svg")
    event = show_figure(tag_spread(communities, tag), "spread", reproduce=again, on_select="rerun", key=f"spread {tag}")
    if number := common.picked(event, "community"):
        go("communities", community=int(number))


def _resources(communities: Communities, tag: str, total: int) -> None:
    data = communities.data
    blocks.section("Resources with this tag")
    columns = [common.RESOURCE, common.resource_community(communities), listing.count("Given", "frequency")]
    blocks.paged(lambda top: (explore.tag_resources(data, tag, top=top), total), columns, size=10)
    again = analysis.reproduce("view", "tagged", run=False, tag=tag, o="resources.csv")
    export_menu("resources", table=lambda: explore.tag_resources(data, tag), reproduce=again)


def _judgments(tag: str) -> None:
    judged = tag_judgments(current.data(), current.source(), tag)
    blocks.section("Human judgments", "" if len(judged) else "Nobody has judged this tag. Ask on the Studies page.")
    if len(judged):
        study = listing.Column("Study", lambda row: listing.anchor(row["study"], link("agreement", study=row["study"])))
        columns = [
            study,
            listing.count("People", "people"),
            listing.score("Score", "score"),
            listing.score("Match", "match"),
        ]
        blocks.show(listing.listing(judged, columns), key="judgments")
        export_menu("judgments", table=judged)
