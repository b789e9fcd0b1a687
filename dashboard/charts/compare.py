"""Two communities by their tags, and two runs by their members."""

import pandas as pd

from dashboard.charts.drawing import Drawing, Figure, Link
from dashboard.charts.lettering import ems, shorten
from dashboard.charts.palette import NEUTRAL, colour
from dashboard.markup import render
from folkcore import explore
from folkcore.communities import Communities

_ROW = 22
_FAINTEST = 0.02
"""Moves of a smaller share of a community stay in the table, and are not drawn."""


def difference(communities: Communities, first: int, second: int, link: Link = None) -> Figure:
    """The tags that tell two communities apart, with a bar to each side for the tag's share there."""
    table = explore.compare_communities(communities, first, second)
    rows = pd.concat([table[table["marks"] == first], table[table["marks"] == second][::-1]]).to_dict("records")
    labels = communities.summary["label"]
    hues = (colour(first), colour(second) if colour(second) != colour(first) else NEUTRAL)

    def draw(width: int, middle: int) -> Drawing:
        names = [shorten(f"{number}  {labels.iloc[number - 1]}", (width / 2 - 12) / 14.5) for number in (first, second)]
        scale = (width / 2 - middle / 2 - 44) / table[["first", "second"]].to_numpy().max(initial=1e-9)
        layout = {"width": width, "middle": middle, "scale": scale, "step": _ROW, "shorten": shorten, "ems": ems}
        body = render("difference.svg", rows=rows, names=names, hues=hues, link=link, **layout)
        return Drawing(width, _ROW * len(rows) + 36, body, "The tags that tell two communities apart")

    return Figure(draw(860, 190)._replace(narrow=draw(340, 124)), table)


def moves(comparison: explore.RunComparison) -> Figure:
    """The communities of one run on the left and of the other on the right, with a ribbon for each move."""
    table = comparison.moves
    # Each community stands level with where its members go to, or come from, which keeps crossings few.
    flows = table.assign(level=table["other_community"].replace(0, table["other_community"].max() + 1).astype(float))
    for _ in range(4):
        flows["row"] = _middle(flows, "community", "level")
        flows["level"] = _middle(flows, "other_community", "row")
    return Figure(_alluvial(flows, 1000, 270)._replace(narrow=_alluvial(flows, 340, 118)), table)


def _middle(flows: pd.DataFrame, side: str, other: str) -> pd.Series:
    """For each flow, the rank of its community on one side, by the mean place of its flows on the other."""
    weight = flows["resources"].astype(float) ** 2
    mean = (weight * flows[other]).groupby(flows[side]).sum() / weight.groupby(flows[side]).sum()
    return flows[side].map(mean.rank(method="first"))


def _alluvial(flows: pd.DataFrame, width: int, margin: int) -> Drawing:
    scale = 420 / flows["resources"].sum()
    flows = flows.assign(thickness=flows["resources"] * scale)
    left, starts = _stack(flows.sort_values(["row", "level"]), "community", "label")
    right, ends = _stack(flows.sort_values(["level", "row"]), "other_community", "other_label")
    height = max(left[-1]["end"], right[-1]["end"])
    shifts = [(height - side[-1]["end"]) / 2 for side in (left, right)]
    ribbons = flows.assign(start=starts + shifts[0], end=ends + shifts[1])[flows["share"] >= _FAINTEST]
    layout = {"width": width, "margin": margin, "shifts": shifts, "shorten": shorten, "ems": ems}
    body = render("moves.svg", sides=(left, right), ribbons=ribbons.to_dict("records"), **layout)
    return Drawing(width, round(height), body, "Where the members of each community went")


def _stack(flows: pd.DataFrame, number: str, label: str) -> tuple[list[dict], pd.Series]:
    """One side's bars from the top down, each with room for its name, and the middle of each flow on its bar."""
    bars, end = [], 0.0
    sizes = flows.groupby([number, label], sort=False)["thickness"].sum()
    for (community, name), size in sizes.items():
        room = max(size + 5, 19)
        bars.append(
            {"number": community, "label": name, "top": end + (room - size) / 2, "size": size, "end": end + room}
        )
        end += room
    tops = flows[number].map({bar["number"]: bar["top"] for bar in bars})
    return bars, tops + flows.groupby(number)["thickness"].cumsum() - flows["thickness"] / 2
