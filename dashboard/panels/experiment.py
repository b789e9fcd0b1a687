"""The experiment of Cattuto et al. (2008): sample resources by seed tags, and see whether the seeds come back."""

import json
from contextlib import suppress
from typing import Any

import streamlit as st

from dashboard.charts import cloud, structure
from dashboard.panels.figures import figures
from dashboard.shell import analysis, blocks, current, tasks
from dashboard.shell.address import remember, whole_number
from dashboard.shell.downloads import show_figure
from dashboard.shell.waiting import in_background
from dashboard.words import counted
from folkcore import explore

_MOST_SEEDS, _LARGEST = 8, 500


def experiment() -> None:
    """The form, and the result of the experiment that the address describes."""
    data, run = current.data(), analysis.settings()
    seed_tags, size = _seed_tags(), whole_number("size", least=5, most=_LARGEST) or 200
    hidden = "hide" in st.query_params
    _form(seed_tags, size, hidden)
    if len(seed_tags) < 2:
        st.info("Choose two seed tags or more. The paper drew 200 resources each for design and politics.")
        return
    key = ("experiment", data.fingerprint, tuple(seed_tags), size, hidden, run)
    options = {"size": size, "keep_seeds": not hidden} | run._asdict()
    result = in_background(key, "Running the experiment", tasks.experiment, current.source(), seed_tags, **options)
    communities = result.communities
    sample: dict[str, Any] = {"seed_tag": seed_tags, "size": size, "hide_seeds": hidden}
    blocks.section(
        f"{counted(len(communities.summary), 'community')} in {counted(len(result.seeds), 'resource')}",
        f"They match the seed tags at AMI {result.ami:.2f}, where 1 is exactly. Finer communities lower it too.",
    )
    again = analysis.reproduce("view", "recovery", **sample, o="recovery.svg")
    show_figure(structure.seed_recovery(result), "recovery", reproduce=again)
    figures(communities, result.seeds, **sample)
    blocks.section("The communities of the sample", "The 30 most frequent tags of each, as in the paper.")
    again = analysis.reproduce("view", "clouds", **sample, frequent=True, o="clouds.svg")
    show_figure(cloud.community_clouds(communities, "frequent"), "clouds", reproduce=again)


def _seed_tags() -> list[str]:
    with suppress(ValueError):
        tags = json.loads(st.query_params.get("seeds", "")[:4000])
        if isinstance(tags, list):
            return list(dict.fromkeys(map(str, tags)))[:_MOST_SEEDS]
    return explore.suggest_seeds(analysis.communities())


def _form(seed_tags: list[str], size: int, hidden: bool) -> None:
    common, _ = explore.list_tags(analysis.topicality(), top=200)
    options = list(dict.fromkeys([*seed_tags, *common["tag"]]))
    with st.form(f"experiment {seed_tags} {size} {hidden}"):
        left, right = st.columns(2)
        tags = left.multiselect("Seed tags", options, seed_tags, max_selections=_MOST_SEEDS, accept_new_options=True)
        row = right.container(horizontal=True, vertical_alignment="bottom")
        size = row.number_input("Resources for each", 5, _LARGEST, size, step=50, width=170)
        hidden = row.checkbox(
            "Hide the seed tags", hidden, help="A harder test: only the other tags are left to go by."
        )
        if row.form_submit_button("Run", type="primary"):
            remember(seeds=json.dumps(tags, ensure_ascii=False), size=size, hide=1 if hidden else None)
            st.rerun()
