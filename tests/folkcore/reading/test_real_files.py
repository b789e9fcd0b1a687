"""Real files, against counts that are made here with the standard library alone."""

import csv
import html
import json
import re
import unicodedata
from collections import Counter

import pytest

from folkcore.errors import FolklensError
from folkcore.reading import read


def normal(tag):
    return unicodedata.normalize("NFC", tag.strip().casefold())


def table(path, encoding="utf-8-sig", **dialect):
    with path.open(encoding=encoding, newline="") as stream:
        return list(csv.DictReader(stream, **dialect))


def found(path):
    data = read(path)
    counts = data.counts.tocoo()
    pairs = zip(data.resources[counts.row].tolist(), data.tags[counts.col].tolist(), strict=True)
    return dict(zip(pairs, counts.data.tolist(), strict=True))


def test_goodbooks(real_data):
    names = {row["tag_id"]: normal(row["tag_name"]) for row in table(real_data / "goodbooks/tags.csv")}
    expected = Counter()
    for row in table(real_data / "goodbooks/book_tags.csv"):
        expected[row["goodreads_book_id"], names[row["tag_id"]]] += max(int(row["count"]), 0)
    assert found(real_data / "goodbooks") == +expected
    assert read(real_data / "goodbooks").skipped_rows == 6


def test_lastfm(real_data):
    tags = table(real_data / "lastfm/tags.dat", "latin-1", delimiter="\t", quoting=csv.QUOTE_NONE)
    names = {row["tagID"]: normal(row["tagValue"]) for row in tags}
    rows = table(real_data / "lastfm/user_taggedartists.dat", delimiter="\t")
    triples = {(row["userID"], row["artistID"], names[row["tagID"]]) for row in rows}
    assert found(real_data / "lastfm") == Counter(triple[1:] for triple in triples)
    assert list(read(real_data / "lastfm").info().values()) == [186_479, 12_523, 9_749, 1_892, 71_064, 0]


def test_delicious(real_data):
    rows = table(real_data / "delicious/bookmark_tags.tsv", delimiter="\t")
    assert found(real_data / "delicious") == Counter((row["resource"], row["tag"]) for row in rows)


def test_movielens(real_data):
    rows = table(real_data / "movielens-small/tags.csv")
    triples = {(row["userId"], row["movieId"], normal(row["tag"])) for row in rows}
    assert found(real_data / "movielens-small") == Counter(triple[1:] for triple in triples)


def posts(path):
    text = path.read_text("utf-8-sig")
    if path.suffix == ".csv":
        return [(row["Key"], f"{row['Manual Tags']}; {row['Automatic Tags']}".split("; ")) for row in table(path)]
    if text.startswith("["):
        return [(p["href"], p["tags"].split()) if "href" in p else (p["url"], p["tags"]) for p in json.loads(text)]
    links = re.findall(r'href="([^"]*)"[^>]*? tags?="([^"]*)"', text, re.I)
    return [
        (html.unescape(href), html.unescape(tags).split(" " if path.suffix == ".xml" else ",")) for href, tags in links
    ]


def test_every_export(real_data):
    paths = [path for path in real_data.glob("formats/*/*") if not re.match("LICENSE|COPYING|pocket", path.name)]
    assert len(paths) == 17
    for path in paths:
        assert found(path) == {(url, normal(tag)): 1 for url, tags in posts(path) for tag in tags if tag.strip()}, path
    with pytest.raises(FolklensError, match="has no tags: all 7"):
        read(real_data / "formats/wallabag/pocket.csv")
