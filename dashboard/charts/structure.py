"""The figures of Cattuto et al. (2008)."""

import base64
import io

import altair as alt
import numpy as np
import pandas as pd
from PIL import Image

from dashboard.charts.drawing import Card, Drawing, Figure
from dashboard.charts.palette import ACCENT, COLOURS, CONTRAST, NEUTRAL, community_scale
from dashboard.markup import render
from folkcore import explore
from folkcore.communities import Communities

_SIDE = 400
_SEED_COLOURS = COLOURS[::-1][1:] + COLOURS[-1:]
"""From the far end of the palette, so as not to be taken for the first communities."""
_DECADE = "format(datum.value, datum.value < 0.01 || datum.value > 1000 ? '.0e' : '~g')"
_HEAT = np.array([(0, 0, 4), (87, 16, 110), (188, 55, 84), (249, 142, 9), (252, 255, 164)])
"""Stops of the inferno scale, whose lightness rises evenly for every kind of colour vision."""


def link_strengths(communities: Communities, seeds: np.ndarray | None = None) -> Figure:
    """Fig. 3, on logarithmic axes."""
    table = explore.link_strengths(communities, seeds)
    sets = table["pairs"].unique().tolist()
    decades = {"values": [10.0**power for power in range(-12, 13)], "labelExpr": _DECADE}
    chart = (
        alt.Chart(table)
        .mark_line(point=True)
        .encode(
            x=alt.X("strength:Q", title="Link strength w", scale=alt.Scale(type="log"), axis=decades),
            y=alt.Y("density:Q", title="Probability density", scale=alt.Scale(type="log"), axis=decades),
            color=alt.Color(
                "pairs:N",
                scale=alt.Scale(domain=sets, range=[NEUTRAL, *_SEED_COLOURS]),
                legend=alt.Legend(title=None, orient="top", columns=1),
            ),
            tooltip=[
                alt.Tooltip("pairs:N", title="Pairs"),
                alt.Tooltip("strength:Q", title="Strength", format=".2g"),
                alt.Tooltip("links:Q", title="Links", format=","),
            ],
        )
    )
    return Figure(chart.properties(height=440), table)


def spectrum(communities: Communities, x: int = 2, y: int = 3) -> Figure:
    """Fig. 5, with the two eigenvalues marked whose eigenvectors are plotted."""
    table = explore.eigenvalues(communities)
    chart = (
        alt.Chart(table.assign(plotted=table["rank"].isin([x, y])).iloc[1:])
        .mark_circle(size=50, opacity=1)
        .encode(
            x=alt.X("rank:Q", title="Rank", axis=alt.Axis(format="d", tickMinStep=1, grid=False)),
            y=alt.Y("eigenvalue:Q", title="Eigenvalue", scale=alt.Scale(zero=False), axis=alt.Axis(tickCount=5)),
            color=alt.Color("plotted:N", scale=alt.Scale(domain=[False, True], range=[ACCENT, CONTRAST]), legend=None),
            tooltip=[alt.Tooltip("rank:Q", title="Rank"), alt.Tooltip("eigenvalue:Q", title="Value", format=".4g")],
        )
    )
    return Figure(chart.properties(height=360), table)


def eigenvectors(communities: Communities, x: int = 2, y: int = 3, seeds: np.ndarray | None = None) -> Figure:
    """Fig. 6, coloured by seed tag or else by community. A click on a point selects `picked`."""
    table = explore.eigenvectors(communities, x, y, seeds=seeds)
    by_community = alt.Color("community:N", scale=community_scale(table["community"]), legend=None)
    named = table.assign(title=table["title"].where(table["title"] != "", table["resource"]).str[:120])
    chart = (
        alt.Chart(named)
        .mark_circle(size=26, opacity=0.7, cursor="pointer")
        .encode(
            x=alt.X("x:Q", title=f"Eigenvector {x}", axis=alt.Axis(tickCount=5)),
            y=alt.Y("y:Q", title=f"Eigenvector {y}", axis=alt.Axis(tickCount=5)),
            color=by_community if seeds is None else _seed_colour(),
            tooltip=[
                alt.Tooltip("title:N", title="Resource"),
                alt.Tooltip("community:N", title="Community"),
                alt.Tooltip("label:N", title="Named"),
            ],
        )
        .add_params(alt.selection_point(name="picked", fields=["resource"]))
    )
    numbers = alt.Chart(_middles(table)).encode(x="x:Q", y="y:Q", tooltip=alt.Tooltip("label:N", title="Community"))
    discs = numbers.mark_point(size=380, fill="white", stroke=NEUTRAL, strokeWidth=1, opacity=0.9)
    digits = numbers.mark_text(color="#23262f", fontWeight="bold", fontSize=11).encode(text="community:N")
    return Figure(alt.layer(chart, discs, digits).properties(height=420), table)


