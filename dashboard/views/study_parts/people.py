"""A study's cataloguers: their links and their progress."""

import os
import re
from functools import partial
from urllib.parse import urlsplit

import pandas as pd
import streamlit as st

from annotations import invites, pace
from annotations.links import invite_link
from annotations.studies import Study
from dashboard import listing
from dashboard.settings import command
from dashboard.shell import blocks
from dashboard.shell.downloads import download, export_menu
from dashboard.shell.text import literal, plain_failures
from folkcore.tables import table_bytes

NAMES_HELP = "Names or ids, with commas between them. Each gets a personal link."


def split_names(text: str) -> list[str]:
    """The names in a list as it is typed."""
    return [name for name in map(str.strip, re.split("[,;\n]", text)) if name]


def invite_people(study: Study, names: list[str]) -> None:
    """Make links, and keep them on show for this visitor until the page is reloaded."""
    _tokens(study).update(invites.invite(study.name, names))


def links(study: Study) -> None:
    """The form to invite people, and the links that this visitor has made."""
    blocks.section("Invite", "Inviting someone again ends their old link and keeps their work.")
    with st.form("invite", clear_on_submit=True, border=False), st.container(horizontal=True):
        names = st.text_input(
            "Names", placeholder="Names, with commas between", label_visibility="collapsed", width=420
        )
        asked = st.form_submit_button("Make links")
    if asked:
        with plain_failures():
            invite_people(study, split_names(names))
            st.rerun()
    if not _tokens(study):
        return
    made = {name: invite_link(_address(), token) for name, token in _tokens(study).items()}
    with st.container(border=True, width=860):
        st.markdown("**Copy these links now.** They are not stored, so they are gone when you reload.")
        for name, link in made.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text(name, width=130)
                blocks.copyable(link)
        table = pd.DataFrame({"cataloguer": list(made), "link": list(made.values())})
        download("Download the links", f"{study.name}-links.csv", partial(table_bytes, table, "csv"), key="links")
        if not os.environ.get("FOLKLENS_SHARED"):
            st.caption("They open on this computer alone. For people elsewhere, start with `folklens serve --share`.")


def revoke_form(study: Study) -> None:
    """End one person's link."""
    people = pace.progress(study.name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("End the link of", people.loc[people["invited"], "cataloguer"], None, width=260)
        if st.button("End the link", disabled=name is None) and name is not None:
            invites.revoke(study.name, name)
            _tokens(study).pop(name, None)
            st.rerun()


def progress_table(study: Study) -> None:
    """Each person's progress and pace."""
    with plain_failures():
        people = pace.progress(study.name)
        if people.empty:
            st.info("Nobody has been invited yet.")
            return
        columns = [
            listing.Column("Cataloguer", lambda row: listing.anchor(row["cataloguer"], None)),
            listing.Column("Done", _done, "number"),
            listing.count("Skipped", "skipped", "minor"),
            *([listing.count("Dead pages", "dead", "minor")] if study.scale == "binary" else []),
            listing.Column("Pace", lambda row: _duration(row["seconds_each"], "each"), "number"),
            listing.Column("Time left", lambda row: _duration(row["minutes_left"] * 60 or None), "number"),
            listing.Column("Last active (UTC)", lambda row: _time(row["last_active"]), "number minor"),
            listing.Column("Link", lambda row: "in use" if row["invited"] else "none", "quiet minor"),
        ]
        blocks.show(listing.listing(people, columns), key="progress")
        export_menu("progress", table=people, reproduce=command("study", "progress", study.name))
        invited = int(people["invited"].sum())
        if study.per_item and 0 < invited < study.per_item and not study.closed:
            st.warning(literal(f"Each item is to go to {study.per_item} people, and only {invited} have a link."))


def _tokens(study: Study) -> dict[str, str]:
    return st.session_state.setdefault(f"tokens {study.id}", {})


def _address() -> str:
    """Where cataloguers reach the server: where this visitor does, unless that is this computer's own name."""
    here = urlsplit(st.context.url or "http://localhost:8501")
    shared = os.environ.get("FOLKLENS_SHARED", "")
    local = here.scheme == "http" and here.hostname in ("localhost", "127.0.0.1", "::1")
    return shared if shared and (local or shared.startswith("https:")) else f"{here.scheme}://{here.netloc}"


def _done(row: listing.Row) -> str:
    return f"{row['judged'] + row['skipped'] + row['dead']:,} of {row['items']:,}"


def _duration(seconds: float | None, suffix: str = "") -> str:
    if seconds is None or pd.isna(seconds):
        return "–"
    size, unit = next(
        (size, unit) for size, unit in ((3600, "h"), (60, "min"), (1, "s")) if seconds >= size or size == 1
    )
    return f"{seconds / size:.{seconds / size < 10:d}f} {unit} {suffix}".strip()


def _time(moment: pd.Timestamp) -> str:
    return "–" if pd.isna(moment) else f"{moment:%Y-%m-%d %H:%M}"
