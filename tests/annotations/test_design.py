import numpy as np
import pandas as pd
import pytest

from annotations import judging
from annotations.design import sampling
from annotations.design.creating import create_study
from annotations.design.presets import PRESETS
from annotations.judgments import study_judgments
from annotations.studies import all_studies, find_study, studies_of
from folkcore import FolklensError, datasets
from folkcore.reading import read
from folkcore.topicality import score_tags


@pytest.fixture
def draw(demo, scored):
    return lambda name="s", **options: create_study(name, demo, topicality=scored, source="demo", **options)


@pytest.mark.parametrize(("preset", "tags", "items"), [("common-sense", 10, 200), ("likert", 60, 60)])
def test_presets_have_the_papers_sizes(draw, demo, preset, tags, items):
    created = draw(preset=preset)
    assert (created.items["tag"].nunique(), len(created.items), created.notes) == (tags, items, [])
    assert not created.items.duplicated(["tag", "resource"]).any()
    if preset != "likert":
        assert len(created.items.merge(demo.to_frame()[["tag", "resource"]].drop_duplicates())) == items


def test_rules_spreads_over_wnc_and_prefers_tags_with_enough_documents(draw):
    created = draw(preset="rules")
    sizes = created.items.groupby("tag").size()
    assert (len(sizes), sizes.max(), sizes.median()) == (20, 50, 50)
    assert bool(created.notes) == (sizes.min() < 50)
    percentile = np.sort(study_judgments("s").scores["wnc_percentile"])
    assert percentile == pytest.approx(np.arange(0.025, 1, 0.05), abs=0.03)


def test_the_seed_decides_the_sample(draw):
    first, same, other = draw("a").items, draw("b").items, draw("c", seed=1).items
    assert first.equals(same)
    assert set(first["tag"]) != set(other["tag"])


def test_likert_takes_twenty_from_each_band(draw):
    draw(preset="likert")
    percentile = study_judgments("s").scores["wnc_percentile"]
    assert [percentile.between(low - 0.01, high + 0.01).sum() for low, high in sampling.BANDS] == [20, 20, 20]


def test_uncertain_takes_the_least_sure(draw, scored):
    picked = draw(preset="uncertain").items["tag"]
    pool = sampling.most_used(scored.table, 1000).dropna(subset="wnc")
    chosen = pool["tag"].isin(picked)
    assert chosen.sum() == 60
    assert pool["uncertainty"][chosen].min() >= pool["uncertainty"][~chosen].max()


def test_own_tags_and_guidelines_and_leaving_out(draw):
    first = draw("a", tag_list=[" CSS", "jazz", "css", ""], guidelines="Ours.", documents=3)
    assert (first.items["tag"].tolist(), find_study("a").guidelines) == (["css"] * 3 + ["jazz"] * 3, "Ours.")
    second = draw("b", preset="likert", tag_list=["css", "toread"], leave_out_earlier=True)
    assert second.items["tag"].tolist() == ["toread"]
    assert "only 1 of 2" in second.notes[0]
    earlier = set(draw("c").items["tag"])
    assert not earlier & set(draw("d", leave_out_earlier=True).items["tag"])


def test_another_scale_brings_its_guidelines(draw):
    assert draw(preset="rules", scale="likert").study.guidelines == PRESETS["likert"].guidelines


@pytest.mark.parametrize("preset", PRESETS)
def test_a_small_data_set_gets_a_smaller_study_and_is_told(preset):
    data = read(pd.DataFrame({"resource": list("aabbc"), "tag": ["x", "y", "x", "z", "x"]}))
    created = create_study("s", data, preset=preset, topicality=score_tags(data))
    assert set(created.items["tag"]) == {"x", "y", "z"}
    assert "smaller than planned" in created.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tag_list": ["css", "nonesuch"]}, "does not have 'nonesuch'"),
        ({"tag_list": []}, "no tags to judge"),
        ({"tags": 0}, "tags must be"),
        ({"seed": -1}, "seed must be"),
        ({"preset": "x"}, "one of common-sense"),
        ({"name": " "}, "needs a name"),
        ({"name": "a\nb"}, "on one line"),
    ],
)
def test_a_bad_design_stores_nothing(draw, options, message):
    with pytest.raises(FolklensError, match=message):
        draw(**options)
    assert all_studies() == []


def test_a_name_is_used_once_and_size_has_a_limit(draw, monkeypatch):
    draw()
    with pytest.raises(FolklensError, match="already a study"):
        draw()
    monkeypatch.setattr(sampling, "MOST_ITEMS", 199)
    with pytest.raises(FolklensError, match="200 items"):
        draw("large")


def test_a_study_knows_its_data_set_by_content(draw, demo):
    draw()
    cleaned = demo.keep(demo.frequency[demo.tag] < demo.frequency.max())
    other = read(pd.DataFrame({"resource": ["page0001"], "tag": ["nonesuch"]}))
    assert [study.name for study in studies_of(cleaned, "renamed")] == ["s"]
    assert studies_of(other, "demo") == []


def test_a_study_outlives_its_data_set(folklens, tmp_path):
    (tmp_path / "tags.csv").write_text("resource,title,tag\na,First,x\na,First,y\nb,Second,x\n")
    assert folklens("import", tmp_path / "tags.csv", "--name", "mine").exit_code == 0
    link = folklens("study", "create", "mine", "--name", "s", "--tag", "y", "--invite", "c1").stdout.strip()
    datasets.rename("mine", "ours")
    assert len(studies_of(datasets.load("ours"), "ours")) == 1
    datasets.delete("ours")
    (item,) = judging.open_desk(link.rpartition("/")[2])["items"]
    assert (item["tag"], item["title"], item["others"]) == ("y", "First", ["x"])
