"""Whether the judgments improve the score of the current data set's tags."""

import pandas as pd
import streamlit as st

from annotations.calibration import calibrate
from dashboard import listing
from dashboard.settings import command
from dashboard.shell import analysis, blocks, current
from dashboard.shell.downloads import export_menu
from dashboard.shell.text import literal
from dashboard.views.study_parts.results import number

_MOST_USED = 1000
_SCORES = {
    "unfitted": "Topicality as it is",
    "constant": "The same score for every tag",
    "rescaled": "Moved onto people's scale",
    "refitted": "Refitted from the evidence",
}


def calibration() -> None:
    """The cross-validated gain and, if there is one, the tags that move most."""
    data, source, topicality = current.data(), current.source(), analysis.topicality()
    with st.spinner("Cross-validating"):
        result = calibrate(data, source, topicality)
    studies = f"its studies {', '.join(result.studies)}" if result.studies else "its studies, of which it has none"
    blocks.section(
        f"Calibration of {current.display_name(source)}",
        f"The topicality of all this data set's tags can be fitted to the judgments in {studies}. "
        "The other tabs never use the fitted score.",
    )
    (st.success if result.used else st.info)(literal(result.sentence), width=860)
    if result.trial.empty:
        return
    columns = [
        listing.Column("On tags held out", lambda row: _SCORES[row["score"]]),
        number("Typical error", "error"),
        number("Spearman", "spearman"),
        listing.Column("Gain", lambda row: "" if pd.isna(row["gain"]) else f"{row['gain']:.0%}", "number"),
    ]
    with st.container(width=640):
        blocks.show(listing.listing(result.trial, columns), key="trial")
        if result.used:
            _movers(result.table)
    again = command("study", "calibrate", source, "-o", "calibrated.csv")
    export_menu("calibrated", table=result.table, reproduce=again)


def _movers(table: pd.DataFrame) -> None:
    blocks.section("Tags that move most", f"Among the {_MOST_USED:,} most used. The page Tags now shows both scores.")
    used = table.nlargest(_MOST_USED, "frequency")
    moved = used.loc[(used["calibrated"] - used["topicality"]).abs().dropna().nlargest(15).index]
    columns = [
        listing.Column("Tag", lambda row: listing.anchor(row["tag"], analysis.tag_link(row["tag"]))),
        listing.score("Topicality", "topicality"),
        listing.score("Calibrated", "calibrated"),
        listing.score("People", "human"),
    ]
    blocks.show(listing.listing(moved, columns), key="movers")
