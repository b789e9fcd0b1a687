"""The bubble plot of Basile et al. (2015): a score against people's, larger where they differ more."""

import altair as alt
import numpy as np
import pandas as pd

from annotations.agreement import Agreement
from dashboard.charts.drawing import Chart
from dashboard.charts.lettering import ems, shorten
from dashboard.charts.palette import ACCENT, COLOURS, INK
from dashboard.charts.tags import SCORES

_HEIGHT = 420
_AROUND = 220
"""Streamlit fits the axes and legends into the chart's height, and they take this much of it."""
_WIDTHS = (260, 420, 620, 900, 1e6)
"""Labels are laid out for each of these widths, in pixels, and the chart shows the layout that fits."""
_FONT = 12
_AREAS = (30, 800)
_MOST_BUBBLES, _MOST_LABELS = 3000, 100
_UMBRELLA = "Topical to people, low WNC"


def bubbles(agreement: Agreement, against: str = "wnc", dark: bool | None = None) -> Chart | None:
    """Each tag's `wnc` or `topicality` against its mean human score; None if no tag has that score.

    Labels suit a `dark` page or a light one; with None, either.
    """
    tags = agreement.tags.dropna(subset=against)
    if tags.empty:
        return None
    tags = tags.sample(min(len(tags), _MOST_BUBBLES), random_state=0)
    tags = tags.assign(
        x=tags[against],
        disagreement=1 - tags["match"].fillna(1),
        kind=np.where(tags["tag"].isin(agreement.umbrellas["tag"]), _UMBRELLA, "Other tags"),
    ).sort_values("disagreement", ascending=False)
    low, high = (0, 1) if against == "topicality" else (tags["x"].min(), tags["x"].max())
    margin = 0.07 * ((high - low) or 1)
    across, down = (float(low - margin), float(high + margin)), (-0.08, 1.08)
    x = alt.X("x:Q", title=SCORES[against], scale=alt.Scale(domain=across, nice=False, zero=False))
    y = alt.Y("score:Q", title="Mean human score", scale=alt.Scale(domain=down, nice=False))
    blue = COLOURS[4] if dark else ACCENT
    kinds = {"Other tags": blue, _UMBRELLA: COLOURS[1]}
    circles = (
        alt.Chart(tags[["tag", "x", "score", "match", "people", "disagreement", "kind"]])
        .mark_circle(opacity=0.6)
        .encode(
            x=x.axis(tickCount=6),
            y=y.axis(values=[0, 0.25, 0.5, 0.75, 1], format=".2f"),
            size=alt.Size("disagreement:Q", title="Disagreement (1 − match)")
            .scale(domain=[0, 1], range=_AREAS)
            .legend(orient="bottom", values=[0, 0.5, 1], symbolFillColor=blue, symbolStrokeWidth=0),
            color=alt.Color(
                "kind:N",
                scale=alt.Scale(domain=list(kinds), range=list(kinds.values())),
                legend=alt.Legend(orient="top", title=None, values=[_UMBRELLA], labelLimit=300)
                if (tags["kind"] == _UMBRELLA).any()
                else None,
            ),
            tooltip=[
                "tag:N",
                alt.Tooltip("x:Q", title=SCORES[against], format=".3f"),
                alt.Tooltip("score:Q", format=".2f"),
                alt.Tooltip("match:Q", format=".2f"),
                "people:Q",
            ],
        )
    )
    layouts = [
        _labels(tags, across, down, width).assign(least=width if at else 0, most=_WIDTHS[at + 1])
        for at, width in enumerate(_WIDTHS[:-1])
    ]
    labels = alt.Chart(pd.concat(layouts)).transform_filter("datum.least <= width && width < datum.most")
    leaders = labels.mark_rule(color=INK, opacity=0.55, aria=False).encode(x=x, y=y, x2="edge_x:Q", y2="edge_y:Q")
    ink = INK if dark is None else "#d5d9e0" if dark else "#33373f"
    words = labels.mark_text(fontSize=_FONT, color=ink, align=alt.expr("datum.align"), aria=False).encode(
        x=x, y=y, text="label:N"
    )
    leaders = leaders.transform_calculate(x="datum.from_x", score="datum.from_y")
    return alt.layer(leaders, circles, words).properties(height=_HEIGHT + _AROUND)


def _labels(tags: pd.DataFrame, across: tuple[float, float], down: tuple[float, float], width: float) -> pd.DataFrame:
    """Each label at the nearest free place round its bubble, or nowhere. Those furthest from the trend go first."""
    origin, scale = np.array([across[0], down[0]]), np.array([width / np.ptp(across), _HEIGHT / np.ptp(down)])
    centres = (tags[["x", "score"]].to_numpy() - origin) * scale
    radii = np.sqrt(np.interp(tags["disagreement"], [0, 1], _AREAS)) / 2
    boxes = np.column_stack([centres, radii * 0.8, radii * 0.8])  # The centre, and half the width and height.
    angles = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240])
    ways = np.tile(np.column_stack([np.cos(angles), np.sin(angles)]), (4, 1))
    gaps = np.repeat([2, 12, 24, 38], len(angles))
    sides = np.sign(ways.round(6))
    rows = []
    for at in np.argsort(-np.abs(tags["x"].rank() - tags["score"].rank()).to_numpy(), kind="stable")[:_MOST_LABELS]:
        label = shorten(tags["tag"].iloc[at], 11)
        half = np.array([ems(label) * _FONT / 2 + 2, _FONT / 2 + 1])
        edges = centres[at] + ways * (radii[at] + gaps)[:, None]
        places = edges + sides * half * np.where(sides[:, :1] == 0, 1, [1, 0.6])
        inside = ((places >= half) & (places <= [width, _HEIGHT] - half)).all(axis=1)
        covered = (np.abs(places[:, None] - boxes[:, :2]) < half + boxes[:, 2:]).all(axis=2).any(axis=1)
        for best in np.flatnonzero(inside & ~covered)[:1]:
            boxes = np.vstack([boxes, [*places[best], *half]])
            anchor = np.array([edges[best, 0] + 2 * sides[best, 0], places[best, 1]])
            points = np.array([anchor, centres[at] + ways[best] * radii[at], edges[best]]) / scale + origin
            rows.append((label, ("center", "left", "right")[int(sides[best, 0])], *points.ravel().round(5)))
    return pd.DataFrame(rows, columns=["label", "align", "x", "score", "from_x", "from_y", "edge_x", "edge_y"])
