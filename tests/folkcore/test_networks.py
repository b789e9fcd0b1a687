import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from folkcore import stored
from folkcore.communities import find_communities
from folkcore.errors import FolklensError
from folkcore.networks import network, network_bytes
from folkcore.reading import read
from folkcore.synthetic import generate

READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf}
each_format = pytest.mark.parametrize("kind", READERS)
each_network = pytest.mark.parametrize("of", ["resources", "tags"])


@pytest.fixture(scope="module")
def made():
    return generate(600, topics=4)


@pytest.fixture(scope="module")
def communities(made):
    return find_communities(made.data, k=4)


def loaded(communities, kind, **options):
    return READERS[kind](io.BytesIO(network_bytes(communities, kind=kind, **options)))


def weights(graph):
    return {frozenset(ends): weight for *ends, weight in graph.edges(data="weight")}


def test_links_are_eq_1_of_the_worked_example():
    rows = [("a", "design", 3), ("a", "css", 1), ("a", "blog", 1), ("b", "design", 1), ("b", "css", 2)]
    rows += [("c", "politics", 4), ("c", "blog", 2), ("d", "alone", 1)]
    data = read(pd.DataFrame(rows, columns=["resource", "tag", "count"]))
    graph = network(find_communities(data, k=2, method="paper"))
    assert list(graph) == ["a", "b", "c", "d"]
    assert weights(graph) == pytest.approx({frozenset("ab"): 1 / 3, frozenset("ac"): 4 / 33}, rel=1e-5)
    assert graph.nodes["d"] == {"label": "d", "frequency": 1, "community": 0}


@each_format
@each_network
def test_a_file_holds_the_whole_graph(communities, kind, of):
    graph, back = network(communities, of=of), loaded(communities, kind, of=of)
    assert type(back) is nx.Graph
    assert dict(back.nodes(data=True)) == dict(graph.nodes(data=True))
    assert weights(back) == weights(graph)
    assert len(graph) <= graph.number_of_edges() <= 5 * len(graph)
    assert nx.number_of_selfloops(graph) == 0


def test_resources_agree_with_the_table_and_link_within_topics(made, communities):
    graph, table = network(communities), communities.table
    assert list(graph) == list(table["resource"])
    assert [label for _, label in graph.nodes(data="label")] == list(table["title"])
    assert [number for _, number in graph.nodes(data="community")] == list(table["community"].fillna(0))
    assert [name for _, name in graph.nodes(data="community_name", default="")] == list(table["label"].fillna(""))
    topic = dict(zip(made.data.resources, made.communities, strict=True))
    assert np.mean([topic[a] == topic[b] for a, b in graph.edges]) > 0.85


def test_tags_agree_with_their_scores_and_neighbours(communities):
    topicality = stored.topicality(communities.data)
    graph, table = network(communities, of="tags", links=3), topicality.table.set_index("tag")
    assert set(graph) == set(table.dropna(subset="wnc").index)
    for name in ("frequency", "class", "topicality", "wnc"):
        assert graph.nodes["baking"][name] == table.loc["baking", name]
    assert graph.nodes["baking"]["community"] == communities.place(["baking"])["community"].iloc[0]
    assert graph.nodes["toread"]["community"] == 0
    for tag, similarity in topicality.neighbourhood("baking")[0].head(3).itertuples(index=False):
        assert graph.edges["baking", tag]["weight"] == pytest.approx(similarity, rel=1e-5)


def test_under_a_cap_each_community_keeps_its_share(communities):
    graph = network(communities, nodes=60)
    kept = np.bincount([number for _, number in graph.nodes(data="community")])
    assert len(graph) == 60
    assert np.abs(kept - np.bincount(communities.labels) / 10).max() <= 1


def test_under_a_cap_the_most_used_tags_stay(communities):
    graph = network(communities, of="tags", nodes=30)
    assert sorted(uses for _, uses in graph.nodes(data="frequency")) == sorted(communities.data.frequency)[-30:]


def test_a_split_community_gives_its_own_members_and_the_user_s_names(made):
    members = stored.communities(made.data, k=4).members(1)["resource"]
    stored.rename(stored.communities(made.data, k=4, within=(1,)), 1, "Mine")
    graph = network(stored.communities(made.data, k=4, within=(1,)))
    assert 0.9 * len(members) < len(graph)
    assert set(graph) <= set(members)
    assert {values["community_name"] for values in graph.nodes.values() if values["community"] == 1} == {"Mine"}


@each_format
@each_network
def test_any_text_stays_text(kind, of):
    texts = ["</node>", "a&amp;b", "]]>", "\"'", "a\r\nb\tc", "料理", "שלום", "😀", "nan", "1.10", "true", "=1+1"]
    texts += ["x\\x07", "x\x07", "y\uffff"]
    rows = [(resource, tag, f"{resource}!") for at, resource in enumerate(texts) for tag in texts if tag != texts[at]]
    data = read(pd.DataFrame(rows, columns=["resource", "tag", "title"]))
    graph = loaded(find_communities(data, k=2, method="paper"), kind, of=of)
    assert set(graph) == {*texts[:-2], "x\\x07'", "y\\uffff"}
    assert [graph.nodes[text]["label"].removesuffix("!") for text in texts[:-2]] == texts[:-2]


@each_format
@pytest.mark.parametrize(("of", "nodes"), [("resources", 1), ("tags", 0)])
def test_one_assignment_gives_a_graph_without_links(kind, of, nodes):
    graph = loaded(find_communities(read(pd.DataFrame({"resource": ["a"], "tag": ["b"]}))), kind, of=of)
    assert (len(graph), graph.number_of_edges()) == (nodes, 0)


@pytest.mark.parametrize("options", [{"of": "users"}, {"kind": "dot"}, {"nodes": 10_001}, {"links": 0}])
def test_impossible_options_are_refused(communities, options):
    with pytest.raises(FolklensError, match=f"{next(iter(options))} must be"):
        network_bytes(communities, **options)


def test_the_command_writes_what_it_says(folklens, made, tmp_path):
    made.data.to_frame().to_parquet(tmp_path / "made.parquet")
    done = folklens("network", tmp_path / "made.parquet", "--nodes", 100, "-o", tmp_path / "made.gexf")
    graph = nx.read_gexf(tmp_path / "made.gexf")
    assert len(graph) == 100
    assert f"100 of 600 resources and {graph.number_of_edges()} links" in done.stderr


def test_the_command_refuses_another_extension_before_the_work(folklens, tmp_path):
    done = folklens("network", tmp_path / "missing.csv", "-o", tmp_path / "made.csv")
    assert done.exit_code == 1
    assert ".graphml or .gexf" in done.stderr
