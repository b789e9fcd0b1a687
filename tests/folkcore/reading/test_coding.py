import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from folkcore.reading import coding, read
from folkcore.reading.interning import Interner
from folkcore.synthetic import demo


@given(
    st.lists(st.lists(st.text("a\0é", max_size=3) | st.text("ab", min_size=7, max_size=18), max_size=40), min_size=1)
)
def test_the_kernel_codes_texts_as_a_dictionary_does(batches):
    interner, twin = Interner(), {}
    for batch in batches:
        codes = np.empty(len(batch), np.int32)
        interner.code(pa.array(["cut off", *batch], pa.large_string())[1:], codes)
        assert codes.tolist() == [twin.setdefault(text, len(twin)) for text in batch]
    assert [text for part in interner.names for text in part.to_pylist()] == list(twin)


def test_a_large_file_reads_as_a_small_one_does(tmp_path, monkeypatch):
    demo().to_frame().sample(frac=1, random_state=0).to_csv(tmp_path / "demo.csv", index=False)
    monkeypatch.setattr(coding, "SMALL", 1000)
    assert read(tmp_path / "demo.csv").to_frame().equals(demo().to_frame())
