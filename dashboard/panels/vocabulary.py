"""All tags: a plot of their scores against their frequency, and a table to search and sort."""

import pandas as pd
import streamlit as st

from annotations.calibration import calibrated
from dashboard import listing
from dashboard.charts.tags import POINTS, SCORES, tag_scatter
from dashboard.panels import common
from dashboard.shell import analysis, blocks, current
from dashboard.shell.address import bound, chosen, go, link_here
from dashboard.shell.downloads import export_menu, show_figure
from dashboard.shell.text import literal
from dashboard.words import counted
from folkcore import explore
from folkcore.explore.tags import ORDERS
from folkcore.topicality import Topicality


def vocabulary() -> None:
    """The page of all tags."""
    data, topicality = current.data(), analysis.topicality()
    sizes = explore.class_sizes(topicality)
    scored = len(data.tags) - sizes["unscored"]
    lead = (
        f"Umbrellas over several topics: {sizes['umbrella']:,}. Not topical: {sizes['non-topical']:,}. "
        f"Too rare to score: {sizes['unscored']:,}."
    )
    if scored:
        blocks.heading(f"{sizes['topical']:,} of {counted(scored, 'scored tag')} name a topic", lead)
    else:
        blocks.heading(
            "No tag has a score", "No tag is used often enough, beside others. Bring more data to score them."
        )
    left, right = st.columns(2, gap="large")
    with left:
        if scored:
            _plot(topicality)
    with right if scored else left:
        _table(topicality, [name for name, size in sizes.items() if size])


def _plot(topicality: Topicality) -> None:
    score = blocks.tabs("score", {name: f"{title} plot" for name, title in SCORES.items()})
    st.caption(f"Up to {POINTS:,} of the most used tags. Topics lie high; hubs lie low. Click a point to open its tag.")
    again = analysis.reproduce("view", "scores", run=False, method=analysis.method(), score=score, o="tags.svg")
    event = show_figure(tag_scatter(topicality, score), "tags", reproduce=again, on_select="rerun", key="tags")
    if (tag := common.picked(event, "tag")) is not None:
        go("tags", tag=tag)


def _table(topicality: Topicality, classes: list[str]) -> None:
    text = st.query_params.get("containing", "")
    look = {"type": "search", "placeholder": "Filter the tags", "label_visibility": "collapsed", "max_chars": 200}
    bound(st.text_input, "Filter the tags", "containing", text, **look)
    of_class = blocks.tabs("class", {"all": "All"} | {name: name.capitalize() for name in classes}, style="pills")
    by, ascending = chosen("by", ORDERS), st.query_params.get("order") == "up"
    options = {
        "containing": text,
        "of_class": None if of_class == "all" else of_class,
        "by": by,
        "ascending": ascending,
    }

    def sortable(column: listing.Column, field: str) -> listing.Column:
        arrow = "" if field != by else "up" if ascending else "down"
        href = link_here(by=field, order="up" if arrow == "down" else None, page=None)
        return column._replace(href=href, style=f"{column.style} {arrow}")

    columns = [
        common.TAG,
        listing.Column("Class", lambda row: listing.tag_class(row["class"]), "quiet"),
        sortable(listing.count("Used", "frequency"), "frequency"),
        sortable(listing.score("WNC", "wnc"), "wnc"),
        sortable(listing.score("Topicality", "topicality"), "topicality"),
    ]
    if calibration := calibrated(topicality.data, current.source(), topicality):
        columns.append(listing.score("Calibrated", "calibrated", "minor"))

    def rows(top: int | None) -> tuple[pd.DataFrame, int]:
        frame, total = explore.list_tags(topicality, top=top, **options)  # type: ignore[arg-type]
        if calibration:
            frame = frame.assign(calibrated=calibration.scores[frame.index])
        return frame, total

    if not blocks.paged(rows, columns, size=12):
        st.info("No tag passes these filters. Try fewer letters, or another class.")
    if calibration:
        st.caption(literal(calibration.sentence))
    flags = {"containing": text, "class": options["of_class"], "by": by, "ascending": ascending, "o": "tags.csv"}
    again = analysis.reproduce("view", "tags", run=False, method=analysis.method(), **flags)
    export_menu("topicality", table=lambda: rows(None)[0], reproduce=again)
