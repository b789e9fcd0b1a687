"""Folklens beside the peers, on the same input in the same run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.speed.features import Inputs
from benchmarks.speed.markdown import cost
from benchmarks.speed.process import Measurement, afresh, call, command, run

HEADS = ("Job", "Timed", "Peer", "Folklens", "Ratio", "Target", "Result")
NOTE = "Time and peak memory. `in process` starts after the imports and, unless the job is to read, with the data read."
Rows = list[list[str]]


@dataclass(frozen=True)
class Arena:
    """Runs each side in an empty home, and holds the tables that they write."""

    scratch: Path

    @property
    def ours(self) -> Path:
        return self.scratch / "ours.csv"

    @property
    def theirs(self) -> Path:
        return self.scratch / "theirs.csv"

    def measure(self, words: list[str]) -> Measurement:
        return afresh(partial(run, words), self.scratch / "home")

    def score(self, function: str, *files: Path) -> float:
        return self.measure(call("scores", function, *files)).figures["score"]


def _row(
    job: str, peer: Measurement, ours: Measurement, target: int | None, result: str = "", *, inside: bool
) -> list[str]:
    slow, quick = (each.figures["inside"] if inside else each.seconds for each in (peer, ours))
    costs = cost(slow, peer.peak), cost(quick, ours.peak)
    return [
        job,
        "in process" if inside else "whole command",
        *costs,
        f"{slow / quick:.1f}×",
        f"{target}×" if target else "",
        result,
    ]


def goodbooks(arena: Arena, real: Path) -> Rows:
    job, folder = "goodbooks, 20 communities", real / "goodbooks"
    inside = arena.measure(call("library", "goodbooks", folder))
    whole = arena.measure(command("communities", folder, "-k", 20, "-o", arena.ours))
    peer = arena.measure(call("peers", "goodbooks", folder, arena.theirs))
    shares = arena.score("largest", arena.ours), arena.score("largest", arena.theirs)
    result = "largest community {:.0%}; the peer's {:.0%}".format(*shares)
    return [_row(job, peer, inside, 20, inside=True), _row(job, peer, whole, 10, result, inside=False)]


def delicious(arena: Arena, real: Path) -> Rows:
    job, path = "Delicious, WNC with the paper's settings", real / "delicious/bookmark_tags.tsv"
    alone, both = (arena.measure(call("library", "delicious", path, wanted)) for wanted in ("wnc", "both"))
    whole = arena.measure(command("topicality", path, "--method", "paper", "-o", arena.ours))
    peer = arena.measure(call("peers", "delicious", path, arena.theirs))
    result = f"Spearman with the peer's WNC {arena.score('likeness', arena.ours, arena.theirs):.3f}"
    return [
        _row(job, peer, alone, 8, "`tag_curvature`", inside=True),
        _row(f"{job}; Folklens also scores `topicality`", peer, both, None, "`score_tags`", inside=True),
        _row(f"{job}; Folklens also scores `topicality`", peer, whole, 3, result, inside=False),
    ]


def crawl(arena: Arena, inputs: Inputs) -> Rows:
    path, truth = inputs.folder / "tags.csv", inputs.folder / "truth.csv"
    topics = int(arena.score("topics", truth))
    whole = arena.measure(command("communities", path, "-k", topics, "-o", arena.ours))
    peer = arena.measure(call("peers", "crawl", path, topics, arena.theirs))
    scores = arena.score("ami", arena.ours, truth), arena.score("ami", arena.theirs, truth)
    job = f"{inputs.resources:,} synthetic resources, from CSV to {topics} communities"
    return [_row(job, peer, whole, 2, "AMI {:.2f}; the peer's {:.2f}".format(*scores), inside=False)]


def reading(arena: Arena, inputs: Inputs) -> Rows:
    ours, peer = (arena.measure(call(side, "reading", inputs.folder / "tags.csv")) for side in ("library", "peers"))
    return [_row(f"{inputs.resources:,} synthetic resources, reading the CSV", peer, ours, 2, inside=True)]


ON_REAL_DATA: dict[str, Callable[[Arena, Path], Rows]] = {"goodbooks": goodbooks, "delicious": delicious}
ON_SYNTHETIC_DATA: dict[str, Callable[[Arena, Inputs], Rows]] = {"crawl": crawl, "reading": reading}
