import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score as ami

from benchmarks.quality.planted import Shape, plant
from folkcore import FolklensError, find_communities, memory, read, seed_sample, split_community
from folkcore.communities import grouping, paper, spectral
from folkcore.communities.explanation import explain_tag
from folkcore.communities.naming import name_communities
from folkcore.synthetic import demo, generate


@pytest.fixture(scope="module")
def found():
    return find_communities(demo())


def test_forty_unequal_topics_are_found_without_being_told():
    data, truth = plant(Shape(8000, 40, 0.8, 1 / 3), seed=7)
    communities = find_communities(data)
    assert 37 <= len(communities.names) <= 43
    assert ami(truth, communities.labels) >= 0.85


@pytest.mark.parametrize("k", [None, 12])
def test_two_small_topics_are_not_lumped_together_to_split_a_large_one(k):
    made = generate(3000)
    homes = pd.crosstab(made.communities, find_communities(made.data, k).labels).idxmax(axis=1)
    assert len(homes) == 12 and homes.is_unique


def test_resources_beyond_the_working_set_are_placed_too(monkeypatch):
    monkeypatch.setattr(spectral, "WORKING_SET", 800)
    monkeypatch.setattr(grouping, "LANDMARKS", 400)
    data, truth = plant(Shape(4000, 5, 0.5, 1 / 3), seed=1)
    assert ami(truth, find_communities(data).labels) >= 0.85


@pytest.mark.parametrize("k", [1, 2, 7, 30])
def test_k_is_obeyed_and_the_largest_comes_first(k):
    summary = find_communities(demo(), k).summary
    assert list(summary["community"]) == list(range(1, k + 1))
    assert summary["size"].is_monotonic_decreasing
    assert summary["label"].is_unique


@pytest.mark.parametrize("landmarks", [False, True])
def test_the_papers_method_separates_two_seed_tags(landmarks, monkeypatch):
    if landmarks:
        monkeypatch.setattr(paper, "MOST_DENSE", 60)
        monkeypatch.setattr(paper, "LANDMARKS", 60)
    sample, seeds = seed_sample(demo(), ["jazz", "css"], size=60)
    assert ami(seeds, find_communities(sample, 2, method="paper").labels) >= 0.8


def test_row_order_changes_nothing(found):
    again = find_communities(read(demo().to_frame().sample(frac=1, random_state=0)))
    pd.testing.assert_frame_equal(again.table, found.table, check_exact=True)
    pd.testing.assert_frame_equal(again.summary, found.summary, check_exact=True)


def test_thread_count_changes_nothing():
    code = (
        "import folkcore as f, hashlib; d = f.load('demo'); c = f.find_communities(d);"
        "text = c.table.to_csv() + c.summary.to_csv() + f.score_tags(d).table.to_csv();"
        "print(hashlib.sha256(text.encode()).digest())"
    )
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"NUMBA_NUM_THREADS": n, "OPENBLAS_NUM_THREADS": n}
        )
        for n in "13"
    }
    assert len(digests) == 1


@pytest.mark.parametrize("resources", [400, 3000])
def test_shuffled_tags_show_no_structure(resources):
    frame = generate(resources).data.to_frame()
    data = read(frame.assign(tag=np.random.default_rng(0).permutation(frame["tag"])))
    communities = find_communities(data)
    assert not communities.has_structure and not communities.labels.any()
    assert "no community structure" in communities.note
    assert "arbitrary" in find_communities(data, 4).note


def test_real_communities_are_more_stable_than_forced_ones():
    data, _ = plant(Shape(1200, 4, 0, 0.2), seed=0)
    assert find_communities(data).summary["stability"].min() > 0.85
    assert find_communities(data, 20).summary["stability"].median() < 0.6


def test_names_and_default_clouds_hold_no_non_topical_tag(found):
    for number, name in enumerate(found.names, start=1):
        cloud = set(found.cloud(number)["tag"])
        assert set(name.split(", ")) <= cloud
        assert not cloud & {"toread", "cool", "interesting", "favorites"}
    assert "toread" in set(found.cloud(1, kind="frequent")["tag"])


def test_the_frequent_cloud_is_the_thirty_most_frequent_tags(found):
    frame = demo().to_frame()
    counts = frame["tag"][found.labels[demo().resource] == 2].value_counts()
    cloud = found.cloud(2, kind="frequent")
    assert list(cloud["frequency"]) == list(counts[:30]) == list(counts[cloud["tag"]])


