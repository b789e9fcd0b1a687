"""The charts of a data set's shape."""

import altair as alt
import pandas as pd

from dashboard.charts.palette import ACCENT

_HEIGHT = 280


def ranks(table: pd.DataFrame, ranked: str, measure: str) -> alt.Chart:
    """A value against its rank, both on logarithmic axes."""

    def axis(largest: int) -> dict:
        ticks = [
            step * 10**power for power in range(len(str(largest))) for step in ((1,) if largest > 99 else (1, 2, 5))
        ]
        scale = alt.Scale(type="log", domain=[1, max(largest, 2)], nice=False)
        return {"scale": scale, "axis": alt.Axis(values=ticks, format="~s")}

    return (
        alt.Chart(table, height=_HEIGHT)
        .mark_line(color=ACCENT, point=alt.OverlayMarkDef(size=14, color=ACCENT))
        .encode(
            alt.X("rank:Q", title=f"{ranked}, by rank", **axis(int(table["rank"].max()))),
            alt.Y("value:Q", title=measure, **axis(int(table["value"].max()))),
            tooltip=[
                alt.Tooltip("rank:Q", title="Rank", format=","),
                alt.Tooltip("value:Q", title=measure, format=","),
            ],
        )
    )


def activity(table: pd.DataFrame) -> alt.Chart:
    """A bar for each period."""
    in_utc = table.assign(start=table["start"].dt.tz_localize("UTC"), end=table["end"].dt.tz_localize("UTC"))
    return (
        alt.Chart(in_utc, height=_HEIGHT)
        .mark_rect(color=ACCENT)
        .encode(
            alt.X("start:T", title=None, scale=alt.Scale(type="utc"), axis=alt.Axis(tickCount=6)),
            alt.X2("end"),
            alt.Y("assignments:Q", title="Assignments", axis=alt.Axis(format="~s")),
            alt.Y2(datum=0),
            tooltip=[
                alt.Tooltip("utcyearmonthdate(start):T", title="From"),
                alt.Tooltip("assignments:Q", title="Assignments", format=","),
            ],
        )
    )
