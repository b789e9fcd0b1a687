import json

import pandas as pd
import pytest

from folkcore import datasets
from folkcore.synthetic import generate


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.csv").write_text(
        "user,resource,tag\nann,a,sci-fi\nann,a,scifi\nbob,a,scifi\nbob,b,=1\nbob,b,\n"
    )
    return path


def info(folklens, *words):
    return json.loads(folklens("info", *words, "--json").stdout)


def test_info_counts_and_tells_of_rows_left_out(folklens, file, tmp_path):
    assert info(folklens, file) == {
        "assignments": 4,
        "resources": 2,
        "tags": 3,
        "users": 2,
        "posts": 3,
        "skipped_rows": 1,
    }
    assert "no tag (line 6)" in folklens("info", file, "--left-out", tmp_path / "out.csv").stderr
    assert pd.read_csv(tmp_path / "out.csv").to_dict("records") == [{"line": 6, "reason": "no tag"}]
    assert info(folklens, file, "--user-column", "none")["users"] == 0


def test_import_list_rename_delete(folklens, file):
    assert "Stored 'mine'" in folklens("import", file).stdout
    assert "--replace" in folklens("import", file).stderr
    assert folklens("datasets", "rename", "mine", "ours").exit_code == 0
    assert info(folklens, "ours") == info(folklens, file) and "ours" in folklens("datasets").stdout
    assert folklens("datasets", "delete", "ours").exit_code == 1
    assert folklens("datasets", "delete", "ours", "--yes").exit_code == 0
    assert "is no file, folder or stored data set" in folklens("info", "ours").stderr


def test_a_bad_file_stores_nothing(folklens, file):
    file.write_text('resource,tag\na,"x')
    result = folklens("import", file, "--name", "bad")
    assert (result.exit_code, result.stderr.count("\n"), datasets.names()) == (1, 1, ["demo"])


def test_cleaning_reaches_other_commands_and_can_be_undone(folklens, file, tmp_path):
    folklens("import", file)
    folklens("clean", "mine", "--merge", "scifi", "sci-fi", "--write-thesaurus", tmp_path / "rules.txt")
    folklens("export", "mine", "-o", tmp_path / "clean.csv")
    assert datasets.load(tmp_path / "clean.csv").tags.tolist() == ["=1", "sci-fi"]
    assert "at least 2 users" in folklens("clean", "mine", "--min-tag-users", 2).stdout
    assert info(folklens, "mine")["assignments"] == 2
    folklens("clean", "mine", "--reset")
    assert info(folklens, "mine")["assignments"] == 4
    folklens("clean", "mine", "--thesaurus", tmp_path / "rules.txt", "--without-user", "bob")
    assert info(folklens, "mine")["assignments"] == 1
    assert "no user 'eve'" in folklens("clean", "mine", "--without-user", "eve").stderr


def test_suggested_merges_are_a_thesaurus(folklens, tmp_path):
    folklens("merges", "demo", "-o", tmp_path / "merges.csv")
    folklens("clean", "demo", "--thesaurus", tmp_path / "merges.csv")
    assert datasets.cleaning("demo").thesaurus["scifi"] == "sci-fi"
    assert len(folklens("users", "demo", "--top", 3).stdout.splitlines()) == 4


def test_the_truth_columns_of_generated_files_are_ignored(folklens, tmp_path):
    folklens("generate", "--resources", 200, "-o", tmp_path / "made.csv")
    assert datasets.load(tmp_path / "made.csv").fingerprint == generate(200).data.fingerprint
