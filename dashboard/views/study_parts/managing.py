"""The list of studies, and the page of one."""

from functools import partial
from pathlib import Path

import streamlit as st

from annotations import store
from annotations.files.transfer import export_judgments
from annotations.rulings import rulings
from annotations.studies import Study, close_study, delete_study, find_study, list_studies, reopen_study
from dashboard import listing
from dashboard.settings import command
from dashboard.shell import blocks, current
from dashboard.shell.address import go, link
from dashboard.shell.downloads import download, export_menu
from dashboard.shell.text import literal, plain_failures
from dashboard.views.study_parts import people
from dashboard.views.study_parts.shared import SCALES, news, tell
from dashboard.words import counted
from folkcore.scratch import temporary_folder
from folkcore.tables import table_bytes

_REFRESH_SECONDS = 10


def study_list() -> None:
    """Every study in the home, whatever its data set."""
    studies = list_studies()
    columns = [
        listing.Column("Study", lambda row: listing.anchor(row["study"], link("studies", study=row["study"]))),
        listing.Column("Scale", lambda row: SCALES[row["scale"]], "quiet minor"),
        listing.Column("Data set", lambda row: current.display_name(row["data"]) or "–", "quiet minor"),
        listing.count("Items", "items", "minor"),
        listing.count("People", "cataloguers", "minor"),
        listing.count("Votes", "judgments"),
        listing.Column("State", lambda row: row["state"], "quiet"),
        listing.Column("", lambda row: listing.anchor("Agreement", link("agreement", study=row["study"]))),
    ]
    blocks.paged(lambda top: (studies.head(top), len(studies)), columns, size=25)
    download("Back up all studies", "studies.db", _backup, key="backup")


def study_page(name: str) -> None:
    """One study: its links, its progress, and what can be done with it."""
    study = find_study(name)
    size = list_studies().set_index("study").loc[study.name]
    origin = f"drawn from {current.display_name(study.source)} with seed {study.seed}" if study.design else "imported"
    share = (
        f"Each item goes to {counted(study.per_item, 'cataloguer')}."
        if study.per_item
        else "Everyone judges every item."
    )
    facts = {"Tags": size["tags"], "Items": size["items"], "Cataloguers": size["cataloguers"]}
    blocks.heading(
        study.name,
        f"{SCALES[study.scale]}; {origin} on {size['created']}. {'It is closed.' if study.closed else share}",
        trail=[("Studies", link("studies"))],
        facts={title: f"{number:,}" for title, number in facts.items()},
    )
    news()
    with st.container(horizontal=True, vertical_alignment="center", key="actions"):
        if st.button("See the agreement", type="primary" if size["judgments"] else "secondary"):
            go("agreement", study=study.name)
        _exports(study)
    if not study.closed:
        people.links(study)
    blocks.section("Progress")
    st.fragment(people.progress_table, run_every=None if study.closed else _REFRESH_SECONDS)(study)
    with st.expander("Guidelines"):
        st.text(study.guidelines)
    with st.expander("Reopen or delete" if study.closed else "End a link, or close the study"), plain_failures():
        if study.closed:
            _closed_actions(study, int(size["judgments"]))
        else:
            people.revoke_form(study)
            if st.button("Close the study", help="It takes no more judgments until you reopen it."):
                close_study(study.name)
                st.rerun()


def _exports(study: Study) -> None:
    name = study.name
    export_menu(
        f"{name}-judgments",
        table=partial(export_judgments, name),
        files={
            "JSON Lines": (f"{name}-judgments.jsonl", lambda: table_bytes(export_judgments(name), "jsonl")),
            "History": (f"{name}-history.csv", lambda: table_bytes(export_judgments(name, history=True), "csv")),
            "Rulings": (f"{name}-rulings.csv", lambda: table_bytes(rulings(name), "csv")),
        },
        reproduce=command("study", "export", name, "-o", "judgments.csv"),
        label="Export the judgments",
    )


def _closed_actions(study: Study, votes: int) -> None:
    if st.button("Reopen the study"):
        reopen_study(study.name)
        st.rerun()
    sure = st.checkbox(literal(f"I want {study.name} and its {votes:,} votes gone for good"), key=f"sure {study.id}")
    if st.button("Delete the study", disabled=not sure) and sure:
        delete_study(study.name)
        tell(f"The study {study.name!r} is deleted.")
        go("studies")


def _backup() -> bytes:
    with temporary_folder() as folder:
        store.backup(Path(folder, "studies.db"))
        return Path(folder, "studies.db").read_bytes()
