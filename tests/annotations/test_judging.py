import json
from collections import Counter

import pandas as pd
import pytest

from annotations import judging, store
from annotations.agreement import study_agreement
from annotations.files.judgments import read_judgments
from annotations.files.scores import read_scores
from annotations.files.transfer import export_judgments, import_judgments
from annotations.invites import invite, revoke
from annotations.judging import Answer, UnknownInviteError, open_desk, record
from annotations.pace import progress
from annotations.rulings import record_ruling
from annotations.studies import all_studies, close_study, delete_study, reopen_study, stamp
from annotations.verdicts import tag_judgments
from folkcore import FolklensError


def ids(token):
    return [item["id"] for item in open_desk(token)["items"]]


def standing(history=False):
    return export_judgments("s", history=history)["judgment"].tolist()


@pytest.fixture
def desk(make_study):
    """A token, and its first item."""
    token = make_study(tags=2, documents=3)["c1"]
    return token, ids(token)[0]


def test_each_person_has_their_own_steady_order(make_study):
    first, second = make_study().values()
    assert ids(first) == ids(first) != ids(second)
    assert sorted(ids(first)) == sorted(ids(second))


def test_a_replay_stores_nothing_even_after_a_change(desk, answer):
    token, item = desk
    first = Answer("first", item, "topical")
    assert record(token, [first, first])["saved"] == ["first", "first"]
    answer(token, item, "non-topical", replaces="first")
    assert record(token, [first])["saved"] == ["first"]
    assert (standing(), standing(history=True)) == (["non-topical"], ["topical", "non-topical"])


def test_undo_opens_the_item_and_keeps_the_history(desk, answer):
    token, item = desk
    answer(token, item, "", replaces=answer(token, item, "topical"))
    assert (standing(), standing(history=True)) == ([], ["topical", ""])


def test_the_same_answer_from_a_second_device_is_stored_once(desk, answer):
    token, item = desk
    first = answer(token, item, "topical")
    reply = record(token, [Answer("second", item, "topical")])
    assert [row["uid"] for row in reply["answers"]] == [first]
    assert standing(history=True) == ["topical"]


def test_of_two_devices_the_later_act_counts_whenever_it_arrives(desk, answer):
    token, item = desk
    answer(token, item, "topical", age=60)
    answer(token, item, "non-topical", age=600)
    assert standing() == ["topical"]
    answer(token, item, "non-topical", age=6)
    assert (standing(), len(standing(history=True))) == (["non-topical"], 3)


def test_a_change_counts_even_if_the_clock_went_back(desk, answer):
    token, item = desk
    answer(token, item, "non-topical", age=3600, replaces=answer(token, item, "topical"))
    assert standing() == ["non-topical"]


def test_a_skip_from_a_stale_tab_takes_no_vote_away(desk, answer):
    token, item = desk
    answer(token, item, "topical", age=9)
    answer(token, item, "skip")
    answer(token, item, "", comment="Unsure")
    assert export_judgments("s")[["judgment", "comment"]].values.tolist() == [["topical", "Unsure"]]


def test_what_does_not_belong_is_not_saved_and_holds_nothing_up(desk, make_study):
    token, item = desk
    foreign = ids(make_study("other")["c1"])[0]
    given = [Answer("a", foreign, "topical"), Answer("b", item, "5"), Answer("c", item, "dead", "\ud800", float("nan"))]
    assert record(token, given)["saved"] == ["c"]
    assert export_judgments("other").empty


def test_the_desk_is_blind(make_study, answer):
    first, second = make_study(preset="likert").values()
    before = json.dumps(open_desk(first))
    answer(second, ids(second)[0], "5", comment="secret")
    assert json.dumps(open_desk(first)) == before
    assert record(first, [], since=0)["answers"] == []
    items = open_desk(first)["items"]
    assert {key for item in items for key in item} == {"id", "tag", "title", "url", "others"}
    by_number = [item["tag"] for item in sorted(items, key=lambda item: item["id"])]
    assert by_number == sorted(by_number)


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "file:///x", "//example.org", "http://["])
def test_only_web_addresses_become_links(url):
    rows = pd.DataFrame({"cataloguer": "c1", "tag": "t", "resource": ["a", "https://example.org/"], "judgment": "yes"})
    import_judgments("s", read_judgments(rows.assign(url=url)))
    assert {item["url"] for item in open_desk(invite("s", ["c2"])["c2"])["items"]} == {"", "https://example.org/"}


