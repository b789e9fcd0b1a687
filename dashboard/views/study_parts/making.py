"""The form for a new study."""

from itertools import count
from typing import Any

import streamlit as st

from annotations.design.creating import create_study
from annotations.design.presets import GUIDELINES, LONGEST_GUIDELINES, MOST_ITEMS, PICKS, PRESETS, Design
from annotations.studies import LONGEST_NAME, all_studies, checked_name
from dashboard.shell import analysis, current
from dashboard.shell.address import go
from dashboard.shell.text import plain_failures
from dashboard.views.study_parts.people import NAMES_HELP, invite_people, split_names
from dashboard.views.study_parts.shared import SCALES, tell

_PRESETS = {
    "common-sense": ("Common sense", "Topical or not, with no rules: 10 random tags on 20 documents each."),
    "rules": ("Three rules", "Topical or not, by three rules: 20 tags spread over WNC, on 50 documents each."),
    "likert": ("Five-point scale", "60 tags alone, from the low, middle and high bands of WNC. The quickest."),
    "uncertain": (
        "Least sure",
        "The 60 tags that the score is least sure of, on the five-point scale, to calibrate it.",
    ),
}


def new_study_form() -> None:
    """Draw a study from the current data set, and invite its cataloguers."""
    data, source, topicality = current.data(), current.source(), analysis.topicality()
    taken = {study.name for study in all_studies()}
    stem = current.display_name(source)[: LONGEST_NAME - 20]
    with st.container(width=720):
        preset = st.radio(
            "Protocol",
            list(_PRESETS),
            format_func=lambda key: _PRESETS[key][0],
            captions=[c for _, c in _PRESETS.values()],
        )
        free = next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)
        name = st.text_input("Name of the study", free, max_chars=LONGEST_NAME)
        names = st.text_input("Cataloguers", placeholder="c1, c2, c3", help=f"{NAMES_HELP} You can add more later.")
        with st.expander("Adjust the study"):
            options = _adjustments(PRESETS[preset], preset)
        if st.button("Create the study", type="primary"):
            with plain_failures():
                people = [checked_name(person, "cataloguer") for person in split_names(names)]
                with st.spinner("Drawing the study"):
                    created = create_study(name, data, preset=preset, source=source, topicality=topicality, **options)
                tell(created.sentence, *created.notes)
                if people:
                    invite_people(created.study, people)
                go("studies", study=created.study.name)


def _adjustments(design: Design, preset: str) -> dict[str, Any]:
    """The options of `create_study`. Those that depend on the preset have it in their key, and so follow it."""
    left, right = st.columns(2)
    scale = left.selectbox(
        "Scale", list(SCALES), list(SCALES).index(design.scale), SCALES.__getitem__, f"scale {preset}"
    )
    pick = right.selectbox(
        "Pick tags", list(PICKS), list(PICKS).index(design.pick), PICKS.__getitem__, f"pick {preset}"
    )
    left, middle, right = st.columns(3)
    options: dict[str, Any] = {
        "scale": scale,
        "pick": pick,
        "tags": left.number_input("Tags", 1, MOST_ITEMS, design.tags, key=f"tags {preset}"),
        "among": middle.number_input("From the most used", 1, 10**7, design.among, 100),
        "documents": right.number_input(
            "Documents for each", 1, MOST_ITEMS, design.documents, key=f"documents {preset}", disabled=scale != "binary"
        ),
    }
    own = st.text_area("Or your own tags, one on each line", height=90)
    left, right = st.columns(2)
    guidelines = design.guidelines if scale == design.scale else GUIDELINES[scale]
    return options | {
        "tag_list": own.splitlines() if own.strip() else None,
        "per_item": left.number_input("Cataloguers for each item", 1, 1000, None, placeholder="All of them"),
        "seed": right.number_input("Seed", 0, 2**31 - 1, 0, help="The same seed draws the same study."),
        "leave_out_earlier": st.checkbox("Leave out the tags of earlier studies"),
        "guidelines": st.text_area("Guidelines", guidelines, 260, LONGEST_GUIDELINES, f"guidelines {preset} {scale}"),
    }
