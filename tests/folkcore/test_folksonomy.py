from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkcore import build, folksonomy
from folkcore.errors import FolklensError
from folkcore.reading import read

NAMES = st.sampled_from(["a", "b", "ab", "é", "a long name 1", "a long name 2"])
ROWS = st.lists(st.tuples(NAMES, NAMES, NAMES, st.none() | st.integers(10**9, 10**9 + 10**6)), min_size=1, max_size=60)


def frame(rows):
    return pd.DataFrame(rows, columns=["resource", "user", "tag", "time"], dtype=object)


@given(ROWS, st.integers(1, 20))
def test_building_equals_its_literal_twin(rows, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "_BLOCK", block)
        patch.setattr(folksonomy, "_BLOCK", block)
        data, anonymous = read(frame(rows)), read(frame(rows), user_column="none")
        counts = data.counts
    triples = sorted({row[:3] for row in rows})
    assert list(data.to_frame()[["resource", "user", "tag"]].itertuples(index=False, name=None)) == triples
    earliest = [min((row[3] for row in rows if row[:3] == triple and row[3]), default=None) for triple in triples]
    assert earliest == (
        [None] * len(triples)
        if data.time is None
        else np.where(np.isnat(data.time), None, data.time.view(np.int64)).tolist()
    )
    for matrix, given_rows in ((counts, triples), (anonymous.counts, rows)):
        tally = Counter((row[0], row[2]) for row in given_rows)
        assert matrix.toarray().tolist() == [[tally[resource, tag] for tag in data.tags] for resource in data.resources]
    assert data.info()["posts"] == len({triple[:2] for triple in triples})
    assert data.daily[:, 1].sum() == sum(time is not None for time in earliest)


@given(ROWS, st.randoms(use_true_random=False))
def test_keeping_equals_reading_what_is_kept(rows, chance):
    data = read(frame(rows))
    kept = np.array([True] + [chance.random() < 0.5 for _ in data.tag[1:]])
    assert data.keep(kept).fingerprint == read(data.to_frame()[kept]).fingerprint
    assert (data.keep(kept).fingerprint == data.fingerprint) == kept.all()


def test_names_are_found_by_their_normal_form():
    data = read(frame([("a", "u", "Café", None)]))
    assert (data.tag_code(" CAFE\u0301"), data.resource_code("a")) == (0, 0)
    with pytest.raises(FolklensError, match="no resource 'A'"):
        data.resource_code("A")
