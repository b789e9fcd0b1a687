import pandas as pd
import pytest

from folkcore.reading import Account, read


def test_without_users_counts_add_up_and_with_them_each_counts_once(write):
    assert read(write("resource,tag,count\na,x,3\na,X,2\na,y,0\na,z,?\n")).counts.toarray().tolist() == [[5]]
    assert read(write("resource,tag\na,x\na,x\n")).info()["assignments"] == 2
    assert read(write("user,resource,tag,count\nu,a,x,3\nu,a,x,3\nv,a,x,3\n")).counts.toarray().tolist() == [[2]]


@pytest.mark.parametrize("written", ["1200", "1200.0", "1.2E+03", "1,200", "1.200", "1\u202f200", "１２００"])
def test_counts_as_people_write_them(rows, written):
    assert rows(f"resource;tag;count\na;x;{written}\na;y;3\n", "count") == [(1200,), (3,)]


def test_a_fraction_is_no_count(refusal):
    assert "line 3: the count '0.5'" in refusal("resource,tag,weight\na,x,1\na,y,0.5\n")


@pytest.mark.parametrize(
    "written",
    [
        "1584180000",
        "1584180000000",
        "1584180000.25",
        "2020-03-14T10:00:00Z",
        "2020-03-14 12:00:00+02:00",
        "2020/03/14 10:00",
        "14/03/2020 10:00",
        "3/14/20 10:00 AM",
        "14.03.2020 10:00",
        "14 March 2020 10:00",
        "14/Mar/2020:13:00:00 +0300",
        "43904.41666667",
        "20200314100000",
    ],
)
def test_times_as_people_write_them(rows, written):
    assert rows(f"resource,tag,time\na,x,{written}\na,y,\n", "time") == [(pd.Timestamp("2020-03-14 10:00"),), (pd.NaT,)]


@pytest.mark.parametrize(
    "text",
    [
        "date,time\na,x,2020-03-14,10:00",
        "year,month,day,hour,minute\na,x,2020,3,14,10,0",
        "date,time\na,x,?,1584180000",
    ],
)
def test_a_time_may_take_several_columns(rows, text):
    assert rows(f"resource,tag,{text}\n", "time") == [(pd.Timestamp("2020-03-14 10:00"),)]


def test_an_ambiguous_date_is_asked_about_unless_another_settles_it(rows, refusal):
    text = "resource,tag,date\na,x,01/02/2024\n"
    assert "line 2: the date '01/02/2024'" in refusal(text)
    assert rows(text, "time", date_order="month-first") == [(pd.Timestamp("2024-01-02"),)]
    assert rows(text + "b,x,13/02/2024\n", "time")[0] == (pd.Timestamp("2024-02-01"),)


def test_an_unreadable_time_keeps_its_row_and_is_reported(rows):
    account = Account()
    assert len(rows("resource,tag,time\na,x,2020-01-01\nb,x,today\n", account=account)) == 2
    assert "line 3" in account.notes[0]


@pytest.mark.parametrize(
    "cell",
    [
        '"web design, css"',
        "web design|css",
        "web design; css;",
        '"[""web design"", ""css""]"',
        "\"['web design', 'css']\"",
        "<web design><css>",
    ],
)
def test_a_tags_column_may_hold_lists(rows, cell):
    assert rows(f"resource,tags\na,{cell}\n") == [("a", "css"), ("a", "web design")]


def test_a_tag_is_never_split_on_a_guess(rows, refusal):
    assert rows('resource,tag\na,"paris, france"\nb,a|b\nc,c d\n', "tag") == [("paris, france",), ("a|b",), ("c d",)]
    assert rows('resource,tags\na,"paris, france|art"\nb,x|y\n', "tag")[1] == ("paris, france",)
    assert "--tag-separator space" in refusal("resource,tags\na,web design\nb,open source\n")
    assert "--tag-separator comma" in refusal('resource,tags\na,x\na,y\na,"paris, france"\n')
    lists = 'resource,tag\na,"x, y"\nb,"y, z"\nc,"x, z"\n'
    assert "line 2" in refusal(lists)
    assert (len(rows(lists, tag_separator="comma")), len(rows(lists, tag_separator="none"))) == (6, 3)


def test_a_row_counts_a_tag_once(rows):
    assert rows("resource,tags\na,x|X|y\na,x|z\n", "tag count") == [("x", 2), ("y", 1), ("z", 1)]


def test_tags_may_stand_in_numbered_columns(rows):
    assert rows("url,tag1,tag2\na,x,y\nb,x,\n") == [("a", "x"), ("a", "y"), ("b", "x")]


def test_unclear_columns_are_asked_about(rows, refusal):
    assert "--resource-column" in refusal("user,tag\nu,x\n")
    assert "'movie (1)', 'book (2)'" in refusal("movie,book,tag\nm,b,x\n")
    assert "may number the rows" in refusal("id,title,tag\n1,A,x\n2,A,y\n3,B,x\n")
    assert "'who', 'what'" in refusal("who,what\nu,x\n", tag_column="words")
    assert rows("who,what,words\nbook,photo,x\n", resource_column="WHAT", tag_column="words") == [("photo", "x")]


def test_titles_and_addresses_do_not_depend_on_row_order(rows):
    lines = ["https://example.org/a,x,", "https://example.org/a,y,B", "https://example.org/a,z,A"]
    for order in (lines, lines[::-1]):
        assert set(rows("\n".join(["resource,tag,title", *order]), "title url")) == {("B", "https://example.org/a")}


def test_a_frame_of_any_types(rows):
    frame = pd.DataFrame(
        {
            "item": [7.0, 8.0, None],
            "user": pd.Categorical(["u", "v", "v"]),
            "tags": [["X", 2], "y", None],
            "time": pd.to_datetime(["2020-01-01 01:00"] * 3).tz_localize("Europe/Rome"),
        }
    ).set_index("item")
    midnight = pd.Timestamp("2020-01-01")
    assert rows(frame, "resource tag time") == [("7", "2", midnight), ("7", "x", midnight), ("8", "y", midnight)]
