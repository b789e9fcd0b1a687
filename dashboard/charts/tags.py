"""The vocabulary as a scatter plot, and the picture of why one tag has its class."""

import altair as alt
import numpy as np
import pandas as pd

from dashboard.charts.drawing import Figure
from dashboard.charts.palette import INK, class_scale, community_scale
from folkcore import explore
from folkcore.communities import Communities
from folkcore.topicality import Topicality

POINTS = 1000
SCORES = {"wnc": "WNC", "topicality": "Topicality"}
_BANDS = 18
_BARS = 12


def tag_scatter(topicality: Topicality, score: str = "wnc") -> Figure:
    """WNC or topicality against frequency, for the most used tags. A click on a point selects `picked`."""
    table, _ = explore.list_tags(topicality, of_class="scored", top=POINTS)
    points = table[["tag", "frequency", "wnc", "topicality", "class"]].dropna(subset=score)
    top = float(np.ceil(points[score].to_numpy().max(initial=0.1) * 10) / 10)
    low, high = (points["frequency"].min(), points["frequency"].max()) if len(points) else (1, 10)
    room = max(high / low, 4) ** 0.25
    position = {
        "x": alt.X(
            "frequency:Q",
            title="Times used",
            scale=alt.Scale(type="log", domain=[low * 0.85, high * room], nice=False),
            axis=alt.Axis(format="~s", grid=False, values=[m * 10**e for e in range(11) for m in (1, 3)]),
        ),
        "y": alt.Y(f"{score}:Q", title=SCORES[score], scale=alt.Scale(domain=[0, top]), axis=alt.Axis(tickCount=5)),
    }
    dots = (
        alt.Chart(points)
        .mark_circle(size=46, opacity=0.7, cursor="pointer")
        .encode(
            **position,
            color=alt.Color("class:N", scale=class_scale(points["class"]), legend=alt.Legend(title=None, orient="top")),
            tooltip=[
                alt.Tooltip("tag:N", title="Tag"),
                alt.Tooltip("class:N", title="Class"),
                alt.Tooltip("frequency:Q", title="Times used", format=","),
                alt.Tooltip("wnc:Q", title="WNC", format=".2f"),
                alt.Tooltip("topicality:Q", title="Topicality", format=".2f"),
            ],
        )
        .add_params(alt.selection_point(name="picked", fields=["tag"]))
    )
    names = alt.Chart(_rightmost(points, score, top / _BANDS)).mark_text(align="left", dx=6, limit=110, color=INK)
    return Figure(alt.layer(dots, names.encode(**position, text="tag:N")).properties(height=460), table)


def _rightmost(points: pd.DataFrame, score: str, gap: float) -> pd.DataFrame:
    """The most used tag at each height. No two names share a line, so they cannot collide at any width."""
    heights, chosen = points[score].to_numpy(), []
    free = np.ones(len(points), dtype=bool)
    while free.any():
        chosen.append(at := int(free.argmax()))
        free &= np.abs(heights - heights[at]) >= gap
    frequency = points["frequency"].to_numpy()
    clear = [at for at in chosen if not (np.abs(heights - heights[at]) < gap / 3)[frequency > frequency[at]].any()]
    return points.iloc[clear]


def tag_spread(communities: Communities, tag: str) -> Figure:
    """A tag's share in the communities where it is used most, against the share that an even spread would give."""
    spread = communities.explain(tag).spread
    shown = spread.nlargest(_BARS, "share")
    shown = shown.assign(name=shown["community"].astype(str) + "  " + shown["label"])
    base = alt.Chart(shown).encode(
        y=alt.Y("name:N", title=None, sort=None, axis=alt.Axis(labelLimit=170, ticks=False)),
        tooltip=[
            alt.Tooltip("label:N", title="Community"),
            alt.Tooltip("share:Q", title="Share of its resources", format=".1%"),
            alt.Tooltip("expected:Q", title="If spread evenly", format=".1%"),
        ],
    )
    bars = base.mark_bar(cornerRadiusEnd=3, size=15, cursor="pointer").encode(
        x=alt.X("share:Q", title="Share of its resources", axis=alt.Axis(format="~%", tickCount=4)),
        color=alt.Color("community:N", scale=community_scale(shown["community"]), legend=None),
    )
    even = base.mark_tick(color=INK, thickness=2, size=21, opacity=1).encode(x="expected:Q")
    picked = alt.selection_point(name="picked", fields=["community"])
    return Figure(alt.layer(bars.add_params(picked), even).properties(height=alt.Step(27)), spread)
