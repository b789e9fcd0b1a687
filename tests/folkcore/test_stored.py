import dataclasses
import os

import pandas as pd
import pytest

from folkcore import FolklensError, find_communities, score_tags, stored
from folkcore.stored import cache, edits, results
from folkcore.synthetic import generate


@pytest.fixture(scope="module")
def data():
    return generate(900, topics=5).data


@pytest.fixture(autouse=True)
def restart(tmp_path, monkeypatch):
    """Forget what the process holds, as a new one would."""
    monkeypatch.setenv("FOLKLENS_SPARE_CACHE", str(tmp_path / "spare"))
    cache._held.clear()
    return cache._held.clear


def test_a_result_is_computed_once_and_read_back_whole(data, restart):
    assert not stored.has_communities(data) and not stored.has_topicality(data)
    found, scored = stored.communities(data), stored.topicality(data)
    assert stored.communities(data) is found
    restart()
    assert stored.has_communities(data) and stored.has_topicality(data)
    pd.testing.assert_frame_equal(stored.communities(data).table, found.table)
    pd.testing.assert_frame_equal(stored.communities(data).cloud(1), found.cloud(1))
    pd.testing.assert_frame_equal(stored.topicality(data).table, scored.table)


def test_tags_are_scored_once_for_all_analyses(data, monkeypatch):
    expected, scored = find_communities(data, 3).table, score_tags(data, method="paper")
    stored.communities(data)
    monkeypatch.setattr("folkcore.topicality.score.measure_contexts", None)
    pd.testing.assert_frame_equal(stored.communities(data, k=3).table, expected)
    pd.testing.assert_frame_equal(stored.topicality(data, method="paper").table, scored.table)
    with pytest.raises(FolklensError, match="other data"):
        find_communities(data.keep(data.resource > 0), scores=scored.scores)


def test_results_go_by_content_settings_and_version(data, restart, monkeypatch):
    stored.communities(data)
    assert not stored.has_communities(data, k=3) and not stored.has_communities(data, seed=1)
    assert not stored.has_communities(data.keep(data.resource > 0))
    retitled = dataclasses.replace(data, titles=data.titles + "!")
    assert stored.has_communities(retitled) and stored.communities(retitled).table["title"][0].endswith("!")
    restart()
    monkeypatch.setattr(cache, "version", lambda: "next")
    assert not stored.has_communities(data)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-200], lambda b: b[:900] + b"\xff" * 9 + b[909:]])
def test_a_damaged_result_is_computed_again(data, home, restart, damage):
    table = stored.communities(data).table
    for path in (home / "cache").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    restart()
    assert not stored.has_communities(data)
    pd.testing.assert_frame_equal(stored.communities(data).table, table)


def test_a_home_that_cannot_be_written_still_gives_results_but_refuses_edits(data, home, restart):
    home.write_text("a file where the folder should be")
    found = stored.communities(data)
    restart()
    assert stored.has_communities(data)
    with pytest.raises(FolklensError, match=r"was not saved.*FOLKLENS_HOME"):
        stored.rename(found, 1, "lost")


def test_the_cache_drops_what_was_used_longest_ago(data, home, restart, monkeypatch):
    stored.topicality(data)
    for path in (home / "cache").iterdir():
        os.utime(path, (0, 0))
    monkeypatch.setattr(cache, "MOST_BYTES", 1)
    stored.communities(data)
    restart()
    assert stored.has_communities(data) and not stored.has_topicality(data)


def test_edits_outlast_the_cache_and_a_change_of_method(data, restart, monkeypatch):
    stored.rename(stored.communities(data), 1, "=1+1 </script>")
    stored.merge(stored.communities(data), [2, 3])
    assert stored.has_communities(data)
    edited = stored.communities(data)
    restart()
    monkeypatch.setattr(cache, "version", lambda: "next")
    monkeypatch.setattr(results, "find_communities", lambda data, k, **options: find_communities(data, 2))
    pd.testing.assert_frame_equal(stored.communities(data).table, edited.table)
    assert "=1+1 </script>" in edited.names
    stored.reset(edited)
    assert len(stored.communities(data).names) == 2 and not stored.is_edited(edited)


def test_a_subcommunity_keeps_its_name_when_its_parent_is_renumbered(data):
    stored.rename(stored.communities(data, within=[1]), 1, "kept")
    top = stored.communities(data)
    stored.merge(top, range(2, len(top.names) + 1))
    assert stored.communities(data, within=[2]).names[0] == "kept"


def test_a_subcommunity_s_name_outlasts_a_method_that_would_redraw_its_parent(data, restart, monkeypatch):
    stored.rename(stored.communities(data, within=[1, 1]), 1, "kept")
    restart()
    monkeypatch.setattr(cache, "version", lambda: "next")
    monkeypatch.setattr(results, "find_communities", lambda data, k, **options: find_communities(data, 2))
    assert stored.communities(data, within=[1, 1]).names[0] == "kept"


def test_edits_that_are_newer_or_damaged_are_left_alone(data, restart, monkeypatch):
    found = stored.communities(data)
    with monkeypatch.context() as future:
        future.setattr(edits, "FORMAT", 2)
        stored.rename(found, 1, "later")
    with pytest.raises(FolklensError, match="newer Folklens"):
        stored.communities(data)
    edits.edits_path(data, found.settings, ()).write_bytes(b"PK")
    with pytest.raises(FolklensError, match=r"damaged\. Restore"):
        stored.communities(data)


@pytest.mark.parametrize(("sound", "damaged"), [(b"(900, ", b"(800, "), (b"(900, ", b"((00, ")])
def test_damage_to_an_array_s_header_is_noticed(data, sound, damaged):
    found = stored.communities(data)
    stored.rename(found, 1, "kept")
    path = edits.edits_path(data, found.settings, ())
    path.write_bytes(path.read_bytes().replace(sound, damaged, 1))
    with pytest.raises(FolklensError, match=r"damaged\. Restore"):
        stored.communities(data)
