import json
from itertools import combinations
from statistics import mean

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from annotations.agreement import correlation, file_agreement, tables
from folkcore import FolklensError

KRIPPENDORFF = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
REFERENCE = {
    "test1_judgments": (
        {"alpha": 0.45256, "spearman": 0.70909},
        {"books": (0.68, 0.6333), "free": (0.015, 0.97), "online": (0.0352, 0.9361), "vegetarian": (0.3877, 0.5235)},
    ),
    "test3_likert": (
        {"alpha_nominal": 0.13477, "alpha": 0.29287, "alpha_interval": 0.29182, "fleiss_kappa": 0.13374}
        | {"spearman": 0.75697, "pearson": 0.74389},
        {"useful": (0.01786, 0.75), "art": (0.5, 0)},
    ),
}


def long(*rows):
    return pd.DataFrame(rows, columns=["cataloguer", "tag", "resource", "judgment"])


def test_krippendorffs_example(wide):
    result = file_agreement(wide(*KRIPPENDORFF)).to_dict()
    expected = {"alpha_nominal": 0.743421, "alpha": 0.815388, "alpha_interval": 0.849107, "gwet_ac1": 0.77544}
    assert {name: result[name] for name in expected} == pytest.approx(expected, abs=5e-6)


@pytest.mark.parametrize("name", REFERENCE)
def test_the_authors_files_give_the_reference_values(name, real_data, folklens, tmp_path):
    file, scores = real_data / "ntds" / f"{name}.csv", real_data / "ntds" / "authors_curvature.csv"
    result = json.loads(folklens("agreement", file, "--scores", scores, "--json").stdout)
    figures, tags = REFERENCE[name]
    assert {key: result[key] for key in figures} == pytest.approx(figures, abs=5e-6)
    found = {row["tag"]: (row["score"], row["match"]) for row in result["tags"]}
    for tag, values in tags.items():
        assert found[tag] == pytest.approx(values, abs=5e-5)

    folklens("study", "import", file, "--scores", scores)
    folklens("study", "export", name, "-o", tmp_path / "again.csv")
    folklens("study", "import", tmp_path / "again.csv")
    for study in (name, "again"):
        stored = json.loads(folklens("agreement", study, "--json").stdout)
        assert (stored["alpha"], stored["spearman"], stored["tags"]) == (
            result["alpha"],
            result["spearman"],
            result["tags"],
        )


@settings(max_examples=15)
@given(
    st.dictionaries(
        st.tuples(st.sampled_from("pqr"), st.sampled_from("ab"), st.sampled_from("xyz")),
        st.sampled_from(["topical", "non-topical", "topical", "skip", "dead"]),
        min_size=4,
    )
)
def test_score_and_match_equal_their_definitions(answers):
    result = file_agreement(long(*((*key, judgment) for key, judgment in answers.items()))).tags.set_index("tag")
    votes = {key: judgment == "topical" for key, judgment in answers.items() if judgment.endswith("topical")}
    assert set(result.index) == {tag for _, tag, _ in votes}
    for tag in result.index:
        own = [{r: vote for (p, t, r), vote in votes.items() if (p, t) == (person, tag)} for person in "pqr"]
        matches = [mean(a[r] == b[r] for r in a.keys() & b) for a, b in combinations(own, 2) if a.keys() & b]
        assert result["score"][tag] == pytest.approx(mean(mean(person.values()) for person in own if person))
        assert result["match"][tag] == pytest.approx(mean(matches) if matches else np.nan, nan_ok=True)


def test_likert_match_goes_by_categories_and_closeness_by_distance(wide):
    tags = file_agreement(wide("114", "15.", "21.")).tags.set_index("tag").sort_index()
    assert tags["score"].tolist() == pytest.approx([1 / 12, 1 / 3, 0.75])
    assert tags["match"].tolist() == pytest.approx([0.75, 0.75, np.nan], nan_ok=True)
    assert tags["closeness"].tolist() == pytest.approx([5 / 6, 1 / 3, np.nan], nan_ok=True)


def test_weighted_kappa_counts_the_unused_categories(wide):
    first, second = "1125521", "2155111"
    expected = cohen_kappa_score(list(first), list(second), labels=list("12345"), weights="quadratic")
    assert file_agreement(wide(first, second)).kappas["kappa"].item() == pytest.approx(expected)


def test_binary_kappa_is_cohens(wide):
    first, second = "11010010", "10011010"
    expected = cohen_kappa_score(list(first), list(second))
    assert file_agreement(wide(first, second)).kappas["kappa"].item() == pytest.approx(expected)


def test_weights_give_the_correlations_of_the_resample():
    random = np.random.default_rng(1)
    x, y, times = random.integers(5, size=30) / 4, random.random(30), random.integers(3, size=(6, 30))
    for ours, theirs in ((correlation.spearman, stats.spearmanr), (correlation.pearson, stats.pearsonr)):
        expected = [theirs(x.repeat(row), y.repeat(row)).statistic for row in times]
        assert ours(x, y, times.astype(float)) == pytest.approx(expected)


def test_the_interval_is_scipys():
    x, noise = np.random.default_rng(2).normal(size=(2, 80))
    y = x + noise
    expected = stats.bootstrap(
        (x, y), lambda a, b, axis: stats.pearsonr(a, b, axis=axis).statistic, paired=True, method="percentile", rng=0
    ).confidence_interval
    assert correlation.interval(lambda times: correlation.pearson(x, y, times), 80) == pytest.approx(
        expected, abs=0.015
    )


def test_one_person_is_compared_with_the_others_alone(wide):
    people = ("12345", "21354", "13245")
    values = np.array([[int(cell) for cell in person] for person in people])
    expected = mean(stats.pearsonr(row, values.sum(axis=0) - row).statistic for row in values)
    assert file_agreement(wide(*people)).figures["pearson_person"].value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("people", "reason"),
    [(("12..", "..34"), "no item has votes from two"), (("333", "333"), "are the same"), (("245",), "no item has")],
)
def test_what_cannot_be_computed_is_null_with_a_reason(wide, people, reason):
    result = json.loads(json.dumps(file_agreement(wide(*people)).to_dict(), allow_nan=False))
    for name in ("alpha", "fleiss_kappa", "cohen_kappa"):
        assert result[name] is None
        assert reason in result["undefined"][name]
    assert result["spearman"] is None
    assert "no judged tag has a WNC" in result["undefined"]["spearman"]


def test_skips_alone_are_no_votes():
    result = file_agreement(long(("p", "a", "x", "skip"), ("q", "a", "x", "dead")))
    assert (result.to_dict()["tags"], result.sentence) == ([], "There are no votes yet.")
    assert result.disputed().empty


def test_the_sentence_does_not_call_near_unanimity_disagreement(wide):
    assert "mostly agree" in file_agreement(wide("1" * 30, "1" * 29 + "0")).sentence


def test_umbrella_candidates_and_disputes(wide):
    scores = pd.DataFrame({"tag": ["T00", "t01", "t02", "t03", "t04"], "wnc": [0.01, 0.02, 0.3, 0.4, 0.5]})
    result = file_agreement(wide("51532", "41512"), scores=scores)
    assert result.umbrellas["tag"].tolist() == ["t00"]
    assert result.disputed()[["tag", "answers"]].values.tolist() == [["t03", "1: c2; 3: c1"], ["t00", "4: c2; 5: c1"]]


def test_too_many_pairs_are_refused(wide, monkeypatch):
    monkeypatch.setattr(tables, "MOST_PAIRS", 5)
    with pytest.raises(FolklensError, match="6 pairs"):
        file_agreement(wide("12", "12", "22")).to_dict()
