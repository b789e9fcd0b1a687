import json

import openpyxl
import pandas as pd
import pytest
import xlwt

from folkcore.reading import Account, read

PAIRS = [("a", "web design"), ("a", "x"), ("b", "1.10")]
FRAME = pd.DataFrame(PAIRS, columns=["resource", "tag"])


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_json(orient=orient) for orient in ("records", "columns", "index", "split", "table")),
        FRAME.to_json(orient="records", lines=True),
        json.dumps(FRAME.to_dict("list")),
        json.dumps([["resource", "tag"], *PAIRS]),
        '{"a": ["web design", "x"], "b": [1.10]}',
        '{"count": 2, "items": [{"url": "a", "tags": [{"name": "x"}, {"name": "web design"}]},'
        '{"url": "b", "tags": "1.10"}]}',
    ],
)
def test_json_layouts(rows, text):
    assert rows(text, name="export") == PAIRS


def test_parquet_with_lists_and_numbers(rows):
    frame = pd.DataFrame({"id": [7, 8], "tags": [["x", "Y"], None], "more": [{"a": 1}] * 2, "title": ["T", None]})
    assert rows(frame.to_parquet(), "resource tag title") == [("7", "x", "T"), ("7", "y", "T")]


def test_a_workbook_with_notes_and_an_offset_table(tmp_path, rows, refusal):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Tags")
    for row in ([], [None, "Resource", "Tag"], [None, 7, "x"], [None, None, "y"], [None, 7.5, True]):
        sheet.append(row)
    sheet.merge_cells("B3:B4")
    book.save(path := tmp_path / "tags.xlsx")
    assert rows(path) == [("7", "x"), ("7", "y"), ("7.5", "true")]
    book.copy_worksheet(sheet)
    book.save(path)
    assert "'Tags', 'Tags Copy'" in refusal(path.read_bytes(), "tags.xlsx")
    assert len(rows(path, sheet="tags")) == 3


def test_ods_and_xls(tmp_path, rows, refusal, monkeypatch):
    FRAME.to_excel(tmp_path / "tags.ods", index=False)
    book = xlwt.Workbook()
    sheet = book.add_sheet("Tags")
    sheet.write_merge(1, 2, 0, 0, "a")
    for row, column, value in (
        (0, 0, "resource"),
        (3, 0, "b"),
        *((at, 1, tag) for at, tag in enumerate(["tag", *FRAME["tag"]])),
    ):
        sheet.write(row, column, value)
    book.save(tmp_path / "tags.xls")
    assert rows(tmp_path / "tags.ods") == rows(tmp_path / "tags.xls") == PAIRS
    monkeypatch.setattr("folkcore.reading.limits.CELLS", 7)
    for name in ("tags.ods", "tags.xls"):
        assert "limit for workbooks" in refusal((tmp_path / name).read_bytes(), name)


CRAWL = (
    b'<tags t="1300000000" u="ann" href="http://example.org/?a=1&b=2&amp;c"><t>R&D</t><t>c\x01ss&#2;</t></tags>\n'
    b'<tags t="1300000001" u="bob" href="b"></tags>\n<tags t="1" u="bob" href="c"/>\n'
    b'<tags t="1300000002" u="bob" href="b"><t><b></t></tags>\n'
    b"<tags href='b' u='bob' t='1300000003'>\n <t><3</t><t>caf\xc3\xa9\xff</t><t><![CDATA[a&b]]></t></tags>\n"
)


@pytest.mark.parametrize("form", [b"%b", b'<?xml version="1.0"?><!-- <x> --><all>%b</all>\n', b"<tags>%b</tags>"])
def test_the_crawl_with_its_faults(rows, form):
    account, page = Account(), "http://example.org/?a=1&b=2&c"
    found = rows(form % CRAWL, account=account)
    assert found == [("b", "<3"), ("b", "a&b"), ("b", "café\ufffd"), (page, "css"), (page, "r&d")]
    assert account.lines == {"not well-formed XML": [4], "no tag": [2, 3]}


