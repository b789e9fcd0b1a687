import pandas as pd
import pytest

from folkcore import datasets, stored
from folkcore.cleaning import Cleaning
from folkcore.stored.edits import edits_path
from folkcore.synthetic import generate


@pytest.fixture
def data():
    datasets.store(generate(1200, topics=5).data, "mine")
    return datasets.load("mine")


def members(found, name):
    return set(found.members(found.names.index(name) + 1)["resource"])


def likeness(first, second, name):
    return len(members(first, name) & members(second, name)) / len(members(first, name) | members(second, name))


def test_names_and_merges_follow_their_communities_at_every_level_and_in_every_run(data):
    stored.rename(stored.communities(data), 4, "two as one")
    stored.merge(stored.communities(data), [3, 4])
    stored.rename(stored.communities(data, within=[2]), 1, "inside")
    stored.rename(stored.communities(data, k=3, seed=7), 1, "other run")
    before = stored.communities(data)
    stored.rename(before, 2, "parent")

    after = datasets.set_cleaning("mine", Cleaning(min_tag_users=2).stopping(["toread"]))
    now = stored.communities(after)
    assert after.fingerprint != data.fingerprint and len(now.names) == len(before.names)
    assert likeness(before, now, "two as one") > 0.9
    inside = stored.communities(after, within=[now.names.index("parent") + 1])
    assert likeness(stored.communities(data, within=[2]), inside, "inside") > 0.6
    assert "other run" in stored.communities(after, k=3, seed=7).names


def test_undoing_the_rules_restores_the_communities_with_the_latest_names(data):
    stored.merge(stored.communities(data), [3, 4])
    stored.rename(stored.communities(data), 1, "early")
    before = stored.communities(data)
    cleaned = stored.communities(datasets.set_cleaning("mine", Cleaning(min_tag_users=2)))
    stored.rename(cleaned, cleaned.names.index("early") + 1, "late")
    restored = stored.communities(datasets.set_cleaning("mine", Cleaning()))
    pd.testing.assert_series_equal(restored.table["community"], before.table["community"])
    assert restored.names == ["late", *before.names[1:]]


def test_a_name_goes_to_no_stranger_when_its_members_are_gone(data):
    found = stored.communities(data)
    stored.rename(found, 1, "gone")
    stored.rename(stored.communities(data), 2, "stays")
    datasets.store(data.keep(found.labels[data.resource] != 1), "mine", replace=True)
    now = stored.communities(datasets.load("mine"))
    assert "gone" not in now.names and likeness(stored.communities(data), now, "stays") > 0.8


def test_damaged_edits_forbid_no_cleaning(data):
    found = stored.communities(data)
    stored.rename(found, 1, "lost")
    edits_path(data, found.settings, ()).write_bytes(b"PK")
    assert "toread" not in datasets.set_cleaning("mine", Cleaning().stopping(["toread"])).tags
