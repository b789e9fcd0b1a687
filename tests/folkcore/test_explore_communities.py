import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

from folkcore import explore
from folkcore.communities import find_communities, overlap
from folkcore.errors import FolklensError
from folkcore.reading import read
from folkcore.synthetic import demo


@pytest.fixture(scope="module")
def communities():
    return find_communities(demo())


@pytest.fixture(scope="module")
def rows(communities):
    return demo().to_frame().assign(community=communities.labels[demo().resource])


def home_of(communities, tag):
    return int(communities.place([tag])["community"].iloc[0])


def test_two_communities_are_told_apart_by_their_topics(communities, rows):
    music, cooking = home_of(communities, "jazz"), home_of(communities, "sourdough")
    table = explore.compare_communities(communities, music, cooking).set_index("tag")
    assert table.loc["jazz", "marks"] == music and table.loc["baking", "marks"] == cooking
    assert "toread" not in table.index
    assert table.loc["jazz", "first"] == pytest.approx((rows[rows["community"] == music]["tag"] == "jazz").mean())
    with pytest.raises(FolklensError, match="no community 99"):
        explore.compare_communities(communities, 1, 99)


def test_two_runs_account_for_every_resource(communities):
    assert explore.compare_runs(communities, communities).ami == pytest.approx(1)
    coarse = find_communities(demo(), k=3)
    moves, ami = explore.compare_runs(communities, coarse)
    expected = pd.DataFrame({"a": communities.labels, "b": coarse.labels}).value_counts()
    assert moves.set_index(["community", "other_community"])["resources"].to_dict() == expected.to_dict()
    assert 0.2 < ami < 0.9


def test_an_audience_counts_posts(communities, rows):
    posts = rows.drop_duplicates(["user", "resource"])
    expected = posts[posts["community"] == 2].groupby("user").size()
    people = explore.audience(communities, 2)
    by_user = people.set_index("user").sort_index()
    assert by_user["posts"].to_dict() == expected.to_dict()
    assert np.allclose(by_user["focus"], expected / posts.groupby("user").size()[expected.index])
    core = explore.core_audience(people)
    assert people["share"][: core - 1].sum() < 0.5 <= people["share"][:core].sum() + 1e-12


def test_shares_over_time_equal_a_plain_count(communities, rows):
    shares = explore.community_shares(communities).dropna()
    period = shares["period"].unique()[3:5]
    during = rows[(rows["time"] >= period[0]) & (rows["time"] < period[1])]
    shown = shares[shares["period"] == period[0]].set_index("community")
    assert shown.loc[1, "assignments"] == (during["community"] == 1).sum()
    assert shown.loc[1, "share"] == pytest.approx((during["community"] == 1).mean())
    use = explore.tag_use(demo(), "jazz").set_index("period")
    assert use.loc[period[0], "assignments"] == (during["tag"] == "jazz").sum()


def test_the_planted_trends_are_found():
    trends = explore.trending_tags(demo()).set_index("tag")["trend"]
    assert trends["html5"] == "rising" and trends["web2.0"] == "fading"


def test_one_users_burst_and_a_stray_date_make_no_trend():
    days = pd.date_range("2020-01-01", periods=600)
    steady = [
        (f"u{n % 60}", f"r{n}", tag, day) for n, day in enumerate(days) for tag in ("a", "b", "new" if n > 400 else "c")
    ]
    burst = [("u0", f"r{n}", "mine", days[-1]) for n in range(300)]
    stray = [("u1", "r0", "old", pd.Timestamp("1971-01-01"))]
    data = read(pd.DataFrame(steady + burst + stray, columns=["user", "resource", "tag", "time"]))
    assert explore.periods(data).unit == "month" and explore.periods(data).starts[0] == days[0]
    assert explore.trending_tags(data).query("trend == 'rising'")["tag"].tolist() == ["new"]


def test_data_without_dates_says_so():
    data = read(pd.DataFrame({"resource": ["a", "b"], "tag": ["x", "x"]}))
    assert explore.periods(data) is None
    with pytest.raises(FolklensError, match="no dates"):
        explore.trending_tags(data)


def test_on_the_map_linked_communities_lie_closer_than_others(communities):
    nodes, links = explore.community_map(communities)
    distance = pdist(nodes[["x", "y"]])
    assert set(links["a"]) | set(links["b"]) == set(nodes["community"])
    assert squareform(distance)[links["a"] - 1, links["b"] - 1].mean() < 0.75 * distance.mean()


def test_the_ordered_matrix_is_eq_2_in_blocks(communities):
    rows, matrix = explore.strength_matrix(communities)
    assert np.allclose(matrix, overlap(demo(), [demo().resource_code(name) for name in rows["resource"]]) ** 0.1)
    assert rows.sort_values("position")["community"].is_monotonic_increasing
    links = explore.link_strengths(communities).groupby("pairs")["links"].sum()
    assert links["all pairs"] == np.count_nonzero(np.triu(matrix, 1))
    assert links["all pairs"] == links["within a community"] + links["between communities"]


def test_the_experiment_recovers_its_seed_tags():
    result = explore.experiment(demo(), ["jazz", "baking"], size=40, k=2)
    assert result.ami > 0.7
    assert explore.seed_recovery(result)["resources"].sum() == len(result.seeds) == 80
    points = explore.eigenvectors(result.communities, seeds=result.seeds)
    assert points.groupby("seed_tag")["x"].median().prod() < 0