def test_names_skip_respellings_and_differ():
    tags = pd.Index(["hip-hop", "hip hop", "rap", "rapper", "c", "c++", "soul"])
    assert name_communities(np.array([[0, 1, 2, 6], [4, 5, -1, -1], [4, 5, -1, -1]]), tags) == [
        "hip-hop, rap, soul",
        "c, c++",
        "c, c++ (3)",
    ]


def test_members_come_most_typical_first(found):
    members = found.members(3)
    assert set(members["resource"]) == set(found.table.query("community == 3")["resource"])
    assert members["strength"].is_monotonic_decreasing and members["strength"].between(0, 1).all()
    assert (members["runner_up"].dropna() != 3).all()
    assert found.members(3, top=5).equals(members.head(5))


def test_a_community_splits_into_its_subtopics():
    synthetic = generate(3000, topics=4)
    parent = find_communities(synthetic.data, 4)
    parts = split_community(parent, 1, 4)
    assert parts.within == (1,)
    assert ami(np.asarray(synthetic.subcommunities)[parent.labels == 1], parts.labels) > 0.5


def test_a_niche_does_not_name_its_community():
    rows = [
        (f"{topic}{number}", tag)
        for topic in "abc"
        for number in range(100)
        for tag in (topic, f"{topic}-{number % 25}", *(["niche", "corner"] if (topic, number // 8) == ("a", 0) else []))
    ]
    communities = find_communities(read(pd.DataFrame(rows, columns=["resource", "tag"])), 3)
    assert sorted(communities.names) == ["a", "b", "c"]
    assert "niche" in set(communities.cloud(communities.names.index("a") + 1)["tag"])


def test_an_unseen_resource_is_placed(found):
    home = found.explain("jazz").spread.sort_values("share")["community"].iloc[-1]
    assert found.place(["Jazz", "toread", "no such tag"])["community"][0] == home
    assert found.place({"jazz": 1, "css": 30})["community"][0] != home
    with pytest.raises(FolklensError, match="No community has any"):
        found.place(["no such tag"])


def test_each_class_is_explained(found):
    assert "spread evenly over" in found.explain("toread").sentence
    assert found.explain("jazz").sentence.startswith("Topical: it has")
    assert found.explain("science").sentence.startswith("Umbrella")
    assert found.explain(demo().tags[demo().frequency.argmin()]).sentence.startswith("Unscored: it is on 1 resource")
    assert found.explain("jazz").spread[["share", "expected"]].sum().tolist() == pytest.approx([1, 1])


@pytest.mark.parametrize(
    ("resources", "opening"),
    [
        ([40, 20, 20, 20], "Topical: it is 1.6 times as common in “a” as overall, though"),
        ([25] * 4, "Topical: it keeps"),
    ],
)
def test_a_topical_tag_that_is_found_everywhere_is_explained_by_what_speaks_for_it(found, resources, opening):
    summary = pd.DataFrame({"community": [1, 2, 3, 4], "label": list("abcd"), "size": 100})
    assert explain_tag(found.scores, demo().tag_code("jazz"), summary, np.array(resources)).sentence.startswith(opening)


def test_a_merge_renumbers_and_carries_names_along(found):
    merged = found.renamed(1, "first").renamed(4, "fourth").merged([2, 3, 4])
    assert merged.names[:2] == ["fourth", "first"]
    assert (np.isin(found.labels, [2, 3, 4]) == (merged.labels == 1)).all()
    assert merged.tag_counts[[0]].sum() == found.tag_counts[[1, 2, 3]].sum()


def test_work_that_cannot_fit_is_refused_with_what_would(monkeypatch):
    monkeypatch.setattr(memory, "available_memory", lambda: 91_000_000)
    with pytest.raises(FolklensError, match=r"About [\d,]+ of its [\d,]+ assignments would fit"):
        find_communities(demo())


@pytest.mark.parametrize("options", [{"k": 0}, {"k": 2.5}, {"k": 10_000}, {"method": "best"}, {"seed": -1}])
def test_bad_settings_are_named(options):
    with pytest.raises(FolklensError, match=f"^{next(iter(options))} must be"):
        find_communities(demo(), **options)
