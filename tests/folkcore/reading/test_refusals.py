import gzip
import io
import random
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from folkcore.errors import FolklensError
from folkcore.reading import limits, read

FRAME = pd.DataFrame(
    {"user": list("uvw"), "resource": list("aab"), "tag": ["x", "é y", 'q"'], "time": ["13/1/2020"] * 3}
)


def workbook(**cells):
    book = openpyxl.Workbook()
    for place, value in ({"A1": "resource", "B1": "tag", "A2": "a", "B2": "x"} | cells).items():
        book.active[place] = value
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(contents):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("tags.csv", contents)
    return buffer.getvalue()


CSV = FRAME.to_csv(index=False).encode()
SAMPLES = {
    "tags.csv": CSV,
    "lists.csv": b'url;tags;count\na;"[""x"", ""y""]";1.200\nb;"[""z""]";2\n',
    "tags.csv.gz": gzip.compress(CSV, mtime=0),
    "tags.csv.zip": zipped(CSV),
    "tags.json": b'{"items": [{"url": "a", "tags": ["x", {"name": "y"}], "created": 1300000000}]}',
    "tags.jsonl": FRAME.to_json(orient="records", lines=True).encode(),
    "tags.parquet": FRAME.to_parquet(),
    "tags.xlsx": workbook(),
    "crawl.xml": b'<tags t="1" u="u" href="a"><t>x</t></tags>\n<tags t="2" u="v" href="b"><t>y</t></tags>',
    "pinboard.xml": b'<?xml version="1.0"?>\n<posts>\n<post href="a" tag="x y"/>\n<post href="b" tag="y"/>\n</posts>',
    "Posts.xml": b'<posts>\n<row Id="1" PostTypeId="1" Tags="|a|" />\n</posts>',
    "tags.html": b'<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><A HREF="a" ADD_DATE="1" TAGS="x,y">A</A>\n</DL>',
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_truncated_file_is_refused(write, refusal, name):
    assert len(read(write(SAMPLES[name], name)).tags) > 0
    assert "cut short" in refusal(SAMPLES[name][: -14 if name == "tags.csv" else -8], name)


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (b"", "is empty"),
        (b" \n\n", "is empty"),
        (b"resource,tag\n", "is empty"),
        (random.Random(0).randbytes(5000), "binary"),
        (bytes(5000), "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(0).randbytes(60), "binary"),
        (b"resource,title\na,b\n", "has no tags"),
        (b"url,tags\na,\nb,\n", "has no tags"),
        (b"resource,tag\n,x\n", "no resource (line 2)"),
        (b"<html><body>Not found</body></html>", "XML or HTML"),
        (b'[{"resource": "a",\n"tag": "x",}]', "line 2"),
        (b'resource,tag\na,x\nb,"y\nc,z\n', "line 3: a quotation mark"),
        (("resource,tag\n" + "a,料理と音楽\n" * 150_000).encode() + b"b,\xff\n", "line 150,002: this is not utf-8"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_gets_one_message(refusal, contents, words):
    assert words in refusal(contents)


def test_limits_on_size(refusal):
    rows = b"resource,tag\n" + (b"a," + b"x" * 1000 + b"\n") * 80_000
    assert "unpacks to more" in refusal(gzip.compress(rows))
    assert "unpacks to more" in refusal(zipped(rows))
    repeated = pa.DictionaryArray.from_arrays([0] * 2000, ["x" * limits.FIELD])
    parquet.write_table(
        pa.table({"resource": range(2000), "tag": repeated}), buffer := io.BytesIO(), store_schema=False
    )
    assert "longer than the limit" in refusal(buffer.getvalue())
    assert "far-off cell" in refusal(workbook(XFD1048576="stray"), "tags.xlsx")


@pytest.mark.parametrize("length", [limits.FIELD + 1, 2 * limits.RECORD])
@pytest.mark.parametrize(
    "form",
    [
        "resource,tag\na,%s\n",
        '{"resource": "a", "tag": "x"}\n{"resource": "a", "tag": "%s"}\n',
        '<tags u="u" href="a"><t>x</t></tags>\n<tags u="u" href="a"><t>%s</t></tags>',
    ],
    ids=["csv", "jsonl", "xml"],
)
def test_limit_on_the_length_of_a_value(refusal, form, length):
    assert "line 2: this is longer than the limit" in refusal(form % ("x" * length))


def test_limit_on_nesting(refusal):
    assert "nested more deeply" in refusal("[" * 100_000)
    assert "nested more deeply" in refusal('<tags u="u" href="a">' + "<t>" * 5000 + "</t>" * 5000 + "</tags>")


@pytest.mark.parametrize("padding", [0, 200_000])
def test_xml_entities_reach_no_file(write, padding):
    secret = write("hidden-words", "other.txt")
    text = f'<!DOCTYPE all [<!--{" " * padding}--><!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    text += '<all><tags u="u" href="a"><t>&e;</t></tags></all>'
    try:
        outcome = read(write(text, "crawl.xml"), input_format="crawl").tags[0]
    except FolklensError as error:
        outcome = str(error)
    assert outcome == "&e;" or "declares XML entities" in outcome


@pytest.mark.parametrize("name", SAMPLES)
def test_mangled_files_give_a_result_or_a_message(write, name, runs=60):
    chance = random.Random(name)
    marks = [*(bytes([mark]) for mark in b"\"',;\t\r\n<>&[]{}\\\0\xff\xc3 0-/"), b"\\ud800", b"<![", b"9" * 30, b"null"]
    refused = 0
    for _ in range(runs):
        contents = bytearray(SAMPLES[name])
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(contents))
            contents[at : at + chance.choice([0, 1, 1, 5])] = chance.choice(marks)
        try:
            assert read(write(bytes(contents), name)).info()["assignments"] > 0
        except FolklensError as error:
            refused += 1
            assert name in str(error)
    assert refused
