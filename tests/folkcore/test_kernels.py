"""Each fast kernel against a slow, literal twin."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from folkcore.communities.centroids import rank_groups, unit_clouds
from folkcore.communities.merging import Likeness
from folkcore.communities.paper import lowest_eigenpairs
from folkcore.linear import leading_eigenpairs, root_shares, times, unit_rows
from folkcore.selection import largest_in_rows
from folkcore.topicality import contexts
from folkcore.topicality.curvature import curvature
from folkcore.topicality.wordspace import nearest_neighbours

randoms = st.integers(0, 10**6).map(np.random.default_rng)


def some_counts(random, rows, columns):
    return sparse.csr_array(
        (random.integers(1, 5, (rows, columns)) * (random.random((rows, columns)) < 0.4)), dtype="f4"
    )


def test_curvature_of_the_worked_example():
    # t, a, b, c, and two far tags that fill up the lists of a and c.
    neighbours = np.array([[1, 2, 3], [0, 2, 4], [0, 1, 3], [0, 2, 5], [0, 1, 5], [0, 3, 4]], np.int32)
    weights = np.array([[0.9, 0.8, 0.5], [0.9, 0.7, 0], [0.8, 0.7, 0.6], [0.5, 0.6, 0], [0, 0, 0], [0, 0, 0]], "f4")
    nc, wnc = curvature(neighbours, weights)
    assert (nc[0], wnc[0]) == pytest.approx((2 / 3, 0.4))


@given(randoms, st.integers(8, 30), st.integers(2, 6), st.integers(0, 5))
def test_curvature_equals_its_literal_twin(random, core, count, rare):
    vectors = unit_rows(random.standard_normal((core + rare, 4), dtype=np.float32))
    cosine = vectors @ vectors.T
    chosen = [sorted(set(range(core)) - {t}, key=lambda o: -cosine[t, o])[:count] for t in range(len(vectors))]
    nc, wnc = curvature(*nearest_neighbours(vectors, core, count))
    for t, near in enumerate(chosen):
        linked = [(a, b) for a, b in combinations(near, 2) if a in chosen[b] or b in chosen[a]]
        pairs = count * (count - 1) / 2
        assert nc[t] == pytest.approx(len(linked) / pairs)
        weighed = sum(max(0, min(cosine[t, a], cosine[t, b], cosine[a, b])) for a, b in linked)
        assert wnc[t] == pytest.approx(weighed / pairs, abs=1e-5)


@given(randoms, st.integers(1, 12))
def test_largest_in_rows_takes_the_first_of_equals(random, count):
    values = random.integers(0, 4, (5, 12)).astype(np.float32)
    assert (largest_in_rows(values, count)[0] == np.sort(np.argsort(-values, kind="stable")[:, :count])).all()


@given(randoms, st.integers(1, 1200), st.integers(1, 20))
def test_times_is_a_matrix_product(random, rows, width):
    left, right = some_counts(random, rows, 15), random.random((15, width), dtype=np.float32)
    assert np.allclose(times(left, right), left.toarray() @ right, atol=1e-4)
    assert np.allclose(times(left.toarray(), right), left.toarray() @ right, atol=1e-4)


@given(randoms, st.integers(1, 5))
def test_leading_eigenpairs_of_a_matrix_of_low_rank(random, rank):
    basis = np.linalg.qr(random.standard_normal((60, rank)))[0]
    matrix = ((basis * np.arange(rank, 0, -1)) @ basis.T).astype(np.float32)
    values, vectors = leading_eigenpairs(lambda block: matrix @ block, 60, rank, passes=3)
    assert values == pytest.approx(np.arange(rank, 0, -1), abs=1e-2)
    assert np.abs(vectors.T @ basis) == pytest.approx(np.eye(rank), abs=1e-2)


@pytest.mark.parametrize("size", [40, 2100])
def test_both_solvers_give_the_lowest_eigenpairs_of_eq_3(size):
    random = np.random.default_rng(0)
    group = np.arange(size) % 3
    links = np.triu(random.random((size, size)) * np.where(group[:, None] == group, 1, 0.05), 1)
    links = (links + links.T).astype(np.float32)
    laplacian = np.diag(links.sum(axis=1, dtype=float)) - links
    values, vectors = lowest_eigenpairs(links, 5)
    assert values == pytest.approx(np.linalg.eigvalsh(laplacian)[:5], rel=1e-3, abs=1e-6)
    assert np.abs(laplacian @ vectors - vectors * values).max() < 1e-2


@given(randoms)
def test_groups_are_ranked_with_the_resource_left_out(random):
    units, labels = unit_clouds(some_counts(random, 14, 10)), random.integers(0, 3, 14)
    dense, (nearest, strength, _) = units.toarray(), rank_groups(units, labels, 3)
    for row, cloud in enumerate(dense):
        means = unit_rows(
            np.array([dense[(labels == group) & (np.arange(14) != row)].sum(axis=0) for group in range(3)])
        )
        assert strength[row] == pytest.approx(means[labels[row]] @ cloud, abs=1e-3)
        assert (means[nearest[row]] @ cloud if nearest[row] >= 0 else 0) == pytest.approx(max(means @ cloud), abs=1e-3)


@given(randoms)
def test_likeness_sums_over_pairs_of_different_resources(random):
    units, labels = unit_clouds(some_counts(random, 12, 10)), random.integers(0, 3, 12)
    cosine, member = (units @ units.T).toarray() * (1 - np.eye(12)), np.eye(3)[labels]
    assert Likeness.of(units, labels, 3).total == pytest.approx(member.T @ cosine @ member, abs=1e-4)


@given(randoms)
def test_contexts_equal_their_literal_twin(random):
    shares = root_shares(some_counts(random, 25, 9))
    roots, axes, found = shares.toarray(), contexts._telling_axes(shares), contexts.measure_contexts(shares)
    for tag in range(9):
        others = roots * (np.arange(9) != tag)
        rows = np.flatnonzero(roots[:, tag] * others.sum(axis=1))
        if len(rows) < 2:
            assert np.isnan(found.specificity[tag])
            continue
        weight, place = roots[:, tag] * others.sum(axis=1), unit_mass(others) @ axes
        pairs = list(combinations(rows, 2))
        mean = np.average([place[a] @ place[b] for a, b in pairs], weights=[weight[a] * weight[b] for a, b in pairs])
        assert found.specificity[tag] == pytest.approx(max(mean, 0), abs=1e-3)
        share = roots[rows, tag] ** 2
        assert found.prominence[tag] == pytest.approx(np.average(share, weights=share), abs=1e-5)


def unit_mass(rows):
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-30)
