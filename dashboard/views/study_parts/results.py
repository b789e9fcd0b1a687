"""The paper's plot and tables, and the statistics."""

import pandas as pd
import streamlit as st

from annotations.agreement import Agreement, study_agreement
from annotations.studies import Study
from dashboard import listing
from dashboard.charts.agreement import bubbles
from dashboard.charts.tags import SCORES
from dashboard.settings import command
from dashboard.shell import blocks
from dashboard.shell.downloads import export_menu, show_chart
from dashboard.words import three_places

_MOST_COLUMNS = 200
_MEANINGS = {
    ("binary", "tags"): "Score is the share of documents judged topical, and match the share that two people agree on.",
    ("likert", "tags"): "Score is the mean answer, from 0 to 1. The paper's match falls with each category used, "
    "and so with more people; closeness, 1 less the mean distance between two answers, does not.",
    ("binary", "people"): "The share of the tag's documents that each person judged topical.",
    ("likert", "people"): "Each person's answer, from 0 to 1.",
    ("binary", "matches"): "Of the tag's documents that two people both judged, the share that they agree on.",
    ("likert", "matches"): "1 less the distance between two people's answers.",
}


@st.cache_resource(max_entries=4, show_spinner="Reading the judgments")
def evaluation(name: str, stamp: str) -> Agreement:
    """A study's agreement, which all visitors share until its `stamp` changes."""
    return study_agreement(name)


def reproduce(study: Study, table: str) -> str:
    """The command that writes one of the tables."""
    return command("agreement", study.name, "--table", table, "-o", f"{table}.csv")


def facts(agreement: Agreement) -> dict[str, str]:
    """The few figures at the top of the page."""
    if agreement.tags.empty:
        return {}
    figures = agreement.figures
    return {
        "Votes": f"{len(agreement.judgments.votes):,}",
        "Cataloguers": f"{agreement.people['cataloguer'].nunique():,}",
        "Krippendorff's α": three_places(figures["alpha"].value),
        "Spearman with WNC": three_places(figures["spearman"].value),
    }


def overview(study: Study, agreement: Agreement) -> None:
    """The bubble plot, the umbrella candidates and the statistics."""
    scored = {name: f"Against {title.replace('Top', 'top')}" for name, title in SCORES.items()}
    scored = {name: title for name, title in scored.items() if agreement.tags[name].notna().any()}
    against = blocks.tabs("against", scored, style="pills") if len(scored) > 1 else next(iter(scored), "wnc")
    if (chart := bubbles(agreement, against, dark=st.context.theme.type == "dark")) is not None:
        show_chart(chart, f"{study.name}-{against}", table=agreement.tags, reproduce=reproduce(study, "tags"))
    elif len(agreement.tags):
        advice = "" if study.design else " Import the same judgments again, and choose what to compare them with."
        st.info(f"The judged tags have no scores, so there is no plot.{advice}")
    if len(umbrellas := agreement.umbrellas):
        blocks.section("Umbrella candidates", "People score these above 0.5, but their WNC is in the lowest 40%.")
        columns = [listing.TAG, listing.figure("Human score", "score"), listing.figure("WNC", "wnc")]
        columns.append(listing.Column("Percentile", lambda row: f"{row['wnc_percentile'] * 100:.0f}", "number"))
        with st.container(width=640):
            blocks.show(listing.listing(umbrellas.head(15), columns), key="umbrellas")
        export_menu(f"{study.name}-umbrellas", table=umbrellas, reproduce=reproduce(study, "umbrellas"))
    blocks.section("Statistics", "Skips and dead pages are not votes. No score here was fitted to judgments.")
    blocks.show(listing.statistics(agreement.statistics), key="statistics")
    export_menu(f"{study.name}-statistics", table=agreement.statistics, reproduce=reproduce(study, "statistics"))


def tag_tables(study: Study, agreement: Agreement) -> None:
    """Score and match for each tag; and as in the paper, for each tag and person, or pair of people."""
    titles = {"tags": "Score and match", "people": "Score by person", "matches": "Match by pair"}
    name = blocks.tabs("table", titles, style="pills")
    st.caption(_MEANINGS[study.scale, name])
    table = getattr(agreement, name)
    if table.empty:
        st.info("No item has votes from two people yet." if name == "matches" else "There are no votes yet.")
        return
    if name == "tags":
        columns = [listing.TAG, listing.figure("Score", "score"), listing.figure("Match", "match")]
        columns += [listing.figure("Closeness", "closeness", "minor")] if study.scale == "likert" else []
        columns += [listing.count("Votes", "judgments", "minor"), listing.figure("WNC", "wnc")]
        columns += [listing.figure("Topicality", "topicality", "minor")] if table["topicality"].notna().any() else []
        blocks.paged(lambda top: (table.head(top), len(table)), columns, size=60)
    else:
        _grid(table, ["cataloguer"] if name == "people" else ["first", "second"], agreement.tags["tag"])
    export_menu(f"{study.name}-{name}", table=table, reproduce=reproduce(study, name))


def pairs(study: Study, agreement: Agreement) -> None:
    """Cohen's κ for each two people, the furthest apart first."""
    if agreement.kappas.empty:
        return
    kappas = agreement.kappas.sort_values("kappa", kind="stable")
    weighted = ", with quadratic weights" if study.scale == "likert" else ""
    blocks.section("Pairs of people", f"Cohen's κ{weighted}: 0 is chance, and 1 is full agreement. Lowest first.")
    columns = [
        listing.Column("Pair", lambda row: listing.anchor(f"{row['first']} and {row['second']}", None)),
        listing.count("Shared items", "items"),
        listing.figure("Match", "match"),
        listing.figure("κ", "kappa"),
        listing.Column("", lambda row: row["note"], "quiet"),
    ]
    with st.container(width=720):
        blocks.paged(lambda top: (kappas.head(top), len(kappas)), columns)
    export_menu(f"{study.name}-kappas", table=kappas, reproduce=reproduce(study, "kappas"))


def _grid(table: pd.DataFrame, who: list[str], order: pd.Series) -> None:
    """Tags down, and people or pairs across."""
    column = table.groupby(who).ngroup()
    shown = table[column < _MOST_COLUMNS].assign(column=column.astype("str"), tag=table["tag"].astype("str"))
    heads = shown.drop_duplicates("column").sort_values(who).set_index("column")[who]
    grid = shown.pivot(index="tag", columns="column", values="score" if len(who) == 1 else "match")
    config = {key: st.column_config.NumberColumn(" & ".join(names), format="%.2f") for key, names in heads.iterrows()}
    st.dataframe(grid.reindex(index=order, columns=heads.index), column_config=config, placeholder="–")
    if len(shown) < len(table):
        st.caption(f"These are the first {_MOST_COLUMNS} columns. The export has all.")
