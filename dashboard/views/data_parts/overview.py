"""The current data set's counts and distributions."""

from collections.abc import Mapping

import streamlit as st

from dashboard.charts import distributions as charts
from dashboard.settings import command
from dashboard.shell import blocks, current
from dashboard.shell.downloads import export_menu, show_chart
from dashboard.shell.text import literal
from folkcore import datasets
from folkcore.datasets import distributions

_LARGEST_EXPORT = 3_000_000
"""A download is made in the server's memory. Above so many rows, the menu gives only the command."""
_COUNTS = {
    "assignments": ("Assignments", "Each time that someone gave a tag to a resource."),
    "resources": ("Resources", None),
    "tags": ("Tags", None),
    "users": ("Users", None),
    "posts": ("Posts", "One user's tags on one resource."),
    "skipped_rows": ("Rows left out", "Rows of the file that could not be used, such as those without a tag."),
}


def show() -> None:
    source, data = current.source(), current.data()
    about = [f"Read from {current.display_name(source)}, and not stored"]
    if stored := source in datasets.names():
        rules = datasets.cleaning(source).describe()
        about = [datasets.entry(source).source, f"Cleaned: {', '.join(rules)}" if rules else "Not cleaned"]
    blocks.section(source if stored else current.display_name(source), " · ".join(filter(None, about)))
    counts(data.info())
    rows = data.to_frame if len(data.tag) <= _LARGEST_EXPORT else None
    export_menu("assignments", table=rows, reproduce=command("export", source, o="tags.csv"), label="Export all")

    once = (data.frequency == 1).mean()
    top = ", ".join(tag[:30] for tag in distributions.most_used_tags(data, 3)["tag"])
    panels = [
        ("Uses of each tag", f"Most used: {top}. {once:.0%} of the tags were given only once.", "Tags", "Uses"),
        ("Tags on each resource", f"{data.counts.nnz / len(data.resources):,.1f} on average.", "Resources", "Tags"),
    ]
    tables = [distributions.tag_uses(data), distributions.resource_tags(data)]
    if len(data.users) > 1:
        note = f"The most active user made {data.user_frequency.max() / len(data.tag):.1%} of all."
        panels.append(("Assignments of each user", note, "Users", "Assignments"))
        tables.append(distributions.user_assignments(data))
    drawn = [(*panel[:2], charts.ranks(table, *panel[2:]), table) for panel, table in zip(panels, tables, strict=True)]
    if len(data.daily):
        first, last = data.daily[[0, -1], 0].astype("datetime64[D]")
        table = distributions.over_time(data)
        drawn.append(("Tagging over time", f"From {first} to {last}.", charts.activity(table), table))
    for row in range(0, len(drawn), 2):
        for column, (title, note, chart, table) in zip(st.columns(2, gap="large"), drawn[row:], strict=False):
            with column:
                st.markdown(f"**{title}**")
                st.caption(literal(note))
                show_chart(chart, title.lower(), table=table)


def counts(info: Mapping[str, int], *, before: Mapping[str, int] | None = None) -> None:
    """A row of figures, each with its change from `before`."""
    with st.container(horizontal=True, gap="medium"):
        for name, (title, hint) in _COUNTS.items():
            if info[name] and (name != "posts" or info["users"] > 1) and not (before and name == "skipped_rows"):
                change = f"{info[name] - before[name]:,}" if before and info[name] != before[name] else None
                st.metric(title, f"{info[name]:,}", change, delta_color="off", help=hint, width="content")