def test_invites_are_hashed_replaceable_and_revocable(desk, answer, home):
    old, item = desk
    answer(old, item, "topical")
    assert len(old) >= 32
    assert all(old.encode() not in file.read_bytes() for file in home.glob("studies.db*"))
    new = invite("s", ["C1"])["C1"]
    assert len(open_desk(new)["answers"]) == 1
    revoke("s", "c1")
    for token in (old, new, ""):
        with pytest.raises(UnknownInviteError):
            record(token, [Answer("x", item, "skip")])
    assert standing() == ["topical"]


def test_a_closed_study_saves_nothing_until_it_is_reopened(desk):
    token, item = desk
    close_study("s")
    reply = record(token, [Answer("a", item, "topical")])
    assert (reply["saved"], reply["closed"]) == ([], True)
    reopen_study("s")
    assert record(token, [Answer("a", item, "topical")])["saved"] == ["a"]


def test_only_a_closed_study_can_be_deleted(desk, answer, make_study):
    answer(*desk, "topical")
    other = make_study("other")["c1"]
    answer(other, ids(other)[0], "skip")
    with pytest.raises(FolklensError, match="Close it first"):
        delete_study("s")
    close_study("s")
    delete_study("s")
    assert [study.name for study in all_studies()] == ["other"]
    with store.reading() as db:
        assert [row["judgment"] for row in db.table("history").rows] == ["skip"]


def test_n_per_item_is_even_and_survives_comings_and_goings(make_study, answer):
    tokens = make_study(people=["c1", "c2", "c3"], preset="likert", per_item=2)

    def check(size):
        shares = {name: set(ids(token)) for name, token in tokens.items()}
        assert all(abs(len(share) - size) <= 1 for share in shares.values())
        assert all(shares["c1"] & share for share in shares.values())
        assert Counter(Counter(item for share in shares.values() for item in share).values()) == {2: 60}

    check(40)
    done = ids(tokens["c1"])[:5]
    for item in done:
        answer(tokens["c1"], item, "3")
    tokens |= invite("s", ["c4", "c5"])
    check(24)
    revoke("s", "c2")
    del tokens["c2"]
    check(30)
    assert set(done) <= set(ids(tokens["c1"]))


def test_progress_and_pace(desk, answer):
    token, _ = desk
    for item, judgment, seconds in zip(
        ids(token), ["topical"] * 3 + ["skip", "dead"], [2, 4, 3000, 1, 1], strict=False
    ):
        answer(token, item, judgment, seconds=seconds)
    first, second = progress("s").to_dict("records")
    assert [first[key] for key in ("items", "judged", "skipped", "dead", "seconds_each")] == [6, 3, 1, 1, 4]
    assert first["minutes_left"] == pytest.approx(4 / 60)
    assert second["done"] == 0


def test_a_ruling_leaves_judgments_and_statistics_alone(make_study, answer, demo):
    first, second = make_study(preset="likert", tag_list=["css", "science"]).values()
    item = max(ids(first))
    answer(first, item, "5", comment="Broad, but a topic")
    answer(second, item, "2")
    before = study_agreement("s").to_dict()
    record_ruling("s", "Science", "1")
    record_ruling("s", "science", "4", reason="An umbrella")
    (row,) = study_agreement("s").disputed().to_dict("records")
    assert (row["ruling"], row["reason"], row["comments"]) == ("4", "An umbrella", "c1: Broad, but a topic")
    assert study_agreement("s").to_dict() == before
    assert tag_judgments(demo, "demo", "science")[["study", "score", "people"]].values.tolist() == [["s", 0.625, 2]]
    assert tag_judgments(demo, "demo", "css").empty
    with pytest.raises(FolklensError, match="one of 1, 2"):
        record_ruling("s", "science", "topical")


def test_the_stamp_changes_with_judgments_rulings_and_scores(wide):
    stamps = []
    for judgments, wnc in (("23", [0.1, 0.2]), ("23", [0.2, 0.1]), ("24", [0.2, 0.1])):
        scores = read_scores(pd.DataFrame({"tag": ["t00", "t01"], "wnc": wnc}))
        import_judgments("s", read_judgments(wide(judgments)), scores=scores)
        stamps.append(stamp("s"))
    record_ruling("s", "t00", "3")
    assert len({*stamps, stamp("s"), stamp("s")}) == 4


def test_a_long_comment_is_cut_to_what_the_page_allows(desk, answer):
    answer(*desk, "", comment="x" * 5000)
    assert len(export_judgments("s")["comment"].item()) == judging.LONGEST_COMMENT
