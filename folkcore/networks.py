"""The network of resources or of tags, as a networkx graph or as a file for Gephi."""

import io
import re
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from folkcore import stored
from folkcore.communities import Communities
from folkcore.communities.centroids import weighted_clouds
from folkcore.communities.clouds import CloudIndex, tag_shares
from folkcore.errors import FolklensError
from folkcore.home import replacing
from folkcore.selection import largest_in_rows
from folkcore.settings import check_whole

MOST_NODES, MOST_LINKS = 10_000, 50
FORMATS = {"graphml": nx.write_graphml, "gexf": nx.write_gexf}

_ROWS_AT_ONCE = 512
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def network(communities: Communities, *, of: str = "resources", nodes: int = MOST_NODES, links: int = 5) -> nx.Graph:
    """An undirected graph of at most `nodes` resources or tags, in which each keeps its `links` strongest links.

    Resources are linked by Eq. 1, on the clouds that the communities' method uses: by default, those that discount
    non-topical tags. Tags are linked by their cosine in the word space of `stored.topicality`. Of too many
    resources, each community gives its share, the most tagged first; of too many tags, the most used are taken.

    Every node has a `label`, `frequency`, `community` (0 for none) and `community_name`. Resources add `strength`
    and `url`; tags add `class`, `topicality` and `wnc`. A value that is unknown is left out.
    """
    if of not in ("resources", "tags"):
        raise FolklensError(f"of must be 'resources' or 'tags', not {of!r}.")
    check_whole("nodes", nodes, 1, MOST_NODES)
    check_whole("links", links, 1, MOST_LINKS)
    table, neighbours, weights = (_resources if of == "resources" else _tags)(communities, nodes, links)
    table["community_name"] = np.array(["", *communities.names], dtype=object)[table["community"]]

    graph = nx.Graph(name=of)
    for name, values in zip(table.index, table.to_dict("records"), strict=True):
        graph.add_node(name, **{key: value for key, value in values.items() if pd.notna(value) and value != ""})
    chooser, place = np.nonzero(weights > 0)
    strengths = [float(f"{weight:.6g}") for weight in weights[chooser, place]]
    ends = table.index[chooser], table.index[neighbours[chooser, place]]
    graph.add_weighted_edges_from(zip(*ends, strengths, strict=True))
    return graph


def _resources(communities: Communities, nodes: int, links: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    data, labels = communities.data, communities.labels
    frequency = data.counts.sum(axis=1).astype(np.int64)
    codes = np.flatnonzero(labels) if communities.within else np.arange(len(labels))
    groups = pd.Series(frequency[codes]).groupby(labels[codes])
    turn = (groups.rank(method="first", ascending=False) - 1) / groups.transform("size")
    codes = np.sort(codes[np.argsort(turn.to_numpy(), kind="stable")[:nodes]])
    titles = data.titles[codes]
    table = pd.DataFrame(
        {
            "label": titles.where(titles != "", data.resources[codes]),
            "frequency": frequency[codes],
            "community": labels[codes],
            "strength": communities.rows(codes)["strength"].to_numpy(),
            "url": data.urls[codes],
        }
    ).set_index(data.resources[codes])
    if len(codes) < 2:
        return table, np.zeros((0, 0), np.int32), np.zeros((0, 0))
    counts, paper = data.counts[codes], communities.settings["method"] == "paper"
    clouds = tag_shares(counts) if paper else weighted_clouds(counts, communities.profiles.tag_weights)
    return table, *_strongest(clouds, min(links, len(codes) - 1))


def _strongest(clouds: sparse.csr_array, links: int) -> tuple[np.ndarray, np.ndarray]:
    index, found = CloudIndex(clouds), []
    for start in range(0, clouds.shape[0], _ROWS_AT_ONCE):
        weights = index.overlap(clouds[start : start + _ROWS_AT_ONCE])
        np.fill_diagonal(weights[:, start:], 0)
        found.append(largest_in_rows(weights, links))
    neighbours, strengths = zip(*found, strict=True)
    return np.vstack(neighbours), np.vstack(strengths)


def _tags(communities: Communities, nodes: int, links: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    topicality = stored.topicality(communities.data, method=communities.settings["method"])
    space = topicality.graph
    uses = communities.tag_counts.sum(axis=0) if communities.within else communities.data.frequency
    rows = np.argsort(-uses[space.tags], kind="stable")[: min(nodes, np.count_nonzero(uses[space.tags]))]
    codes = space.tags[rows]
    table = topicality.table.iloc[codes][["tag", "frequency", "class", "topicality", "wnc"]]
    # A first row of zeros is community 0, for tags that are used in none. Non-topical tags belong to none either.
    spread = np.vstack([np.zeros(len(codes)), communities.tag_counts[:, codes].toarray()])
    table["community"] = np.where(table["class"] == "non-topical", 0, spread.argmax(axis=0))
    table = table.set_index("tag", drop=False).rename(columns={"tag": "label"})

    node = np.full(len(space.tags), -1)
    node[rows] = np.arange(len(rows))
    neighbours = node[space.neighbours[rows]]
    weights = np.where(neighbours >= 0, space.weights[rows], 0)
    strongest = np.argsort(-weights, axis=1, kind="stable")[:, :links]
    return table, np.take_along_axis(neighbours, strongest, 1), np.take_along_axis(weights, strongest, 1)


def network_format(path: str | Path) -> str:
    """The format that the extension of `path` asks for."""
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in FORMATS:
        raise FolklensError(f"Cannot tell the format of {path}: end its name in .graphml or .gexf.")
    return kind


def network_bytes(communities: Communities, *, kind: str = "graphml", **options: Any) -> bytes:
    """`network(communities, **options)` as the contents of a GraphML or GEXF file."""
    if kind not in FORMATS:
        raise FolklensError(f"kind must be 'graphml' or 'gexf', not {kind!r}.")
    return _contents(network(communities, **options), kind)


def write_network(graph: nx.Graph, path: str | Path) -> None:
    """Write a graph from `network` in the format that the extension of `path` names."""
    contents = _contents(graph, network_format(path))
    with replacing(Path(path)) as scratch:
        scratch.write_bytes(contents)


def _contents(graph: nx.Graph, kind: str) -> bytes:
    """XML has no way to hold most control characters, so they are spelled out, as `\\x07`. Nodes stay distinct."""
    renamed: dict[str, str] = {}
    for name in filter(_NOT_IN_XML.search, graph):
        spelled = _spelled(name)
        while spelled in graph or spelled in renamed.values():
            spelled += "'"
        renamed[name] = spelled
    graph = nx.relabel_nodes(graph, renamed)
    for values in graph.nodes.values():
        values.update({key: _spelled(value) for key, value in values.items() if isinstance(value, str)})
    buffer = io.BytesIO()
    FORMATS[kind](graph, buffer, **({"named_key_ids": True} if kind == "graphml" else {}))
    return buffer.getvalue()


def _spelled(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)
