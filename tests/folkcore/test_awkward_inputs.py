"""Every method over the same awkward inputs."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkcore import FolklensError, find_communities, read, score_tags, similar, split_community

pytestmark = pytest.mark.filterwarnings("error")
methods = pytest.mark.parametrize("method", ["default", "paper"])

ISLANDS = [(f"{side}{number}", f"{side}-{tag}") for side in "ab" for number in range(6) for tag in range(3)]
AWKWARD = {
    "one assignment": [("r", "t")],
    "one resource": [("r", f"t{number}") for number in range(9)],
    "one tag": [(f"r{number}", "t") for number in range(9)],
    "nothing shared": [(f"r{number}", f"t{number}") for number in range(9)],
    "all alike": [(f"r{number}", tag) for number in range(30) for tag in "abc"],
    "one tag each": [(f"r{number}", f"t{number % 3}") for number in range(30)],
    "a pair": [("a", "t"), ("b", "t")],
    "islands": ISLANDS,
}


def folksonomy(rows):
    return read(pd.DataFrame(rows, columns=["user", "resource", "tag"][-len(rows[0]) :]))


def check(data, method, k=None):
    communities = find_communities(data, k, method=method)
    table = communities.table
    assert (table["community"].isna() == (table["reason"] != "")).all()
    assert table["strength"][table["community"].notna()].between(0, 1).all()
    assert communities.summary["size"].sum() == table["community"].count()
    assert communities.summary["stability"].between(0, 1).all()
    assert communities.names or communities.note
    assert communities.explain(data.tags[0]).sentence.endswith(".")
    if communities.names:
        assert len(communities.cloud(1)) and len(split_community(communities, 1).table) == len(communities.members(1))
    scores = score_tags(data, method=method).table
    assert (scores["topicality"].isna() == (scores["class"] == "unscored")).all()
    assert similar(data, data.resources[0])["similarity"].between(0, 1).all()
    return communities


@methods
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_input_gives_a_sound_result(name, method):
    check(folksonomy(AWKWARD[name]), method)


@methods
@given(rows=st.lists(st.tuples(*[st.integers(0, most).map(str) for most in (3, 12, 8)]), min_size=1, max_size=60))
def test_any_small_folksonomy_gives_a_sound_result(rows, method):
    check(folksonomy(rows), method)


@methods
def test_islands_are_communities_and_a_loner_is_unassigned(method):
    table = check(folksonomy([*ISLANDS, ("z", "alone")]), method).table
    assert table["community"].tolist() == [1] * 6 + [2] * 6 + [pd.NA]
    assert table["reason"].iloc[-1] == "shares no tag with another resource"


def test_resources_with_one_tag_each_are_grouped_by_it():
    communities = find_communities(folksonomy(AWKWARD["one tag each"]))
    assert sorted(communities.names) == ["t0", "t1", "t2"]


@methods
@pytest.mark.parametrize("k", [1, 2, 5, 12])
def test_any_possible_k_gives_a_sound_result(k, method):
    assert 1 <= np.max(check(folksonomy(ISLANDS), method, k).labels) <= k


def test_more_communities_than_resources_are_refused():
    with pytest.raises(FolklensError, match="k is 13, but only 12 resources"):
        find_communities(folksonomy(ISLANDS), 13)
