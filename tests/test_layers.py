"""What each package may import."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["folkcore", "annotations", "dashboard"]


def imports(package):
    """(file, top-level module) for each import in the package, also those inside functions."""
    found = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names = [node.module]
            found |= {(path.relative_to(ROOT).as_posix(), name.partition(".")[0]) for name in names}
    assert found
    return found


def canonical(requirement):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


@pytest.mark.parametrize("package", LAYERS)
def test_imports_point_down(package):
    above = {*LAYERS[LAYERS.index(package) + 1 :], "benchmarks", "docs", "tests"}
    assert {(path, module) for path, module in imports(package) if module in above} == set()


@pytest.mark.parametrize("package", LAYERS[:-1])
def test_only_the_dashboard_imports_streamlit(package):
    assert {path for path, module in imports(package) if module == "streamlit"} == set()


@pytest.mark.parametrize("package", LAYERS)
def test_each_imported_library_is_a_stated_dependency(package):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    stated = set(map(canonical, project["dependencies"]))
    providers = packages_distributions()
    unstated = {
        module
        for _, module in imports(package)
        if module not in {*LAYERS, *sys.stdlib_module_names}
        and stated.isdisjoint(map(canonical, providers.get(module, [])))
    }
    assert unstated == set()


def test_help_imports_no_library_but_click():
    script = """
import sys
before = set(sys.modules)
from dashboard.cli import main

def ask(command, words):
    main([*words, "--help"], standalone_mode=False)
    for name, each in getattr(command, "commands", {}).items():
        ask(each, [*words, name])

ask(main, [])
print(*{name.partition(".")[0] for name in set(sys.modules) - before}, file=sys.stderr)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert "generate" in done.stdout
    assert set(done.stderr.split()) - sys.stdlib_module_names == {"click", *LAYERS}
