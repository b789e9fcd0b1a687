import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkcore import explore
from folkcore.errors import FolklensError
from folkcore.explore.ranking import largest
from folkcore.reading import read
from folkcore.synthetic import demo
from folkcore.topicality import score_tags

ROWS = [
    ("a", "The Art of C++", "art", 1),
    ("a", "The Art of C++", "c++", 5),
    ("b", "Art", "smart", 9),
    ("b", "Art", "c++", 1),
    ("c", "ÉCOLE d'art (1.0)", "école", 30),
    ("art-7", "", "smart", 2),
]


@pytest.fixture
def data():
    return read(pd.DataFrame(ROWS, columns=["resource", "title", "tag", "count"]))


def found(data, text, kind):
    return explore.search(data, text).query("kind == @kind")["name"].tolist()


def test_search_puts_an_exact_match_first_and_then_the_most_used(data):
    assert found(data, "ART", "tag") == ["art", "smart"]
    assert found(data, "art", "resource") == ["b", "c", "a", "art-7"]


def test_search_takes_words_in_any_order_case_and_unicode_form(data):
    assert found(data, "c++ the", "resource") == ["a"]
    assert found(data, "e\u0301cole", "resource") == ["c"] and found(data, "E\u0301COLE", "tag") == ["école"]


@pytest.mark.parametrize("text", ["", "  ", ".*", "[", "\\", "a\0b", "1,0", "\u00a0"])
def test_search_reads_no_pattern_into_the_text(data, text):
    assert explore.search(data, text).empty


@given(
    st.lists(st.text("abé料", min_size=1, max_size=5), min_size=1, max_size=12),
    st.text("abé料", min_size=1, max_size=4),
)
def test_search_equals_a_plain_look_through_the_names(names, text):
    data = read(pd.DataFrame({"resource": names, "tag": names}))
    expected = {name for name in names if text in name}
    assert set(found(data, text, "tag")) == set(found(data, text, "resource")) == expected


def test_a_tags_resources_and_a_resources_tags(data):
    assert explore.tag_resources(data, "C++")[["resource", "frequency"]].values.tolist() == [["a", 5], ["b", 1]]
    assert explore.resource_tags(data, "a").values.tolist() == [["c++", 5], ["art", 1]]
    assert explore.shared_tags(data, "a", "b").query("shared")["tag"].tolist() == ["c++", "c++"]


def test_with_users_frequencies_count_people():
    rows = demo().to_frame()
    expected = rows[rows["tag"] == "jazz"].groupby("resource").size()
    assert explore.tag_resources(demo(), "jazz").set_index("resource")["frequency"].to_dict() == expected.to_dict()


def test_the_list_of_tags_equals_filtering_and_sorting_the_table():
    topicality = score_tags(demo())
    table = topicality.table
    expected = table[table["tag"].str.contains("ing") & (table["class"] == "topical")].sort_values("wnc", kind="stable")
    listed, total = explore.list_tags(topicality, containing="ING", of_class="topical", by="wnc", ascending=True, top=5)
    assert total == len(expected) > 5
    pd.testing.assert_frame_equal(listed, expected.head(5))
    assert explore.class_sizes(topicality) == table["class"].value_counts().to_dict()
    with pytest.raises(FolklensError, match="ordered by"):
        explore.list_tags(topicality, by="colour")


@given(st.lists(st.integers(0, 5), max_size=30), st.integers(1, 35))
def test_largest_equals_a_stable_sort(values, top):
    expected = sorted(range(len(values)), key=lambda at: -values[at])[:top]
    assert largest(np.array(values, dtype=int), top).tolist() == expected


def test_remembered_answers_do_not_keep_a_data_set_alive():
    data = read(pd.DataFrame(ROWS, columns=["resource", "title", "tag", "count"]))
    explore.search(data, "art")
    alive = weakref.ref(data)
    del data
    gc.collect()
    assert alive() is None
