import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annotations import store
from annotations.agreement import study_agreement
from annotations.files.transfer import export_judgments
from annotations.judging import Answer, open_desk, record
from annotations.rulings import rulings
from annotations.studies import list_studies


def test_a_database_of_version_1_opens_whole_and_takes_more(home):
    home.mkdir()
    with closing(sqlite3.connect(store.database_path())) as connection:
        connection.executescript((Path(__file__).parent / "stored" / "version_1.sql").read_text(encoding="utf-8"))
    listed = list_studies()[["study", "scale", "items", "judgments", "state"]].values.tolist()
    assert listed == [["imported", "likert", 2, 4, "closed"], ["drawn", "binary", 4, 6, "open"]]
    history = export_judgments("drawn", history=True)
    assert (len(history), history["counts"].sum(), history["comment"][1]) == (10, 9, "Second thoughts")
    assert rulings("drawn")["reason"].tolist() == ["It is about style sheets"]
    assert study_agreement("drawn").tags["score"].tolist() == pytest.approx([0.75, 0])
    assert study_agreement("imported").tags.set_index("tag")["wnc"].to_dict() == {"jazz": 0.5, "料理": 0.25}
    desk = open_desk("example-invite")
    assert (desk["name"], desk["guidelines"], len(desk["items"])) == ("c1", "Is the tag a topic?", 4)
    assert record("example-invite", [Answer("new", 4, "topical", replaces="e")])["saved"] == ["new"]
