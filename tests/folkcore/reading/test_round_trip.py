import gzip
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from folkcore.folksonomy import normalise_tag
from folkcore.reading import read
from folkcore.synthetic import demo
from folkcore.tables import FORMATS, table_bytes

AWKWARD = [
    "=1+1",
    "'=1",
    "-",
    "null",
    "1.10",
    "a,b",
    'a"b',
    "a\r\nb",
    "a|b",
    '["a"]',
    "\ufeffx",
    "İ",
    "a\0",
    "tag",
    "</t>",
]


def tags(alphabet):
    return st.lists(st.text(alphabet, min_size=1).filter(normalise_tag), min_size=1, max_size=6)


@pytest.mark.parametrize("kind", [*FORMATS, "csv.gz", "frame"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(tags=tags(st.characters(codec="utf-8")))
@example(tags=AWKWARD)
def test_any_tag_survives_each_table_format(write, kind, tags):
    source = pd.DataFrame({"resource": "a", "tag": tags})
    if kind != "frame":
        contents = table_bytes(source, kind.removesuffix(".gz"))
        source = write(gzip.compress(contents) if kind.endswith(".gz") else contents, f"tags.{kind}")
    assert read(source).tags.tolist() == sorted(set(map(normalise_tag, tags)))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(tags=tags(st.characters(exclude_categories=["Cs", "Cc", "Cn"])))  # XML cannot hold the others.
@example(tags=["=1+1", "'=1", "1.10", "a,b"])
def test_any_tag_survives_a_workbook(write, tags):
    book = openpyxl.Workbook()
    for row in [("resource", "tag"), *(("a", tag) for tag in tags)]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 2).data_type = "s"
    book.save(buffer := io.BytesIO())
    assert read(write(buffer.getvalue(), "tags.xlsx")).tags.tolist() == sorted(set(map(normalise_tag, tags)))


@pytest.mark.parametrize("kind", FORMATS)
def test_an_export_reads_back_whole(write, kind):
    frame = demo().to_frame()
    back = read(write(table_bytes(frame.sample(frac=1, random_state=0), kind), f"demo.{kind}"))
    pd.testing.assert_frame_equal(back.to_frame(), frame)
