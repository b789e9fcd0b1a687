"""How do two communities differ, or two runs?"""

import math

import streamlit as st

from dashboard.charts import compare
from dashboard.panels import common
from dashboard.settings import METHOD_TITLES, Settings, path_text
from dashboard.shell import analysis, blocks, current, tasks
from dashboard.shell.address import bound, select, whole_number
from dashboard.shell.downloads import show_figure
from dashboard.shell.waiting import in_background
from dashboard.words import counted
from folkcore import explore


def two_communities() -> None:
    within = analysis.path("within")
    communities = analysis.communities(within)
    common.need_communities(communities, 2)
    names = {row.community: f"{row.community}  {row.label}" for row in communities.summary.itertuples()}
    left, right = st.columns(2)
    with left:
        first = select("This community", "first", list(names), format_func=names.get)
    with right:
        others = [number for number in names if number != first]
        second = select(
            "Against", "second", others, explore.nearest_community(communities, first), format_func=names.get
        )
    blocks.section("The tags that tell them apart", "Each bar is the tag's share of all the tagging in that community.")
    again = analysis.reproduce("view", "difference", within=path_text(within), first=first, second=second, o="tags.svg")
    show_figure(compare.difference(communities, first, second, analysis.tag_link), "difference", reproduce=again)


def two_runs() -> None:
    this = analysis.settings()
    k, seed = whole_number("other_k", least=1, most=analysis.MOST_COMMUNITIES), whole_number("other_seed") or 0
    with st.container(horizontal=True, width=720):
        methods = sorted(METHOD_TITLES, key=lambda method: method == this.method)
        method = select("The other run's method", "other_method", methods, format_func=METHOD_TITLES.get)
        bound(
            st.number_input,
            "Its number of communities",
            "other_k",
            1,
            analysis.MOST_COMMUNITIES,
            k,
            placeholder="Chosen",
        )
        bound(st.number_input, "Its seed", "other_seed", 0, 2**31 - 1, seed)
    other = Settings(k, method, seed)
    runs = analysis.communities(), analysis.communities(run=other)
    # The names and sizes are in the key, so that an edit to either run is compared afresh.
    summaries = [tuple(run.summary[["label", "size"]].itertuples(index=False, name=None)) for run in runs]
    key = ("runs", current.data().fingerprint, this, other, *summaries)
    result = in_background(key, "Comparing the runs", tasks.compare_runs, current.source(), this, other)
    left, right = (f"{METHOD_TITLES[run.settings['method']]}, {counted(len(run.summary), 'community')}" for run in runs)
    blocks.section(
        "No resource is placed in both runs" if math.isnan(result.ami) else f"The runs agree at AMI {result.ami:.2f}",
        f"1 means the same communities, and 0 unrelated ones. On the left: {left}. On the right: {right}.",
    )
    again = analysis.reproduce("view", "runs", other_method=method, other_k=k, other_seed=seed or None, o="runs.svg")
    show_figure(compare.moves(result), "runs", reproduce=again)


within = analysis.path("within")
blocks.heading(
    "Compare",
    "See what tells two communities apart, or how much the result depends on the settings.",
    trail=common.trail(within) if within else (),
)
if blocks.tabs("view", {"communities": "Two communities", "runs": "Two runs"}) == "runs":
    two_runs()
else:
    two_communities()
