"""What are cataloguers judging, and how far have they come?"""

import streamlit as st

from annotations.studies import all_studies
from dashboard.shell import blocks
from dashboard.views.study_parts.importing import import_form
from dashboard.views.study_parts.making import new_study_form
from dashboard.views.study_parts.managing import study_list, study_page
from dashboard.views.study_parts.shared import news

if name := st.query_params.get("study"):
    study_page(name)
else:
    blocks.heading("Studies", "Ask cataloguers which tags name topics. Each gets a link, and judges by keyboard.")
    news()
    listed = {"all": "All studies"} if all_studies() else {}
    view = blocks.tabs("view", listed | {"new": "New study", "import": "Import judgments"})
    {"all": study_list, "new": new_study_form, "import": import_form}[view]()
