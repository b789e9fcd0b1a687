"""What a user could assemble from pandas and scikit-learn. These functions run in a child process.

Each has the settings that a practised user would choose: the default CSV engine, which is threaded and
quicker than pyarrow's; single precision; and all cores wherever the library can use them.
Each imports only what it uses.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.speed.child import timed


def _table(path: str, **options: object) -> pd.DataFrame:
    return pd.read_csv(path, keep_default_na=False, **options)


def _matrix(
    resource: pd.Series, tag: pd.Series, count: pd.Series | None = None
) -> tuple[sparse.csr_array, pd.Index, pd.Index]:
    (rows, resources), (columns, tags) = pd.factorize(resource), pd.factorize(tag)
    values = np.ones(len(rows), np.float32) if count is None else count.to_numpy(np.float32)
    return sparse.csr_array((values, (rows.astype(np.int32), columns.astype(np.int32)))), resources, tags


def goodbooks(folder: str, output: str) -> None:
    """Eq. 1 through Manhattan distances, Eq. 2, and spectral clustering into 20."""
    from sklearn.cluster import SpectralClustering
    from sklearn.metrics.pairwise import manhattan_distances
    from sklearn.preprocessing import normalize

    rows = _table(f"{folder}/book_tags.csv").query("count > 0")
    counts, resources, _ = _matrix(rows["goodreads_book_id"], rows["tag_id"], rows["count"])
    with timed():
        shares = normalize(counts, norm="l1", axis=0).tocsr()
        apart = manhattan_distances(shares).astype(np.float32)  # OpenMP: all cores.
        together = np.add.outer(*[shares.sum(axis=1)] * 2)
        weights = np.maximum((together - apart) / (together + apart), 0) ** np.float32(0.1)
        del apart, together
        clustering = SpectralClustering(20, affinity="precomputed", eigen_solver="lobpcg", random_state=0)
        labels = clustering.fit_predict(weights)
    pd.DataFrame({"resource": resources, "community": labels}).to_csv(output, index=False)


def delicious(path: str, output: str) -> None:
    """WNC with 300 dimensions and 200 neighbours, for the tags used five times or more."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.neighbors import kneighbors_graph
    from sklearn.preprocessing import normalize

    rows = _table(path, sep="\t", dtype=str)
    posts, _, tags = _matrix(rows.iloc[:, 0], rows.iloc[:, 1])
    with timed():
        common = np.flatnonzero(posts.sum(axis=0) >= 5)
        posts = posts[:, common]
        together = (posts.T @ posts).tocsr()
        together.setdiag(0)
        vectors = normalize(TruncatedSVD(300, random_state=0).fit_transform(together))
        # On unit vectors Euclidean distance gives the cosine, and scikit-learn has a threaded search for it.
        chosen = kneighbors_graph(vectors, 200, mode="distance", n_jobs=-1)
        chosen.data = np.maximum(1 - chosen.data**2 / 2, 0).astype(np.float32)
        neighbours = chosen.indices.reshape(-1, 200).copy()
        weights = chosen.maximum(chosen.T).toarray()
        wnc = np.empty(len(common))
        for tag, near in enumerate(neighbours):
            own = weights[tag, near]
            wnc[tag] = np.minimum(weights[np.ix_(near, near)], np.minimum.outer(own, own)).sum() / (200 * 199)
    pd.DataFrame({"tag": tags[common], "wnc": wnc}).to_csv(output, index=False)


def crawl(path: str, topics: str, output: str) -> None:
    """TF-IDF of the tags on five resources or more, 100 dimensions, and mini-batch k-means."""
    from sklearn.cluster import MiniBatchKMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize

    with timed():
        rows = _table(path, usecols=["resource", "tag"])
        counts, resources, _ = _matrix(rows["resource"], rows["tag"])
        del rows
        weights = TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, np.bincount(counts.indices) >= 5])
        vectors = normalize(TruncatedSVD(100, random_state=0).fit_transform(weights), copy=False)
        labels = MiniBatchKMeans(int(topics), batch_size=4096, n_init=3, random_state=0).fit_predict(vectors)
    pd.DataFrame({"resource": resources, "community": labels}).to_csv(output, index=False)


def reading(path: str) -> None:
    """Every column, names as codes, and the matrix of counts."""
    with timed():
        rows = _table(path)
        pd.factorize(rows["user"])
        _matrix(rows["resource"], rows["tag"])
