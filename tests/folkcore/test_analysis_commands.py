import pandas as pd
import pytest

from folkcore import read, stored
from folkcore.synthetic import demo
from folkcore.tables import table_bytes, write_table

EXAMPLE = "resource,tag,count\na,design,3\na,css,1\na,blog,1\nb,design,1\nb,css,2\nc,politics,4\nc,blog,2\n"


@pytest.mark.parametrize(
    ("kind", "reader"), [("csv", pd.read_csv), ("parquet", pd.read_parquet), ("json", pd.read_json)]
)
def test_communities_writes_a_row_for_each_resource(folklens, tmp_path, kind, reader):
    result = folklens("communities", "demo", "-k", 5, "-o", tmp_path / f"out.{kind}")
    table = reader(tmp_path / f"out.{kind}")
    assert result.stdout == ""
    assert list(table.columns[:5]) == ["resource", "title", "community", "label", "strength"]
    assert table["community"].fillna(0).tolist() == list(stored.communities(demo(), k=5).labels)


def test_commands_show_the_users_names(folklens):
    stored.rename(stored.communities(demo()), 1, "my [bold]name\x1b")
    assert "my [bold]name\\x1b" in folklens("communities", "demo").stdout
    assert "my [bold]name" in folklens("place", "demo", *stored.communities(demo()).cloud(1)["tag"][:3]).stdout


def test_similar_gives_the_worked_example(folklens, tmp_path):
    (tmp_path / "in.csv").write_text(EXAMPLE)
    folklens("similar", tmp_path / "in.csv", "a", "-o", tmp_path / "out.csv")
    assert list(pd.read_csv(tmp_path / "out.csv")["similarity"]) == pytest.approx([1 / 3, 4 / 33])


def test_topicality_writes_every_tag_and_explains_one(folklens, tmp_path):
    folklens("topicality", "demo", "-o", tmp_path / "out.csv")
    table = pd.read_csv(tmp_path / "out.csv")
    assert list(table.columns[:6]) == ["tag", "frequency", "nc", "wnc", "topicality", "class"]
    assert len(table) == len(demo().tags) and table["frequency"].is_monotonic_decreasing
    assert "Non-topical: it is spread evenly" in folklens("topicality", "demo", "--tag", "ToRead").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["communities", "demo", "-o", "out.doc"], "end its name in .csv"),
        (["communities", "demo", "--within", "x"], "is not a community"),
        (["communities", "demo", "--cloud", "99"], "There is no community 99"),
        (["communities", "demo", "--frequent"], "goes with --cloud"),
        (["similar", "demo", "nothing"], "There is no resource 'nothing'"),
        (["similar", "demo", "page0001", "-o", f"{__file__}/out.csv"], "Check the path"),
        (["topicality", "demo", "--dimensions", "0"], "dimensions must be"),
    ],
)
def test_a_mistake_gets_one_message(folklens, words, message):
    result = folklens(*words)
    assert result.exit_code == 1 and message in result.stderr and len(result.stderr.splitlines()) == 1


def test_csv_holds_no_formula_and_reads_back(tmp_path):
    tags = ["=1+1", "'=1+1", "-", "@home", "+1", "'tis", "a,b", 'say "x"']
    frame = pd.DataFrame({"resource": "r", "tag": pd.Categorical(tags), "=x": -1})
    write_table(frame, tmp_path / "out.csv")
    written = pd.read_csv(tmp_path / "out.csv")
    assert not any(cell[0] in "=+-@" for cell in [*written["tag"], *written.columns])
    assert (written.iloc[:, 2] == -1).all()
    assert set(read(tmp_path / "out.csv").tags) == set(tags)
    assert table_bytes(frame[:0], "tsv") == b"resource\ttag\t'=x\n"
