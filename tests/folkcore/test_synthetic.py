import numpy as np
import pandas as pd
import pytest

from folkcore.errors import FolklensError
from folkcore.reading import read
from folkcore.synthetic import demo, generate


@pytest.fixture(scope="module")
def made():
    return generate(3000)


def test_the_demo_never_changes():
    """Users' names and merges of the demo's communities are stored under its content."""
    assert demo().fingerprint == "1c7c51346bf0a164db5cc1aa8b3b09cf"


def test_the_seed_decides_the_data():
    assert generate(200, seed=1).data.to_frame().equals(generate(200, seed=1).data.to_frame())
    assert generate(200, seed=1).data.fingerprint != generate(200, seed=2).data.fingerprint


@pytest.mark.parametrize(
    ("resources", "options"),
    [(1, {}), (2, {"topics": 40}), (30, {"topics": 1}), (2000, {"topics": 40}), (500, {"users": False})],
)
def test_the_data_is_in_the_order_that_a_reader_would_give_it(resources, options):
    data = generate(resources, **options).data
    rebuilt = read(data.to_frame().sample(frac=1, random_state=0))
    assert len(data.resources) == resources
    assert rebuilt.fingerprint == data.fingerprint
    pd.testing.assert_frame_equal(rebuilt.to_frame(), data.to_frame())


def test_leaving_out_users_or_titles_keeps_the_counts():
    whole, bare = generate(300).data, generate(300, users=False, titles=False).data
    assert list(bare.to_frame()) == ["resource", "tag", "count"]
    assert (whole.counts != bare.counts).nnz == 0


def test_topics_are_unequal_and_have_subtopics(made):
    truth = made.resource_truth()
    sizes = truth["community"].value_counts()
    assert len(sizes) == 12
    assert sizes.max() > 3 * sizes.min()
    assert (truth.groupby("community")["subcommunity"].nunique() == 4).all()
    assert len(set(generate(34_000, titles=False).communities)) == 40


@pytest.mark.parametrize("share", [0, 1 / 3, 0.5])
def test_the_generic_share_is_as_asked(share):
    made = generate(2000, generic_share=share)
    assert (made.tag_classes == "non-topical")[made.data.tag].mean() == pytest.approx(share, abs=0.02)


def test_tags_are_spread_as_their_class_says(made):
    data = made.data
    spread = pd.crosstab(data.tag, made.communities[data.resource])
    largest = (spread.max(axis=1) / spread.sum(axis=1)).to_numpy()
    common = data.frequency >= 50
    assert largest[common & (made.tag_kinds == "topic")].min() > 0.7
    assert largest[common & (made.tag_kinds == "generic")].max() < 0.45
    assert 0.3 < np.median(largest[common & (made.tag_kinds == "umbrella")]) < 0.7
    assert set(spread.loc[data.tag_code("python")].nlargest(3).index) == {
        "machine learning",
        "web development",
        "wildlife",
    }
    users = pd.Series(data.user).groupby(data.tag).nunique().to_numpy()
    assert (users[made.tag_kinds == "private"] == 1).all()


def test_nearly_every_resource_has_a_word_of_a_topic(made):
    assert (made.data.counts @ (made.tag_kinds == "topic") > 0).mean() > 0.97


def test_it_has_the_untidiness_of_real_bookmarks(made):
    data = made.data
    assert {"sci-fi", "scifi", "料理", "طبخ", "בישול"} <= set(data.tags)
    assert (data.frequency == 1).mean() > 0.5
    years = pd.Series(data.time).dt.year.groupby(data.tag).median()
    assert years[data.tag_code("mp3")] + 2 < years[data.tag_code("streaming")]
    assert data.urls.str.startswith("https://example.org/").all()
    assert data.titles.nunique() > 2800


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"resources": 0}, "resources"),
        ({"resources": 10**9}, "resources"),
        ({"topics": 41}, "topics"),
        ({"seed": -1}, "seed"),
        ({"generic_share": float("nan")}, "generic share"),
    ],
)
def test_impossible_options_are_refused(options, named):
    with pytest.raises(FolklensError, match=named):
        generate(**{"resources": 10, **options})


def test_more_than_fits_in_memory_is_refused_with_what_would_fit(monkeypatch):
    monkeypatch.setattr("folkcore.synthetic.generator.available_memory", lambda: 160_000_000)
    with pytest.raises(FolklensError, match="about 100,000 resources"):
        generate(1_280_000)


def test_the_command_writes_the_data_and_its_truth(folklens, tmp_path):
    assert folklens("generate", "--resources", 200, "--seed", 3, "-o", tmp_path / "made.parquet").exit_code == 0
    made = generate(200, seed=3)
    assert read(pd.read_parquet(tmp_path / "made.parquet")).fingerprint == made.data.fingerprint
    assert pd.read_parquet(tmp_path / "made.truth-resources.parquet").equals(made.resource_truth())
    assert pd.read_parquet(tmp_path / "made.truth-tags.parquet").equals(made.tag_truth())
