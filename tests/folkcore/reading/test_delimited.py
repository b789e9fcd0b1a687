import bz2
import gzip
import io
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkcore.reading import Account, read, read_table
from folkcore.reading.files import File
from folkcore.reading.rows import RowParser

PLAIN = "user,resource,tag\nann,a,web design\nbob,a,café\nann,b,css\n"
EXPECTED = [("ann", "a", "web design"), ("bob", "a", "café"), ("ann", "b", "css")]


def zipped(**members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


SAVED = {
    **{f"separator {mark!r}": PLAIN.replace(",", mark) for mark in (";", "\t", "|", "::", ", ")},
    **{f"line end {end!r}": PLAIN.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n\n", "\n  \n", "\n,,\n")},
    **{codec: PLAIN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")},
    "no last line end": PLAIN.rstrip(),
    "title": "Tags of the team, by user\n\n" + PLAIN,
    "comments": "# Exported: 2024-01-01\n# Source: x\n" + PLAIN,
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "other names": PLAIN.replace("user,resource,tag", " User ID,ITEM_ID,Keyword "),
    "quoted": '"user", "resource", "tag"\n"ann", "a", "web design"\n"bob","a","café"\nann,b,"css"\n',
    "other case and accents": PLAIN.replace("café", " CAFE\u0301 "),
    "repeats": PLAIN + "ann,b,CSS\n",
    "gz": gzip.compress(PLAIN.encode()),
    "bz2": bz2.compress(PLAIN.encode()),
    "xz": lzma.compress(PLAIN.encode()),
    "zip": zipped(**{"set/tags.csv": PLAIN, "set/README.txt": "Hello", "__MACOSX/set/._tags.csv": "\0"}),
    "zip in parts": zipped(**{"part_0.csv": PLAIN, "part_1.csv": "user,resource,tag\nann,b,css\n"}),
    "zip with another table": zipped(**{"a.csv": "x,y\n1,2\n", "b.csv": PLAIN}),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(rows, form):
    account = Account()
    assert rows(SAVED[form], "user resource tag", account=account) == EXPECTED
    assert account.reasons == {}


@pytest.mark.parametrize(
    ("codec", "tags"),
    [
        ("cp1251", ["политика", "русская музыка"]),
        ("cp932", ["デザイン", "日本語のタグ"]),
        ("cp1252", ["ação", "são paulo"]),
    ],
)
def test_legacy_encodings_are_found_even_late_in_a_file(write, codec, tags):
    text = "resource,tag\n" + "a,0\n" * 700_000 + "".join(f"b,{tag}\n" for tag in tags)
    account = Account()
    assert read(write(text.encode(codec)), account=account).tags[1:].tolist() == tags
    assert "--encoding" in account.notes[0]


def test_ids_and_tags_stay_text(rows):
    found = rows("resource,tag\n007,null\n1.10,NA\n1.1,1.10\nNaN,None\n")
    assert found == [("007", "null"), ("1.1", "1.10"), ("1.10", "na"), ("NaN", "none")]


def test_rows_left_out_are_counted_with_line_and_reason(write):
    text = 'user,resource,tag,title\nu,a,x,"two\nlines"\n\nu,a,,\nu,,y,\n,a,z,\nu,a,b,c,d\n'
    text += "user,resource,tag,title\nu,b,x\n"
    account = Account()
    assert read(write(text), account=account).info()["skipped_rows"] == 5
    assert account.left_out().to_numpy().tolist() == [
        [5, "no tag"],
        [6, "no resource"],
        [7, "no user"],
        [8, "more values than the header has columns"],
        [9, "a repeat of the header"],
    ]


def test_a_stray_quotation_mark_swallows_nothing(rows):
    text = 'resource\ttag\na\t"weird al" yankovic\nb\t12" vinyl\nc\t"open\nd\t"closed"\ne\t"last\nf\tx\n'
    assert [tag for _, tag in rows(text)] == ['"weird al" yankovic', '12" vinyl', '"open', "closed", '"last', "x"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [1, 7, 23])
def test_the_result_does_not_depend_on_where_blocks_are_cut(write, monkeypatch, end, size):
    path = write(f'resource,tag{end}a,"x{end}{end}y"{end}b,料理{end}c,{end}d,"q""q"{end}')
    contents = path.read_bytes()
    monkeypatch.setattr(File, "head", contents)
    monkeypatch.setattr(File, "blocks", lambda _: (contents[at : at + size] for at in range(0, len(contents), size)))
    account = Account()
    assert read(path, account=account, encoding="utf-8").tags.tolist() == ['q"q', f"x{end}{end}y", "料理"]
    assert account.lines == {"no tag": [6]}


CELLS = st.sampled_from(["a", '"a"', '"a,b"', '""', '"a""b"', '"a,"', '"a\nb"', ""])
STRAYS = st.sampled_from(['a"', '"a', '"a"b', ' "a"', '"', '""a""'])


@settings(max_examples=400)
@given(
    st.lists(st.tuples(CELLS, CELLS, st.sampled_from(["\n", "\r\n"])), max_size=3), STRAYS | CELLS, CELLS, st.booleans()
)
def test_the_quick_parser_agrees_with_the_careful_one(lines, stray, other, first):
    lines = [(stray, other, "\n") if first else (other, stray, "\n"), *lines][:: 1 if first else -1]

    def taken_apart(parse):
        batch = parse(
            RowParser("tags.csv", ",", True, 2, [0, 1], 0), "".join(f"{a},{b}{end}" for a, b, end in lines).encode()
        )
        rows = zip(batch.lines, *(column.to_pylist() for column in batch.columns), strict=True)
        return [row for row in rows if any(row[1:])]

    assert taken_apart(RowParser.parse) == taken_apart(RowParser._irregular)


def test_a_file_without_a_header_is_read_by_numbers(rows, refusal):
    text = "ann a x\nbob b y\n"
    options = {"separator": "space", "resource_column": 2, "tag_column": 3}
    assert rows(text, **options, header_line=0) == [("a", "x"), ("b", "y")]
    assert "--no-header" in refusal(text, **options)


def test_any_table_reads_as_text_with_its_lines(write):
    table = read_table(write("Study\n\n;Tag;c1\n;'=1+1; 5\n;;\n;null;\n"), expect=["tag"])
    assert table.to_dict("index") == {4: {"Tag": "=1+1", "c1": "5"}, 6: {"Tag": "null", "c1": ""}}
    assert table.index.name == "line"