def test_a_crawl_of_many_pieces_on_one_line(write):
    events = "".join(
        f'<tags t="1300000000" u="u{n % 7}" href="r{n}"><t>料理</t><t>t{n}</t></tags>' for n in range(70_000)
    )
    assert list(read(write(events)).info().values()) == [140_000, 70_000, 70_001, 7, 70_000, 0]


def test_stack_exchange_in_both_forms(write, rows):
    write('<tags><row Id="1" TagName="r" /></tags>', "site/Tags.xml")
    posts = write(
        '\ufeff<?xml version="1.0" encoding="utf-8"?>\n<posts>\n'
        '<row Id="1" PostTypeId="1" OwnerUserId="8" Title="A" Tags="&lt;c++&gt;&lt;c&gt;" />\n'
        '<row Id="2" PostTypeId="2" OwnerUserId="9" />\n<row Id="3" PostTypeId="1" Tags="|c#|" />\n</posts>',
        "site/Posts.xml",
    )
    assert rows(posts.parent, "user resource tag") == [("8", "1", "c"), ("8", "1", "c++"), ("(deleted)", "3", "c#")]


def test_movielens_with_double_colons(write, rows):
    write("1::Heat (1995)::Crime\n", "ml/movies.dat")
    write("1::1::5::838985046\n", "ml/ratings.dat")
    tags = write('15::1::"cult" film::1215184630\n15::1::a, b: c::1215184631\n', "ml/tags.dat")
    assert rows(tags.parent, "tag title") == [('"cult" film', "Heat (1995)"), ("a, b: c", "Heat (1995)")]


def test_hetrec_delicious(write, rows):
    write("id\tvalue\r\n1\tcafé crème\r\n".encode("latin-1"), "h/tags.dat")
    write('id\tmd5\ttitle\turl\n5\tx\t"Quoted\thttp://example.org/\n', "h/bookmarks.dat")
    write("bookmarkID\ttagID\ttagWeight\n5\t1\t276\n", "h/bookmark_tags.dat")
    path = write(
        "userID\tbookmarkID\ttagID\ttimestamp\n8\t5\t1\t1289255362000\n", "h/user_taggedbookmarks-timestamps.dat"
    )
    assert rows(path.parent, "user tag title time") == [
        ("8", "café crème", '"Quoted', pd.Timestamp(1289255362, unit="s"))
    ]
    assert rows(path.parent, "count", member="bookmark_tags.dat") == [(276,)]


def test_tag_numbers_need_their_names(refusal):
    assert "tags.csv" in refusal("goodreads_book_id,tag_id,count\n1,2,3\n", "book_tags.csv")


@pytest.mark.parametrize(
    "text",
    [
        'title,url,time_added,tags,status\nT,a?b&copy=1,1600322788,"paris, france|web design",unread\n',
        '"Key","Item Type","Title","Date Added","Manual Tags","Automatic Tags"\n'
        '"a?b&copy=1","book","T","2025-05-06 05:36:02","Paris, France","web design; paris, france"\n',
    ],
)
def test_one_persons_exports_keep_commas_in_tags(rows, text):
    assert rows(text, "user title tag") == [("me", "T", "paris, france"), ("me", "T", "web design")]


@pytest.mark.parametrize(
    "text",
    [
        'id,title,note,excerpt,url,folder,tags,created\n1,A & B,,,a?b&copy=1,,"x, y",2024-01-01\n',
        '[{"href": "a?b&copy=1", "description": "A & B", "extended": "", "tags": "x y"}]',
        '<posts><post href="a?b&amp;copy=1" description="A &amp; B" tag="x y"/></posts>',
        '<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="a?b&copy=1" TAGS="x,y">A &amp; B</A>\n'
        '<DD>See <a href="c">this</a><DT><A HREF="a?b&copy=1" TAGS="x">A &amp; B</A></DL>',
    ],
)
def test_bookmark_exports(rows, text):
    account = Account()
    assert rows(text, "resource title tag", account=account) == [("a?b&copy=1", "A & B", tag) for tag in "xy"]
    assert account.reasons == {}