def _middles(points: pd.DataFrame) -> pd.DataFrame:
    """The middle of each community, as far as there is room for their numbers; the largest first."""
    middles = points[points["community"] > 0].groupby(["community", "label"], as_index=False)[["x", "y"]].median()
    places = middles[["x", "y"]].to_numpy()
    kept: list[int] = []
    room = 0.09 * np.ptp(np.vstack([points[["x", "y"]], (0, 0)]), axis=0)
    for at, place in enumerate(places):
        if not (np.abs(places[kept] - place) <= room).all(axis=1).any():
            kept.append(at)
    return middles.iloc[kept]


def matrices(communities: Communities) -> Figure:
    """Figs. 4 and 7: the matrix of link strengths in random order, and in order of community."""
    rows, strength = explore.strength_matrix(communities)
    links = strength[np.triu(strength, 1) > 0]
    low, high = np.quantile(links, [0.02, 0.995]) if len(links) else (0, 1)
    level = np.where(strength > 0, 0.08 + 0.92 * np.clip((strength - low) / max(high - low, 1e-9), 0, 1), 0)
    caption = f"{len(rows):,} resources; w′ from {low:.2f} (dark) to {high:.2f} (light)"
    cards = [
        Card(title, caption, _matrix(level[np.ix_(order, order)], rows["community"].to_numpy()[order]))
        for title, order in (("In random order", np.arange(len(rows))), ("By community", np.argsort(rows["position"])))
    ]
    return Figure(cards, rows.join(pd.DataFrame(strength).add_prefix("w")))


def _matrix(level: np.ndarray, labels: np.ndarray) -> Drawing:
    image = Image.fromarray((level * 63).round().astype(np.uint8))
    heat = [np.interp(np.linspace(0, 1, 64), np.linspace(0, 1, len(_HEAT)), channel) for channel in _HEAT.T]
    image.putpalette(np.column_stack(heat).astype(np.uint8).tobytes())
    image.save(png := io.BytesIO(), "png")
    starts = np.flatnonzero(np.diff(labels, prepend=-1))
    step = _SIDE / len(labels)
    runs = zip(labels[starts].tolist(), starts * step, np.diff(starts, append=len(labels)) * step, strict=True)
    body = render("matrix.svg", png=base64.b64encode(png.getvalue()).decode(), side=_SIDE, runs=runs)
    return Drawing(_SIDE + 20, _SIDE, body, "Matrix of link strengths")


def _seed_colour() -> alt.Color:
    return alt.Color(
        "seed_tag:N",
        scale=alt.Scale(range=_SEED_COLOURS),
        legend=alt.Legend(title=None, orient="top", columns=2, labelLimit=100),
    )


def seed_recovery(result: explore.Experiment) -> Figure:
    """Each community of an experiment as a bar, divided by the seed tags of its members."""
    table = explore.seed_recovery(result)
    named = table.assign(
        name=np.where(table["community"] > 0, table["community"].astype(str) + "  ", "") + table["label"]
    )
    chart = (
        alt.Chart(named)
        .mark_bar(size=17)
        .encode(
            x=alt.X("resources:Q", title="Resources", axis=alt.Axis(tickCount=5)),
            y=alt.Y("name:N", title=None, sort=alt.EncodingSortField("community", "min"), axis={"labelLimit": 190}),
            color=_seed_colour(),
            tooltip=[alt.Tooltip("seed_tag:N", title="Seed tag"), alt.Tooltip("resources:Q", title="Resources")],
        )
    )
    return Figure(chart.properties(height=alt.Step(26)), table)
