import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pandas as pd
import pytest

from folkcore import datasets
from folkcore.cleaning import Cleaning
from folkcore.datasets import distributions, loading
from folkcore.errors import FolklensError
from folkcore.reading import read
from folkcore.synthetic import demo


@pytest.fixture
def small():
    return read(pd.DataFrame({"resource": list("aab"), "tag": list("xyx"), "count": [3, 1, 2]}))


def fresh(name):
    """As another process would load it."""
    loading._kept.clear()
    return datasets.load(name)


def python(code):
    prelude = "import os; from folkcore import datasets; data = datasets.original('kept')\n"
    return subprocess.Popen([sys.executable, "-c", prelude + code])


def test_a_stored_data_set_opens_whole(small):
    for name, data in (("copy", demo()), ("small", small)):
        datasets.store(data, name)
        stored = datasets.load(name)
        pd.testing.assert_frame_equal(stored.to_frame(), data.to_frame())
        assert (stored.info(), stored.fingerprint) == (data.info(), data.fingerprint)
        assert (stored.counts != data.counts).nnz == 0 and (stored.daily == data.daily).all()
        assert stored.tag.flags.writeable and datasets.load(name) is stored


def test_a_file_is_read_again_only_when_it_changes(tmp_path):
    (path := tmp_path / "tags.csv").write_text("resource,tag\na,x\n")
    assert datasets.load(str(path)) is datasets.load(str(path))
    path.write_text("resource,tag\na,xy\n")
    assert datasets.load(str(path)).tags.tolist() == ["xy"]


@pytest.mark.parametrize("name", ["../../out", "/etc/x", "a'; DROP TABLE datasets", "CON", "料理 *?"])
def test_names_are_text_and_never_paths(small, home, name):
    datasets.store(small, name)
    datasets.rename(name, name + "2")
    assert datasets.names() == ["demo", name + "2"] and fresh(name + "2").fingerprint == small.fingerprint
    datasets.delete(name + "2")
    assert [path.name for path in home.parent.rglob("*") if path.is_file()] == ["catalogue.sqlite"]


def test_nothing_is_overwritten_unasked(small):
    datasets.store(small, "one"), datasets.store(small, "two")
    for change in (
        lambda: datasets.store(demo(), "one"),
        lambda: datasets.store(small, "demo", replace=True),
        lambda: datasets.rename("two", "one"),
        lambda: datasets.rename("two", " "),
        lambda: datasets.delete("demo"),
    ):
        with pytest.raises(FolklensError):
            change()
    assert datasets.listing()["assignments"].tolist()[1:] == [6, 6]


def test_cleaning_is_stored_reversible_and_survives_renaming_and_replacing(small, home):
    datasets.store(small, "mine")
    datasets.set_cleaning("mine", Cleaning({"y": "x"}))
    datasets.rename("mine", "ours")
    datasets.store(small, "ours", replace=True)
    assert fresh("ours").counts.toarray().tolist() == [[4], [2]]
    with pytest.raises(FolklensError, match="no tags at all"):
        datasets.set_cleaning("ours", lambda rules: rules.stopping(["x"]))
    (copy,) = home.rglob("*.cleaned")
    copy.write_bytes(b"damaged")
    assert fresh("ours").tags.tolist() == ["x"]
    datasets.set_cleaning("ours", Cleaning())
    assert fresh("ours").fingerprint == small.fingerprint and len(list(home.glob("datasets/*"))) == 2


def test_the_demo_can_be_cleaned():
    datasets.set_cleaning("demo", Cleaning({"toread": ""}))
    assert "toread" not in fresh("demo").tags and "toread" in datasets.original("demo").tags
    assert datasets.names() == ["demo"]


@pytest.mark.parametrize("dies_in", ["os.fsync", "datasets.changes.editing", "datasets.leftovers.remove"])
def test_a_kill_during_import_leaves_the_old_or_the_new(small, home, dies_in):
    datasets.store(small, "kept")
    code = f"{dies_in} = lambda *_: os._exit(9)\ndatasets.store(data.keep(data.tag == 0), 'kept', replace=True)"
    assert python(code).wait() == 9
    assert fresh("kept").tags.tolist() == (["x"] if dies_in.endswith("remove") else ["x", "y"])
    datasets.store(small, "next")
    assert len(list(home.glob("datasets/*"))) == 3


def test_files_that_an_older_catalogue_does_not_name_are_kept(small, home):
    datasets.store(small, "first")
    backup = (home / "datasets/catalogue.sqlite").read_bytes()
    datasets.store(small, "second")
    (home / "datasets/catalogue.sqlite").write_bytes(backup)
    datasets.store(small, "third")
    assert len(list(home.glob("datasets/*.arrow"))) == 3


def test_processes_that_share_a_home_lose_nothing(small):
    datasets.store(small, "kept")
    code = "for n in range(8): datasets.store(data, f'%s{n}'); "
    code += "datasets.set_cleaning('kept', lambda r: r.stopping([f'%s{n}']))"
    assert [process.wait() for process in [python(code % (who, who)) for who in "ab"]] == [0, 0]
    assert len(datasets.names()) == 18 and len(datasets.cleaning("kept").thesaurus) == 16


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_changes_nothing(small, home, monkeypatch, number):
    def fail(_):
        raise OSError(number, os.strerror(number))

    datasets.store(small, "kept")
    before = set(home.rglob("*"))
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FolklensError, match=f"{os.strerror(number)}.*FOLKLENS_HOME"):
        datasets.store(demo(), "kept", replace=True)
    assert set(home.rglob("*")) == before and fresh("kept").fingerprint == small.fingerprint


def test_a_newer_format_is_refused_and_left_alone(small, home):
    datasets.store(small, "kept")
    with closing(sqlite3.connect(path := home / "datasets/catalogue.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    before = path.read_bytes()
    for use in (lambda: fresh("kept"), lambda: datasets.store(small, "new"), lambda: datasets.delete("kept")):
        with pytest.raises(FolklensError, match="Upgrade Folklens"):
            use()
    assert path.read_bytes() == before


def test_a_damaged_file_says_what_to_do(small, home):
    datasets.store(small, "kept")
    (path,) = home.rglob("*.arrow")
    path.write_bytes(path.read_bytes()[:500])
    with pytest.raises(FolklensError, match="--replace"):
        fresh("kept")
    assert datasets.listing()["tags"].isna().tolist() == [False, True]


def test_distributions(small):
    assert distributions.tag_uses(small).to_numpy().tolist() == [[1, 5], [2, 1]]
    assert distributions.resource_tags(small)["value"].tolist() == [2, 1]
    assert distributions.most_used_tags(small, 5)["tag"].tolist() == ["x", "y"]
    assert distributions.over_time(demo())["assignments"].sum() == pytest.approx(len(demo().tag), rel=0.001)
