import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkcore.cleaning import Cleaning, clean
from folkcore.cleaning.suggestions import suggest_merges
from folkcore.cleaning.thesaurus import read_thesaurus, write_thesaurus
from folkcore.cleaning.users import dominant_users
from folkcore.errors import FolklensError
from folkcore.reading import read

ROWS = [
    ("ann", "a", "sci-fi", "2020-01-01 23:59:59"),
    ("ann", "a", "scifi", "2020-01-02"),
    ("bob", "a", "scifi", "2020-01-03"),
    ("bob", "b", "toread", ""),
    ("bob", "b", "scifi", "2020-01-04"),
    ("cat", "c", "mine", "2020-01-05"),
]


@pytest.fixture(scope="module")
def data():
    return read(pd.DataFrame(ROWS, columns=["user", "resource", "tag", "time"]).assign(title=list("AAABBC")))


def pairs(data, **rules):
    return " ".join(f"{row.resource}:{row.tag}" for row in clean(data, Cleaning(**rules)).to_frame().itertuples())


def test_a_user_who_gave_both_spellings_counts_once(data):
    merged = clean(data, Cleaning({"SciFi": "sci-fi", "mine": ""}))
    assert (merged.tags.tolist(), merged.counts.toarray().tolist()) == (["sci-fi", "toread"], [[2, 0], [1, 1]])
    assert (merged.titles.tolist(), merged.users.tolist()) == (["A", "B"], ["ann", "bob"])


def test_chains_are_followed_and_circles_refused():
    assert Cleaning({"a": "b", "b": "c", "d": "e", "e": ""}).replacements() == {"a": "c", "b": "c", "d": "", "e": ""}
    with pytest.raises(FolklensError, match="circle"):
        Cleaning({"a": "b", "b": "a"})


def test_filters(data):
    assert pairs(data, until="2020-01-01") == "a:sci-fi"
    assert pairs(data, since="2020-01-04") == "b:scifi c:mine"
    assert pairs(data, without_users=("ann", "bob")) == pairs(data, only_users=("cat",)) == "c:mine"
    for support in ("min_tag_users", "min_tag_resources", "min_tag_uses"):
        assert pairs(data, **{support: 2}) == "a:scifi a:scifi b:scifi"
    assert pairs(data, min_resource_tags=2) == "a:sci-fi a:scifi a:scifi b:scifi b:toread"


def test_support_holds_in_the_result_and_an_empty_result_is_refused(data):
    with pytest.raises(FolklensError, match="no tags at all"):
        pairs(data, min_tag_uses=2, min_resource_tags=2)


def test_a_filter_needs_its_column(data):
    with pytest.raises(FolklensError, match="no dates"):
        clean(read(data.to_frame().drop(columns="time")), Cleaning(since="2020-01-01"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.dictionaries(
        st.text(min_size=1).map("={}".format), st.text().map(lambda text: text.lstrip("= \t\r\n") and f"x{text}")
    )
)
def test_a_thesaurus_round_trips(tmp_path, rules):
    write_thesaurus(Cleaning(rules).thesaurus, tmp_path / "thesaurus.txt")
    assert read_thesaurus(tmp_path / "thesaurus.txt") == Cleaning(rules).thesaurus


@pytest.mark.parametrize(
    "text",
    [
        "label\treplace by\nSciFi\tsci-fi\nto, read\n",
        "My rules\nReplace By;Label\nsci-fi;scifi\n\n;to, read",
        "label\treplace by\nscifi\tsci-fi\nto, read",
    ],
)
def test_thesaurus_files_as_people_type_them(tmp_path, text):
    (tmp_path / "rules.txt").write_text(text)
    assert read_thesaurus(tmp_path / "rules.txt") == {"scifi": "sci-fi", "to, read": ""}


def test_a_thesaurus_is_written_as_vosviewer_writes_it(tmp_path):
    write_thesaurus({"sci fi": "sci-fi", "toread": ""}, tmp_path / "rules.txt")
    assert (tmp_path / "rules.txt").read_text() == "label\treplace by\nsci fi\tsci-fi\ntoread\t\n"


def test_a_stop_list_is_a_thesaurus_of_one_column(tmp_path):
    (tmp_path / "stop.txt").write_text("label\ntoread\nread, later\n")
    assert read_thesaurus(tmp_path / "stop.txt") == {"toread": "", "read, later": ""}


def test_a_thesaurus_that_contradicts_itself_is_refused(tmp_path):
    (tmp_path / "rules.txt").write_text("label\treplace by\na\tb\nA\tc\n")
    with pytest.raises(FolklensError, match=r"rules\.txt, line 3"):
        read_thesaurus(tmp_path / "rules.txt")


def test_suggestions_need_both_spelling_and_use():
    topics = {
        "novel space": ["sci-fi", "sci-fi", "scifi"],
        "css html": ["web_design", "web_design", "webdesign"],
        "code compiler": ["c", "c++", "c#", ".net", "net", "1.10", "110"],
        "paris food": ["cafe", "cafe", "café", "recipes", "recipes", "recipe"],
        "guitar delta": ["blues"],
        "paint colour": ["blue"],
    }
    rows = [
        {"resource": f"{company} {at} {copy}", "tags": [tag, *company.split()]}
        for company, tags in topics.items()
        for at, tag in enumerate(tags)
        for copy in range(3)
    ]
    found = suggest_merges(read(pd.DataFrame(rows)))
    expected = {"scifi": "sci-fi", "webdesign": "web_design", "café": "cafe", "recipe": "recipes"}
    assert dict(zip(found["label"], found["replace by"], strict=True)) == expected
    assert suggest_merges(read(pd.DataFrame(rows[:1]))).empty


def test_dominant_users(data):
    assert dominant_users(data, top=2).to_numpy().tolist() == [
        ["bob", 3, 0.5, 2, 2, 1, "scifi"],
        ["ann", 2, 2 / 6, 1, 2, 1, "sci-fi"],
    ]
