import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from folkcore import FolklensError, read, score_tags, tag_curvature
from folkcore.synthetic import demo, generate
from folkcore.topicality import ntds
from folkcore.topicality.support import agreement_per_tag
from folkcore.topicality.wordspace import word_vectors


@pytest.fixture(scope="module")
def scored():
    return score_tags(demo())


@pytest.mark.parametrize(("users", "core"), [(True, 10_000), (False, 10_000), (True, 400)])
def test_both_scores_point_the_right_way(users, core, monkeypatch):
    monkeypatch.setitem(ntds.CORE_TAGS, "default", core)
    synthetic = generate(4000, seed=5, users=users)
    table = score_tags(synthetic.data).table.assign(truth=np.asarray(synthetic.tag_classes) != "non-topical").dropna()
    assert roc_auc_score(table["truth"], table["topicality"]) > 0.93
    assert roc_auc_score(table["truth"], table["wnc"]) > 0.8


@pytest.mark.parametrize("options", [{}, {"method": "paper", "neighbours": 9}])
def test_curvature_alone_is_that_of_the_whole_table(options):
    whole = score_tags(demo(), **options).table
    pd.testing.assert_frame_equal(tag_curvature(demo(), **options), whole[["tag", "frequency", "nc", "wnc"]])


def test_classes_on_the_demo(scored):
    classes = scored.table.set_index("tag")["class"]
    assert list(classes[["jazz", "science", "toread"]]) == ["topical", "umbrella", "non-topical"]


def test_a_tag_with_too_little_evidence_has_no_score(scored):
    table = scored.table
    assert (table.query("resources < 5")["class"] == "unscored").all()
    assert (table["topicality"].isna() == (table["class"] == "unscored")).all()
    assert table["topicality"].dropna().between(0, 1).all()
    assert (table.dropna()["wnc"] <= table.dropna()["nc"]).all()


def test_one_users_private_words_do_not_lead():
    words = [f"mine-{number}" for number in range(6)]
    rows = [("prolific", f"own{resource}", word) for resource in range(150) for word in words]
    rows += [(f"passer-{number}", f"own{number}", word) for number in range(3) for word in words]
    data = read(pd.concat([demo().to_frame().iloc[:, :3], pd.DataFrame(rows, columns=["user", "resource", "tag"])]))
    table = score_tags(data).table
    assert table["topicality"][table["tag"].isin(words)].notna().all()
    assert not set(words) & set(table.nlargest(200, "topicality")["tag"])


def test_shuffled_tags_are_seldom_topical():
    frame = demo().to_frame()
    table = score_tags(read(frame.assign(tag=np.random.default_rng(0).permutation(frame["tag"])))).table
    assert (table.dropna()["class"] == "non-topical").mean() > 0.8


def test_agreement_is_higher_for_a_tag_that_others_repeat():
    rows = [(user, resource, "jazz") for user in "abc" for resource in "vwxyz"]
    rows += [("a", resource, "mine") for resource in "vwxyz"]
    jazz, mine = agreement_per_tag(read(pd.DataFrame(rows, columns=["user", "resource", "tag"])))
    assert jazz > 0.9 > 0.5 > mine


def test_the_papers_word_space_is_the_svd_of_co_occurrence_within_posts():
    data = generate(150).data
    tags = np.argsort(-data.frequency, kind="stable")[:20]
    frame = data.to_frame()
    posts = pd.crosstab([frame["user"], frame["resource"]], frame["tag"])[data.tags[tags]].to_numpy()
    left, sizes, _ = np.linalg.svd((posts.T @ posts) * (1 - np.eye(20)))
    expected = left[:, :10] * sizes[:10] / np.linalg.norm(left[:, :10] * sizes[:10], axis=1, keepdims=True)
    vectors = word_vectors(data, tags, 20, 10, raw=True)
    assert vectors @ vectors.T == pytest.approx(expected @ expected.T, abs=1e-2)


def test_settings_follow_the_method_and_the_options(scored):
    published = score_tags(demo(), method="paper")
    assert published.settings == {"method": "paper", "dimensions": 300, "neighbours": 200}
    assert published.table["topicality"].equals(scored.table["topicality"])
    assert score_tags(demo(), dimensions=20, neighbours=7).settings == {
        "method": "default",
        "dimensions": 20,
        "neighbours": 7,
    }
    with pytest.raises(FolklensError, match="neighbours must be a whole number from 2"):
        score_tags(demo(), neighbours=1)


@pytest.mark.parametrize("tag", ["toread", "jazz"])
def test_the_neighbourhood_shown_is_the_one_that_was_scored(scored, tag):
    nodes, edges = scored.neighbourhood(tag)
    row, pairs = scored.table.iloc[demo().tag_code(tag)], len(nodes) * (len(nodes) - 1) / 2
    near = nodes.set_index("tag")["similarity"]
    weakest = np.min([near[edges["a"]], near[edges["b"]], edges["weight"]], axis=0)
    assert (len(edges) / pairs, weakest.sum() / pairs) == pytest.approx((row["nc"], row["wnc"]), abs=1e-5)
