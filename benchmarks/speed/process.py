"""Each measurement in a process and a home of its own.

Linux starts a child's peak memory at its parent's, so the measuring process imports no heavy library.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import click

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak: int
    """Resident memory, in bytes."""
    figures: dict[str, float] = field(default_factory=dict)


def command(*words: object) -> list[str]:
    """A command line of the installed `folklens`."""
    return [str(Path(sys.executable).with_name("folklens")), *map(str, words)]


def call(module: str, function: str, *arguments: object) -> list[str]:
    """The command line that calls a function in one of this package's modules, with text arguments."""
    return [sys.executable, "-m", "benchmarks.speed.child", module, function, *map(str, arguments)]


def environment(home: Path) -> dict[str, str]:
    return {**os.environ, "FOLKLENS_HOME": str(home)}


def run(words: list[str], home: Path) -> Measurement:
    """Time a whole process, and collect the figures that it tells."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        start = time.perf_counter()
        process = subprocess.Popen(words, cwd=ROOT, env=environment(home), stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        said = log.read()
    if process.returncode:
        raise click.ClickException(f"{' '.join(words)} ended with status {process.returncode}:\n{said[-3000:]}")
    figures = {name: float(value) for name, value in re.findall(r"(?m)^figure (\S+) (\S+)$", said)}
    return Measurement(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), figures)


def afresh(measure: Callable[[Path], Measurement], home: Path, *, like: Path | None = None) -> Measurement:
    """Measure in a new home, empty or with the files of `like`. A run that had to compile a kernel is done again."""
    for _ in range(2):
        shutil.rmtree(home, ignore_errors=True)
        if like is not None:
            shutil.copytree(like, home, copy_function=os.link)  # Stored files are replaced, never changed in place.
        compiled = _compiled()
        measurement = measure(home)
        if _compiled() == compiled:
            break
    return measurement


def _compiled() -> dict[Path, int]:
    cache = Path(os.environ.get("NUMBA_CACHE_DIR") or ROOT / "folkcore")
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}
