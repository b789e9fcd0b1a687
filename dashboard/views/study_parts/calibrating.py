"""Whether the judgments improve the score of the current data set's tags."""

import pandas as pd
import streamlit as st

from annotations.calibration import calibrate
from annotations.studies import Study
from dashboard import listing
from dashboard.panels import common
from dashboard.settings import command
from dashboard.shell import analysis, blocks, current
from dashboard.shell.address import go
from dashboard.shell.downloads import export_menu
from dashboard.shell.text import literal
from folkcore import datasets

_MOST_USED = 1000
_SCORES = {
    "unfitted": "Topicality as it is",
    "constant": "The same score for every tag",
    "rescaled": "Moved onto people's scale",
    "refitted": "Refitted from the evidence",
}


def calibration(study: Study) -> None:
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
    elsewhere = study.name not in result.studies and study.source != source and study.source in datasets.names()
    if elsewhere and st.button(literal(f"This study is from {study.source}. Calibrate that"), type="primary"):
        go("agreement", data=study.source, study=study.name, view="calibration")
    (st.success if result.used else st.info)(literal(result.sentence), width=860)
    if result.trial.empty:
        return
    columns = [
        listing.Column("On tags held out", lambda row: _SCORES[row["score"]]),
        listing.figure("Typical error", "error"),
        listing.figure("Spearman", "spearman"),
        listing.Column("Gain", lambda row: "" if pd.isna(row["gain"]) else f"{row['gain']:.0%}", "number"),
    ]
    with st.container(width=640):
        blocks.show(listing.listing(result.trial, columns), key="trial")
        if result.used:
            _movers(result.movers(among=_MOST_USED))
    again = command("study", "calibrate", source, "-o", "calibrated.csv")
    export_menu("calibrated", table=result.table, reproduce=again)


def _movers(moved: pd.DataFrame) -> None:
    blocks.section("Tags that move most", f"Among the {_MOST_USED:,} most used. The page Tags now shows both scores.")
    columns = [
        common.TAG,
        listing.score("Topicality", "topicality"),
        listing.score("Calibrated", "calibrated"),
        listing.score("People", "human"),
    ]
    blocks.show(listing.listing(moved, columns), key="movers")
