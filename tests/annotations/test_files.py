import json

import pandas as pd
import pytest

from annotations.agreement import study_agreement
from annotations.files.judgments import read_judgments
from annotations.files.scores import read_scores, read_tags
from annotations.files.transfer import export_judgments, import_judgments
from annotations.judging import open_desk
from annotations.studies import all_studies, close_study
from folkcore import FolklensError

LONG = "cataloguer,tag,resource,judgment\nc1,css,a,topical\nc2,css,a,non-topical\nc1,null,1.10,skip\n"
AWKWARD = ["=1+1", "</script>", "__init__", "null", "na", "1.10", "a,b", 'say "x"', "'quoted", "料理", "-", "@me"]


@pytest.fixture
def file(tmp_path):
    def write(text, name="judgments.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def answers(judgments):
    return judgments.rows[["cataloguer", "tag", "resource", "judgment"]].values.tolist()


@pytest.mark.parametrize(
    "text",
    [
        LONG,
        "Our study\n\nRater;TAG;Document;Judgement\nc1; CSS ;a;Yes\n;;;\nc2;css;a;Not topical\nc1;null;1.10;Skipped\n",
        "judgment\ttag\tresource\tannotator\n1.0\tcss\ta\tc1\n0\tcss\ta\tc2\nskip\tnull\t1.10\tc1\n\tcss\tb\tc1\n",
        "tag,resource,c1,c2\ncss,a,TRUE,FALSE\nnull,1.10,skip,N/A\n",
        ",tag,resource,c1,c2,mean\n0,css,a,1,0,0.5\n1,null,1.10,skip,,\n",
        LONG + "C1,css,a,topical\n",
    ],
)
def test_files_as_people_write_them(file, text):
    judgments = read_judgments(file(text))
    assert judgments.scale == "binary"
    assert answers(judgments) == [
        ["c1", "css", "a", "topical"],
        ["c1", "null", "1.10", "skip"],
        ["c2", "css", "a", "non-topical"],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tag,c1,c2\na,2,3\nb,4,7\n", r"line 3: '7', under 'c2', is not a judgment"),
        ("tag,c1,c2\na,2,3\nb,4,0\n", r"line 3: '0'.*from 1 to 5"),
        ("tag,c1,c2\na,2,3\nb,4,2.5\n", r"line 3: '2.5'"),
        ("tag,c1,c2\na,2,3\nb,4,-1\n", r"line 3: '-1'"),
        ("tag,c1\na,1\nb,1\n", "fits both scales"),
        ("tag,c1\na,2\n,3\n", "line 3: the tag is missing"),
        ("tag,c1\na,2\nA,3\n", "line 3: 'c1' has another answer for 'a'"),
        ("tag,judgment\na,2\n", "no column `cataloguer`"),
        ("word,c1\na,2\n", "no column `tag`"),
        ("tag,c1\n", "no judgments|no rows|empty"),
        ("tag,resource,c1\na,x,2\na,y,4\n", "1 to 5 is for tags alone"),
        (LONG + "c3,css,a,maybe\n", "line 5: 'maybe'"),
        (LONG + ",css,a,topical\n", "line 5: the cataloguer is missing"),
    ],
)
def test_a_bad_file_names_the_place_and_stores_nothing(file, folklens, text, message):
    with pytest.raises(FolklensError, match=message):
        read_judgments(file(text))
    assert folklens("study", "import", file(text)).exit_code == 1
    assert all_studies() == []


def test_the_same_file_again_adds_nothing_even_after_a_correction(file, folklens):
    assert "3 answers added" in folklens("study", "import", file(LONG)).stderr
    correction = file("cataloguer,tag,resource,judgment\nc2,css,a,topical\n", "fix.csv")
    assert "0 answers added, 1 changed" in folklens("study", "import", correction, "--name", "judgments").stderr
    assert "0 answers added, 0 changed, 3 already" in folklens("study", "import", file(LONG)).stderr
    assert export_judgments("judgments")["judgment"].tolist() == ["topical", "skip", "topical"]
    assert len(export_judgments("judgments", history=True)) == 4


def test_items_that_a_study_gains_are_reported(file):
    import_judgments("s", read_judgments(file(LONG)))
    assert (
        "Items that it did not have: 1" in import_judgments("s", read_judgments(file(LONG + "c1,ccs,a,yes\n"))).sentence
    )


