"""What a user gets who installs the project instead of working in its checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
PACKAGES = ["folkcore", "annotations", "dashboard"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    (path,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"])
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel):
    files = {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert "folkcore/synthetic/topics.toml" in files
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == files


def test_the_wheel_s_command_finds_the_demo_outside_the_checkout(wheel, tmp_path):
    site = tmp_path / "site"
    wheel.extractall(site)
    script = """
import sys
from importlib.metadata import Distribution
from pathlib import Path

site = Path(sys.argv[1])
(command,) = Distribution.at(next(site.glob("*.dist-info"))).entry_points.select(name="folklens")
command.load()(["info", "demo", "--json"], standalone_mode=False)
assert all(site in Path(sys.modules[name].__file__).parents for name in sys.argv[2:])
"""
    done = subprocess.run(
        [sys.executable, "-c", script, site, *PACKAGES],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["resources"] == 3000
