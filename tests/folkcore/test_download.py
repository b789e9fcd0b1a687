import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from folkcore import datasets
from folkcore.errors import FolklensError

FILES = {
    "tags.csv": b"tag_id,tag_name\n0,fantasy\n",
    "books.csv": b"book_id,goodreads_book_id,title\n1,9,A Book\n",
    "book_tags.csv": b"goodreads_book_id,tag_id,count\n9,0,12\n",
}
CHECKSUMS = {name: hashlib.sha256(contents).hexdigest() for name, contents in FILES.items()}


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A folder that is served on loopback, and that downloads go to by default."""
    (folder := tmp_path / "mirror").mkdir()
    for name, contents in FILES.items():
        (folder / name).write_bytes(contents)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("FOLKLENS_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


def test_a_download_is_stored_with_its_credit(mirror):
    data = datasets.load(datasets.download_goodbooks(checksums=CHECKSUMS))
    assert (data.titles[0], data.tags[0], data.count[0]) == ("A Book", "fantasy", 12)
    assert "CC BY-SA 4.0" in datasets.entry("goodbooks").source


def test_a_changed_or_missing_file_stores_nothing(mirror, folklens):
    assert "checksum differs" in folklens("download", "goodbooks").stderr
    (mirror / "books.csv").unlink()
    with pytest.raises(FolklensError, match="Could not download"):
        datasets.download_goodbooks(checksums=CHECKSUMS)
    assert datasets.names() == ["demo"]


def test_the_pinned_checksums_are_those_of_the_published_files(mirror, real_data, folklens):
    for name in FILES:
        (mirror / name).write_bytes((real_data / "goodbooks" / name).read_bytes())
    result = folklens("download", "goodbooks")
    assert "10,000 resources" in result.stdout and "Zając" in result.stderr