def test_another_file_of_the_same_name_is_not_mixed_in(file, folklens):
    folklens("study", "import", file(LONG))
    result = folklens("study", "import", file(LONG.replace("css", "jazz")))
    assert (result.exit_code, len(export_judgments("judgments"))) == (1, 3)
    assert "already a study" in result.stderr


def test_an_import_that_fails_late_leaves_nothing(file, wide):
    import_judgments("s", read_judgments(file(LONG)))
    with pytest.raises(FolklensError, match="needs a name"):
        import_judgments("s", read_judgments(file(LONG + f"c3,new,b,yes\n{'x' * 300},new,b,no\n")))
    with pytest.raises(FolklensError, match="is binary"):
        import_judgments("s", read_judgments(wide("23")))
    close_study("s")
    with pytest.raises(FolklensError, match="closed"):
        import_judgments("s", read_judgments(file(LONG + "c3,new,b,yes\n")))
    assert len(export_judgments("s", history=True)) == 3


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("preset", ["common-sense", "likert"])
def test_export_then_import_round_trips(make_study, answer, folklens, tmp_path, preset, kind):
    votes = ["topical", "non-topical", "skip", "dead"] if preset != "likert" else ["1", "5", "skip", "3"]
    for shift, token in enumerate(make_study(preset=preset, tags=3, documents=2).values()):
        for at, item in enumerate(open_desk(token)["items"]):
            uid = answer(token, item["id"], votes[(at + shift) % 4], seconds=at + 0.125)
            if at < 2:
                answer(token, item["id"], ["", votes[0]][at], comment=["", '=1+1, "two"\nlines'][at], replaces=uid)
    for name, flags in (("latest", []), ("history", ["--history"])):
        folklens("study", "export", "s", *flags, "-o", tmp_path / f"{name}.{kind}")
        assert folklens("study", "import", tmp_path / f"{name}.{kind}").exit_code == 0
        pd.testing.assert_frame_equal(export_judgments(name), export_judgments("s"))
    assert (
        "0 answers added, 0 changed" in folklens("study", "import", tmp_path / f"latest.{kind}", "--name", "s").stderr
    )


def test_an_old_export_does_not_undo_a_later_change(make_study, answer):
    token = make_study(preset="likert", tags=3)["c1"]
    item = open_desk(token)["items"][0]["id"]
    uid = answer(token, item, "2", age=60)
    old = export_judgments("s")
    answer(token, item, "4", replaces=uid)
    assert import_judgments("s", read_judgments(old)).changed == 0
    assert export_judgments("s")["judgment"].tolist() == ["4"]


def test_awkward_text_survives_csv_and_holds_no_formula(folklens, tmp_path):
    import_judgments("s", read_judgments(pd.DataFrame({"tag": AWKWARD, "=c1": "2", "+c2": "4"})))
    folklens("study", "export", "s", "-o", tmp_path / "again.csv")
    cells = pd.read_csv(tmp_path / "again.csv", dtype="str", keep_default_na=False)
    assert not cells.stack().str.match("[=+@-]").any()
    rows = read_judgments(tmp_path / "again.csv").rows
    assert (set(rows["tag"]), set(rows["cataloguer"])) == (set(AWKWARD), {"=c1", "+c2"})


def test_scores_files(file):
    scores = read_scores(file("Tag;NC;WNC\nCSS;1;0,25\nnull;1;1e-1\nrare;;\ncss;1;0,25\n"))
    assert scores[["tag", "wnc", "wnc_percentile"]].values.tolist() == [["css", 0.25, 0.75], ["null", 0.1, 0.25]]
    for text, message in (
        ("tag,wnc\na,0.1\nb,high\n", "line 3: the wnc 'high'"),
        ("tag,wnc\na,0.1\nA,0.2\n", "line 3: the tag 'a' has other scores"),
        ("tag,score\na,0.1\n", "no column `wnc`"),
    ):
        with pytest.raises(FolklensError, match=message):
            read_scores(file(text))


def test_a_drawn_study_keeps_its_scores(make_study, wide):
    make_study(preset="likert")
    with pytest.raises(FolklensError, match="keeps the scores"):
        import_judgments("s", read_judgments(wide("23")), scores=read_scores(pd.DataFrame({"tag": ["t00"], "wnc": 1})))


