import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("encoding", "shown"), [("ascii", rb"caf\xe9\u6599"), ("cp1252", b"caf\xe9\\u6599")])
def test_what_the_output_s_encoding_lacks_is_spelled_out(tmp_path, encoding, shown):
    (path := tmp_path / "tags.csv").write_text("resource,tag\na,café料\n", encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", "from dashboard.cli import main; main()", "search", path, "caf"],
        env={**os.environ, "PYTHONIOENCODING": encoding},
        capture_output=True,
    )
    assert done.returncode == 0 and shown in done.stdout, done.stderr
