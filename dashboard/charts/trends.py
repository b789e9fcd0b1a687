"""Shares of the tagging over time."""

import altair as alt
import numpy as np
import pandas as pd

from dashboard.charts.drawing import Card, Drawing, Figure, Link
from dashboard.charts.palette import ACCENT, CONTRAST, colour
from dashboard.markup import render
from dashboard.words import percent
from folkcore import explore
from folkcore.communities import Communities
from folkcore.folksonomy import Folksonomy

_WIDTH, _HEIGHT = 250, 100


def date_text(data: Folksonomy, day: pd.Timestamp) -> str:
    """The start of one of the data's periods, no more exact than the periods are."""
    unit = when.unit if (when := explore.periods(data)) else "day"
    return day.strftime({"year": "%Y", "quarter": "%b %Y", "month": "%b %Y"}.get(unit, "%d %b %Y")).lstrip("0")


def community_shares(communities: Communities, link: Link = None) -> Figure:
    """A card for each community with its share of each period's assignments, on a scale of its own."""
    shares, cards = explore.community_shares(communities), []
    for number, series in shares.groupby("community"):
        drawing = _sparkline(communities.data, series, colour(number))
        cards.append(Card(series["label"].iloc[0], _halves(series), drawing, number, link(number) if link else None))
    return Figure(cards, shares)


def trending_tags(data: Folksonomy, trend: str, link: Link = None) -> Figure:
    """A card for each `rising` or `fading` tag."""
    use, cards = explore.trending_use(data), []
    use = use[use["trend"] == trend]
    for tag, series in use.groupby("tag", sort=False):
        drawing = _sparkline(data, series, ACCENT if trend == "rising" else CONTRAST)
        cards.append(Card(tag, _halves(series), drawing, href=link(tag) if link else None))
    return Figure(cards, use)


def community_share(communities: Communities, number: int) -> Figure:
    """One community's share of each period's assignments."""
    communities.row_of(number)
    shares = explore.community_shares(communities)
    return _area(shares[shares["community"] == number], colour(number))


def tag_use(data: Folksonomy, tag: str) -> Figure:
    """One tag's share of each period's assignments."""
    return _area(explore.tag_use(data, tag), ACCENT)


def _halves(series: pd.DataFrame) -> str:
    return f"{percent(series['earlier'].iloc[0])} earlier, {percent(series['later'].iloc[0])} later"


def _area(series: pd.DataFrame, hue: str) -> Figure:
    when = alt.X("period:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(grid=False, labelOverlap=True))
    chart = (
        alt.Chart(series[["period", "assignments", "share"]].assign(period=series["period"].dt.strftime("%Y-%m-%d")))
        .mark_area(color=hue, fillOpacity=0.2, line={"color": hue}, point={"color": hue, "size": 24})
        .encode(
            x=when,
            y=alt.Y("share:Q", title="Share of the tagging", axis=alt.Axis(format="~%", tickCount=4), stack=None),
            tooltip=[
                alt.Tooltip("utcyearmonthdate(period):T", title="Period from"),
                alt.Tooltip("assignments:Q", title="Assignments", format=","),
                alt.Tooltip("share:Q", title="Share", format=".2%"),
            ],
        )
        .properties(height=260)
    )
    return Figure(chart, series)


def _sparkline(data: Folksonomy, series: pd.DataFrame, hue: str) -> Drawing:
    share = series["share"].to_numpy()
    x = np.linspace(3, _WIDTH - 3, len(share))[~np.isnan(share)]
    share, floor = share[~np.isnan(share)], _HEIGHT - 16
    y = floor - share / max(share.max(), 1e-12) * (floor - 18)
    line = "M" + "L".join(f"{across:.1f} {down:.1f}" for across, down in zip(x, y, strict=True))
    body = render(
        "sparkline.svg",
        line=line,
        area=f"{line}V{floor}H{x[0]:.1f}Z",
        hue=hue,
        width=_WIDTH,
        height=_HEIGHT,
        first=date_text(data, series["period"].iloc[0]),
        last=date_text(data, series["period"].iloc[-1]),
        peak=(x[share.argmax()], y[share.argmax()]),
        peak_share=share.max(),
    )
    return Drawing(_WIDTH, _HEIGHT, body, "Share of the tagging over time")
