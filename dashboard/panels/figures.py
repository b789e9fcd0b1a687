"""The figures of Cattuto et al. (2008) for one set of communities."""

from typing import Any

import numpy as np
import streamlit as st

from dashboard.charts import cloud, structure
from dashboard.panels import common
from dashboard.shell import analysis, blocks, current
from dashboard.shell.address import go, select
from dashboard.shell.downloads import show_figure
from folkcore import explore
from folkcore.communities import Communities

_AXES = 20


def figures(communities: Communities, seeds: np.ndarray | None = None, **sample: Any) -> None:
    """All the figures. For an experiment, `seeds` has each resource's seed tag and `sample` the command's options."""

    def again(name: str, **options: Any) -> str:
        return analysis.reproduce("view", name, **sample, **options, o=f"{name}.svg")

    if len(communities.data.resources) < 2:
        st.info("These figures need two resources or more.")
        return
    left, right = st.columns([2, 1], gap="large")
    with left:
        blocks.section("The matrix, before and after ordering", "Light squares on the diagonal are communities.")
        show_figure(structure.matrices(communities), "matrix", reproduce=again("matrix"))
    with right:
        blocks.section("Link strengths", "They span orders of magnitude, so w′ is a small power of w.")
        show_figure(structure.link_strengths(communities, seeds), "strengths", reproduce=again("strengths"))

    ranks = list(range(2, min(communities.spectrum.eigenvectors.shape[1], _AXES) + 1))
    if len(ranks) >= 2:
        left, right = st.columns([2, 1], gap="large")
        with left:
            colours = "community" if seeds is None else "seed tag"
            blocks.section(
                "The eigenvectors",
                f"Each point is a resource, coloured by {colours}. Each community lies in one direction.",
            )
            with st.container(horizontal=True, wrap=False, width=360):
                x, y = select("Across", "x", ranks), select("Up", "y", ranks, 3)
            figure = structure.eigenvectors(communities, x, y, seeds)
            event = show_figure(figure, "eigenvectors", reproduce=again("eigenvectors", x=x, y=y), on_select="rerun")
            if (resource := common.picked(event, "resource")) is not None:
                go("resource", resource=resource)
        with right:
            blocks.section("The spectrum", "Each low eigenvalue is a way to cut the network. The two drawn are orange.")
            show_figure(structure.spectrum(communities, x, y), "spectrum", reproduce=again("spectrum", x=x, y=y))
    _pair(communities)


def _pair(communities: Communities) -> None:
    rows, _ = explore.strength_matrix(communities)
    rows = rows.sort_values("position")
    names = dict(
        zip(rows["resource"], rows["title"].where(rows["title"] != "", rows["resource"]).str[:80], strict=True)
    )
    if len(names) < 2:
        return
    blocks.section("Two resources", "The tags that they share, in colour, make the strength of their link.")
    with st.container(horizontal=True, width=960):
        first = select("One resource", "first", list(names), format_func=names.get)
        second = select("Another", "second", [name for name in names if name != first], format_func=names.get)
    again = analysis.reproduce("view", "pair", run=False, resource=first, beside=second, o="pair.svg")
    show_figure(cloud.resource_pair(current.data(), first, second, analysis.tag_link), "pair", reproduce=again)
