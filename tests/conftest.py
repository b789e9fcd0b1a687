import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from dashboard.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """A file runs on one worker, so a run of a single file or test is quicker with none."""
    workers = yield
    return 0 if len(config.args) == 1 and ".py" in config.args[0] else workers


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
