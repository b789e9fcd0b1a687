import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from dashboard.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a FOLKLENS_HOME of its own."""
    monkeypatch.setenv("FOLKLENS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("FOLKLENS_DATA"):
        pytest.skip("FOLKLENS_DATA does not name the folder of real data sets")
    return Path(os.environ["FOLKLENS_DATA"])


@pytest.fixture
def folklens():
    """Run a command in this process. A traceback fails the test."""
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
