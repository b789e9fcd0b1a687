"""A home that format version 1 wrote. Every release must open it whole, so nothing in `stored_homes/` may change."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annotations.files.transfer import export_judgments
from annotations.judging import open_desk
from annotations.rulings import rulings
from folkcore import datasets, read, stored
from folkcore.cleaning import clean
from folkcore.stored import results

TESTS = Path(__file__).parent
FIXTURE = TESTS / "stored_homes" / "version_1"
EXPECTED = json.loads((FIXTURE / "expected.json").read_text(encoding="utf-8"))
ORPHANS = "Edits are found by the fingerprint, so users would lose them. Undo the change, or migrate their edits."


@pytest.fixture(autouse=True)
def version_1(home):
    for folder in ("datasets", "edits"):
        shutil.copytree(FIXTURE / folder, home / folder)
    for database, script in {
        "datasets/catalogue.sqlite": FIXTURE / "catalogue.sql",
        "studies.db": TESTS / "annotations" / "stored" / "version_1.sql",
    }.items():
        with closing(sqlite3.connect(home / database)) as connection:
            connection.executescript(script.read_text(encoding="utf-8"))


def identity(data):
    counts = ("assignments", "resources", "tags", "users", "posts", "skipped_rows")
    return {"info": {name: data.info()[name] for name in counts}, "fingerprint": data.fingerprint}


def test_each_data_set_opens_with_its_cleaning():
    assert datasets.names() == list(EXPECTED["datasets"])
    for name, expected in EXPECTED["datasets"].items():
        assert identity(datasets.original(name)) == expected["imported"], ORPHANS
        assert identity(datasets.load(name)) == expected["cleaned"], ORPHANS


@pytest.mark.parametrize("name", list(EXPECTED["datasets"])[1:])
def test_the_same_rows_read_today_are_the_same_data(name):
    """A stored file carries its fingerprint. A file that is analysed in place, or imported again, gets it anew."""
    expected, frame = EXPECTED["datasets"][name], datasets.original(name).to_frame()
    rows = json.dumps(frame.astype(str).to_numpy().tolist())
    assert hashlib.sha256(rows.encode()).hexdigest()[:16] == expected["rows"]
    again = read(frame[::-1])
    assert identity(again) == expected["imported"], ORPHANS
    assert identity(clean(again, datasets.cleaning(name))) == expected["cleaned"], ORPHANS
    assert (again.counts != datasets.original(name).counts).nnz == 0


@pytest.mark.parametrize("edit", EXPECTED["edits"], ids=lambda edit: str(edit["settings"]))
def test_names_and_merges_need_no_method(edit, monkeypatch):
    for method in ("find_communities", "split_community"):
        monkeypatch.delattr(results, method)
    found = stored.communities(datasets.load(edit["data"]), **edit["settings"])
    assert "".join(map(str, found.labels)) == edit["labels"]
    assert [name if given else "" for name, given in zip(found.names, edit["names"], strict=True)] == edit["names"]
    assert found.summary["size"].sum() == (found.labels > 0).sum() and len(found.cloud(1))
    stored.rename(found, 1, "Later")
    assert stored.communities(datasets.load(edit["data"]), **edit["settings"]).names[0] == "Later"


def test_the_commands_show_it_all(folklens):
    assert "Merged" in folklens("communities", "Synthetic 料理").stdout
    assert (len(export_judgments("drawn", history=True)), len(export_judgments("imported"))) == (10, 4)
    assert rulings("drawn")["reason"].tolist() == ["It is about style sheets"]
    assert open_desk("example-invite")["name"] == "c1"
    assert folklens("agreement", "drawn").exit_code == 0
