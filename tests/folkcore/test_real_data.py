"""What the methods must do on the real data sets, where FOLKLENS_DATA names their folder."""

from functools import cache

import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score, roc_auc_score

from benchmarks.quality.tags import LABELS
from folkcore import find_communities, read, score_tags, seed_sample

loaded = cache(read)


@pytest.mark.parametrize(("name", "genres"), [("goodbooks", ["fantasy", "horror"]), ("lastfm", ["jazz", "hip-hop"])])
def test_default_communities(real_data, name, genres):
    data = loaded(real_data / name)
    communities = find_communities(data)
    shares, words = communities.summary["share"], set(", ".join(communities.names).split(", "))
    assert 8 <= len(shares) <= 60 and shares.max() <= 0.3 and shares.sum() >= 0.9
    assert set(genres) <= words and not words & {"to-read", "favorites", "owned", "kindle", "seen live"}
    shuffled = read(data.to_frame().sample(frac=1, random_state=0))
    assert find_communities(shuffled).table.equals(communities.table)


def test_the_papers_method_separates_design_from_politics(real_data):
    sample, seeds = seed_sample(loaded(real_data / "delicious"), ["design", "politics"])
    assert adjusted_mutual_info_score(seeds, find_communities(sample, 2, method="paper").labels) >= 0.9


def test_scores_agree_with_people_on_delicious(real_data):
    table = score_tags(loaded(real_data / "delicious")).table.merge(pd.read_csv(real_data / "ntds/human_scores.csv"))
    correlation = table.query("frequency >= 20")[["topicality", "wnc", "score"]].corr("spearman")["score"]
    assert correlation["topicality"] >= 0.73 and correlation["wnc"] >= 0.45


@pytest.mark.parametrize("name", ["lastfm", "goodbooks"])
def test_scores_agree_with_model_labelled_tags(real_data, name):
    labels = real_data / "lastfm/model_labelled_tags.csv" if name == "lastfm" else LABELS / "goodbooks.csv"
    table = score_tags(loaded(real_data / name)).table.merge(pd.read_csv(labels))
    assert roc_auc_score(table["topical"], table["topicality"]) >= 0.9
    assert roc_auc_score(table["topical"], table["wnc"]) >= 0.6
