"""What a user could assemble from scikit-learn and SciPy, each at the best of the settings that were tried."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from folkcore import Folksonomy


def _tfidf(data: Folksonomy) -> sparse.csr_matrix:
    counts = data.counts
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, np.bincount(counts.indices) >= 2])


def spectral_clustering(data: Folksonomy, k: int, *, floor: float = 0) -> np.ndarray:
    """On TF-IDF cosines. A small `floor` under them joins the graph up, which helps a lot."""
    weights = _tfidf(data)
    cosines = (weights @ weights.T).toarray() + floor
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # That the graph is not connected.
        return SpectralClustering(k, affinity="precomputed", random_state=0).fit_predict(cosines)


def svd_kmeans(data: Folksonomy, k: int) -> np.ndarray:
    vectors = normalize(TruncatedSVD(max(2 * k, 10), random_state=0).fit_transform(_tfidf(data)))
    return KMeans(k, n_init=10, random_state=0).fit_predict(vectors)


def second_order_divergence(data: Folksonomy, tags: np.ndarray) -> np.ndarray:
    """For these tags, the KL divergence of their second-order co-occurrences from the overall ones.

    This is the idea behind VOSviewer's relevance score.
    """
    common = np.flatnonzero(np.bincount(data.counts.indices) >= 5)
    present = (data.counts > 0).astype(np.float32)

    def together(rows: np.ndarray) -> np.ndarray:
        return (present[:, rows].T @ present[:, common]).toarray() * (rows[:, None] != common)

    first = together(common)
    second = normalize(together(tags), "l1") @ normalize(first, "l1")
    overall = np.maximum(first.sum(axis=0) / first.sum(), 1e-12)
    return (second * np.log(np.maximum(second, 1e-20) / overall)).sum(axis=1)
