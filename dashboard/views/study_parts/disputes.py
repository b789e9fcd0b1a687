"""The items that people differ on, and rulings on them."""

import streamlit as st
from markupsafe import Markup

from annotations.agreement import Agreement
from annotations.rulings import record_ruling
from annotations.scales import VOTES, WORDING
from annotations.studies import Study
from dashboard import listing
from dashboard.shell import blocks
from dashboard.shell.address import link_here, remember
from dashboard.shell.downloads import export_menu
from dashboard.shell.text import literal, plain_failures
from dashboard.views.study_parts.results import reproduce
from dashboard.views.study_parts.shared import tell


def disputes(study: Study, agreement: Agreement) -> None:
    """The most disputed items with their comments. The address names the one that is being ruled on."""
    items = agreement.disputed()
    if items.empty:
        st.info("No item has differing votes or a comment.")
        return
    chosen = items[(items["tag"] == st.query_params.get("on")) & (items["resource"] == st.query_params.get("of", ""))]
    for row in chosen.to_dict("records"):
        _ruling_form(study, row)
    st.caption("The most disputed first. A ruling is kept beside the judgments, and changes no statistic.")
    columns = [
        listing.Column("Item", _item),
        listing.Column("Answers and comments", _said, "quiet"),
        listing.Column("Ruling", _ruling),
    ]
    blocks.paged(lambda top: (items.head(top), len(items)), columns, size=12)
    export_menu(f"{study.name}-disputed", table=items, reproduce=reproduce(study, "disputed"))


@st.dialog("Ruling", width="medium", on_dismiss=lambda: remember(on=None, of=None))
def _ruling_form(study: Study, row: listing.Row) -> None:
    choices = [*VOTES[study.scale], ""]
    with st.form(f"ruling {row['tag']} {row['resource']}", border=False):
        st.markdown(f"**{literal(row['tag'])}**")
        st.text("\n".join(filter(None, [row["title"] or row["resource"], row["answers"], row["comments"]])))
        at = choices.index(row["ruling"]) if row["ruling"] else None
        ruling = st.radio(
            "Your ruling", choices, at, lambda vote: literal(_wording(vote)), horizontal=study.scale == "binary"
        )
        reason = st.text_input("Reason", row["reason"], max_chars=2000)
        if st.form_submit_button("Record the ruling", type="primary"):
            with plain_failures():
                record_ruling(study.name, row["tag"], ruling or "", resource=row["resource"], reason=reason)
                tell(f"Recorded for {row['tag']!r}: {_wording(ruling or '').lower()}.")
                remember(on=None, of=None)
                st.rerun()


def _wording(vote: str) -> str:
    return f"{vote}, {WORDING[vote].lower()}" if vote.isdigit() else WORDING.get(vote, "No ruling")


def _item(row: listing.Row) -> Markup:
    document = listing.anchor(row["title"] or row["resource"], None) + listing.outside(row["url"] or row["resource"])
    return Markup("<b>{}</b><br>{}").format(listing.anchor(row["tag"], None), document)


def _said(row: listing.Row) -> Markup:
    comments = (Markup("<i><bdi>{}</bdi></i>").format(line) for line in row["comments"].splitlines())
    return Markup("<br>").join([*([row["answers"]] if row["answers"] else []), *comments])


def _ruling(row: listing.Row) -> Markup:
    text = _wording(row["ruling"]) if row["ruling"] else "Add"
    action = listing.anchor(text, link_here(on=row["tag"], of=row["resource"]))
    return Markup("<u>{}</u><br>{}").format(action, listing.anchor(row["reason"], None))
