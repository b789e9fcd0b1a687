import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkcore import FolklensError, overlap, read, seed_sample, similar
from folkcore.communities.clouds import links, tag_shares
from folkcore.synthetic import demo

CLOUDS = {"a": {"design": 3, "css": 1, "blog": 1}, "b": {"design": 1, "css": 2}, "c": {"politics": 4, "blog": 2}}
clouds = st.dictionaries(
    st.integers(0, 40).map("r{:02}".format),
    st.dictionaries(st.integers(0, 30).map("t{}".format), st.integers(1, 1000), min_size=1, max_size=6),
    min_size=1,
)


def folksonomy(clouds):
    rows = [(resource, tag, count) for resource, cloud in clouds.items() for tag, count in cloud.items()]
    return read(pd.DataFrame(rows, columns=["resource", "tag", "count"]))


def literal(clouds, a, b):
    """Eq. 1, term by term as the paper has it."""
    one, other = clouds[a], clouds[b]
    total = {tag: sum(cloud.get(tag, 0) for cloud in clouds.values()) for tag in one | other}
    both = one.keys() & other.keys()
    return sum(min(one[t], other[t]) / total[t] for t in both) / (
        sum(max(one[t], other[t]) / total[t] for t in both)
        + sum(one[t] / total[t] for t in one.keys() - both)
        + sum(other[t] / total[t] for t in other.keys() - both)
    )


def test_worked_example():
    assert overlap(folksonomy(CLOUDS)) == pytest.approx(np.array([[1, 1 / 3, 4 / 33], [1 / 3, 1, 0], [4 / 33, 0, 1]]))


@given(clouds)
def test_kernel_equals_its_literal_twin(clouds):
    data = folksonomy(clouds)
    expected = np.array([[literal(clouds, a, b) for b in data.resources] for a in data.resources])
    assert overlap(data) == pytest.approx(expected, abs=1e-12)
    np.fill_diagonal(expected, 0)
    assert links(tag_shares(data.counts).astype(np.float32), 0.1) == pytest.approx(expected**0.1, abs=1e-5)


@given(clouds, st.integers(1, 5))
def test_similar_gives_the_best_by_eq_1(clouds, top):
    first = min(clouds)
    expected = sorted((literal(clouds, first, other) for other in clouds if other != first), reverse=True)
    found = similar(folksonomy(clouds), first, top=top)
    assert list(found["similarity"]) == pytest.approx([value for value in expected if value > 0][:top])
    assert list(found["similarity"]) == pytest.approx([literal(clouds, first, other) for other in found["resource"]])


def test_similar_names_the_shared_tags_that_count_most():
    assert list(similar(folksonomy(CLOUDS), "a")["shared_tags"]) == ["css, design", "blog"]


def test_chosen_resources_are_the_ones_under_study():
    pair = {name: CLOUDS[name] for name in "ac"}
    assert overlap(folksonomy(CLOUDS), np.array([0, 2]))[0, 1] == pytest.approx(literal(pair, "a", "c"))


def test_a_matrix_past_the_limit_is_refused():
    with pytest.raises(FolklensError, match="at most 15,000"):
        overlap(folksonomy(CLOUDS), np.zeros(15_001, int))


def test_a_seed_sample_takes_resources_with_one_seed_and_can_hide_it():
    sample, seeds = seed_sample(demo(), ["jazz", "css"], size=20)
    carried = (sample.counts[:, [sample.tag_code("jazz"), sample.tag_code("css")]] > 0).toarray()
    assert (carried == np.column_stack([seeds == "jazz", seeds == "css"])).all()
    assert carried.sum(axis=0).tolist() == [20, 20]
    assert not {"jazz", "css"} & set(seed_sample(demo(), ["jazz", "css"], size=20, keep_seeds=False)[0].tags)
