import pytest

from folkcore.errors import FolklensError
from folkcore.reading import read


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def write(contents, name="tags.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write


@pytest.fixture
def rows(write):
    """Read contents, and give the assignments as tuples of the named columns."""

    def rows(contents, columns="resource tag", name="tags.csv", **options):
        source = write(contents, name) if isinstance(contents, str | bytes) else contents
        return list(read(source, **options).to_frame()[columns.split()].itertuples(index=False, name=None))

    return rows


@pytest.fixture
def refusal(write, tmp_path):
    """The message with which contents are refused. It names the file, but not its folder."""

    def refusal(contents, name="tags.csv", **options):
        with pytest.raises(FolklensError) as caught:
            read(write(contents, name), **options)
        assert name in str(caught.value) and str(tmp_path) not in str(caught.value)
        return str(caught.value)

    return refusal