def test_an_import_can_take_its_scores_from_a_data_set(file, folklens, scored):
    folklens("study", "import", file("tag,c1\ncss,5\ntoread,1\nnonesuch,3\n"), "--data", "demo")
    tags = study_agreement("judgments").tags.set_index("tag")
    assert tags["wnc"]["css"] == pytest.approx(scored.table.set_index("tag")["wnc"]["css"])
    assert pd.isna(tags["wnc"]["nonesuch"])


@pytest.mark.parametrize("text", ["css\nweb, design\n\njazz\n", 'n,Tag\n1,css\n2,"web, design"\n3,jazz\n'])
def test_lists_of_tags(file, text):
    assert read_tags(file(text, "tags.txt")) == ["css", "web, design", "jazz"]


def test_commands_from_first_to_last(folklens, file, tmp_path):
    assert "no studies yet" in folklens("study", "list").stderr
    made = folklens(
        "study", "create", "demo", "--name", "s", "--preset", "likert", "--tag-file", file("css\njazz\n", "t.txt")
    )
    assert "2 tags" in made.stderr
    lines = folklens("study", "invite", "s", "c1", "c2", "--url", "https://tags.example.org/").stdout.splitlines()
    assert [line.rpartition("/")[0] for line in lines] == [f"c{n}\thttps://tags.example.org/judge" for n in (1, 2)]
    assert "no votes yet" in folklens("agreement", "s").stdout
    assert json.loads(folklens("agreement", "s", "--json").stdout)["alpha"] is None
    for table in ("tags", "people", "matches", "kappas", "statistics", "umbrellas", "disputed"):
        assert folklens("agreement", "s", "--table", table).exit_code == 0
    folklens("study", "import", file("tag,c1,c2\ncss,5,4\njazz,5,5\n"), "--name", "s")
    assert folklens("study", "rule", "s", "css", "5", "--reason", "Plainly").exit_code == 0
    assert "Plainly" in folklens("study", "export", "s", "--rulings").stdout
    assert "0.875" in folklens("agreement", "s").stdout
    assert folklens("study", "progress", "s").stdout.count("1.000") == 2
    assert "needs votes on at least 30" in folklens("study", "calibrate", "demo").stdout
    assert "The latest are 's'" in folklens("agreement", "nonesuch").stderr
    for words in (["revoke", "s", "c2"], ["close", "s"], ["reopen", "s"], ["close", "s"], ["delete", "s", "--yes"]):
        assert folklens("study", *words).exit_code == 0
    assert all_studies() == []


@pytest.mark.parametrize(
    ("header", "later", "earlier"),
    [
        ("time", "2024-03-14T10:30:00+01:00", "2024-03-02T09:00:00Z"),
        ("time", "14/03/2024 09:30", "02/03/2024 09:00"),
        ("Timestamp", "3/14/2024 9:30:00 AM", "3/2/2024 9:00:00 AM"),
        ("date", "14 March 2024 09:30", "2 March 2024"),
        ("time", "1710408600", "1709370000"),
        ("date,time", "14.03.2024,09:30", "02.03.2024,09:00"),
    ],
)
def test_times_as_people_write_them_settle_repeated_answers(file, header, later, earlier):
    rows = read_judgments(file(f"cataloguer,tag,judgment,{header}\nc1,css,5,{later}\nc1,css,2,{earlier}\n")).rows
    assert rows[["judgment", "time"]].values.tolist() == [["5", "2024-03-14T09:30:00.000+00:00"]]


def test_answers_within_one_second_keep_their_order(file):
    text = "cataloguer,tag,judgment,time\nc1,a,5,2024-03-14T09:30:00.9Z\nc1,a,2,2024-03-14T09:30:00.125Z\nc1,b,3,NA\n"
    times = read_judgments(file(text)).rows["time"].fillna("")
    assert times.tolist() == ["2024-03-14T09:30:00.900+00:00", ""]


@pytest.mark.parametrize("time", ["yesterday", "3.2", "01/02/2024"])
def test_a_time_that_cannot_be_read_is_named(file, time):
    with pytest.raises(FolklensError, match=f"line 2: .*'{time}'"):
        read_judgments(file(f"cataloguer,tag,judgment,time\nc1,css,5,{time}\n"))


def test_the_order_of_day_and_month_can_be_given(file, folklens):
    path = file("cataloguer,tag,judgment,date\nc1,css,5,01/02/2024\n")
    assert folklens("study", "import", str(path), "--date-order", "day-first").exit_code == 0
    assert export_judgments("judgments")["time"].tolist() == ["2024-02-01T00:00:00.000+00:00"]
