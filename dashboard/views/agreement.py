"""Do cataloguers agree with one another, and does WNC agree with them?"""

import streamlit as st

from annotations.studies import all_studies, find_study, stamp
from dashboard.shell import blocks, current
from dashboard.shell.address import go, link, select
from dashboard.views.study_parts import calibrating, disputes, people, results
from dashboard.views.study_parts.shared import news

names = [study.name for study in sorted(all_studies(), key=lambda study: study.source != current.source())]
if not names:
    blocks.heading("Agreement", "There are no judgments yet. Start a study, or import judgments that you have.")
    with st.container(horizontal=True):
        if st.button("Start a study", type="primary"):
            go("studies", view="new")
        if st.button("Import judgments"):
            go("studies", view="import")
    st.stop()

study = find_study(st.query_params.get("study") or names[0])
agreement = results.evaluation(study.name, stamp(study.name))
trail = [("Studies", link("studies")), (study.name, link("studies", study=study.name))]
left, right = st.columns([3, 1])
with left:
    blocks.heading("Agreement", agreement.sentence, trail=trail, facts=results.facts(agreement))
if len(names) > 1:
    with right:
        select("Study", "study", names)
news()

views = {"plot": "Plot", "tags": "Tags", "people": "People", "disputes": "Disputes", "calibration": "Calibration"}
view = blocks.tabs("view", views) if len(agreement.judgments.rows) else "people"
if view == "plot":
    results.overview(study, agreement)
elif view == "tags":
    results.tag_tables(study, agreement)
elif view == "people":
    blocks.section("Progress and pace")
    people.progress_table(study)
    results.pairs(study, agreement)
elif view == "disputes":
    disputes.disputes(study, agreement)
else:
    calibrating.calibration(study)
